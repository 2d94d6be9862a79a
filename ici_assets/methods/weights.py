"""Trees, support vector machines and networks as plain numbers, and scoring from those.

What is stored is JSON, so loading it runs no code, and scoring needs neither torch nor the
version of scikit-learn that trained it.
"""

import json
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from ici_assets.methods.classifiers import BalancedSVM
from ici_assets.methods.neural_network import NeuralNetwork
from ici_assets.methods.tmb_tgfb_classifiers import BoostedTrees

Weights = dict[str, Any]


def weights_of(classifier: BaseEstimator, X: np.ndarray) -> Weights | None:
    """A classifier that was fitted on `X`, or None if it is of a kind that cannot be stored."""
    if isinstance(classifier, RandomForestClassifier):
        trees = [each.tree_ for each in classifier.estimators_]
        return {"kind": "forest", "trees": [_tree(t, t.value[:, 0, 1] / len(trees)) for t in trees]}
    if isinstance(classifier, AdaBoostClassifier) and isinstance(
        classifier.estimator_, DecisionTreeClassifier
    ):
        trees = [each.tree_ for each in classifier.estimators_]
        says = 2 * classifier.estimator_weights_ / classifier.estimator_weights_.sum()
        votes = (np.where(t.value[:, 0].argmax(axis=1), 1, -1) for t in trees)
        pairs = zip(trees, votes, says[: len(trees)], strict=True)
        return {"kind": "boosting", "trees": [_tree(t, vote * say) for t, vote, say in pairs]}
    if isinstance(classifier, BoostedTrees):
        booster = json.loads(classifier.booster_.save_raw("json"))["learner"]["gradient_booster"]
        return {"kind": "xgboost", "trees": [_xgboost_tree(t) for t in booster["model"]["trees"]]}
    if isinstance(classifier, BalancedSVM):
        machine, variance = classifier.machine_, X.var()
        return {
            "kind": "svm",
            "gamma": 1 / (X.shape[1] * variance) if variance else 1.0,
            "vectors": machine.support_vectors_.tolist(),
            "weight": machine.dual_coef_[0].tolist(),
            "bias": float(machine.intercept_[0]),
        }
    if isinstance(classifier, NeuralNetwork):
        layers = [_layer(module) for module in classifier.network_.children()]
        return {"kind": "network", "layers": layers} if layers and all(layers) else None
    return None


def probabilities(weights: Weights, X: np.ndarray) -> np.ndarray:
    """What the classifier's `predict_proba` gives for the class 1."""
    kind = weights["kind"]
    if kind == "svm":
        kernel = np.exp(-weights["gamma"] * cdist(X, weights["vectors"], "sqeuclidean"))
        return expit(kernel @ weights["weight"] + weights["bias"])
    if kind == "network":
        for layer in weights["layers"]:
            X = _through(layer, X)
        return expit(X.ravel())
    single = X.astype(np.float32)  # as the libraries compare them with the thresholds
    leaves = [_leaf_values(tree, single) for tree in weights["trees"]]
    if kind == "xgboost":  # which adds tree by tree, in single precision
        return expit(np.cumsum(leaves, axis=0, dtype=np.float32)[-1]).astype(float)
    total = np.sum(leaves, axis=0)
    return total if kind == "forest" else expit(total)


def _tree(tree: Any, values: np.ndarray) -> Weights:
    return {
        "children": np.column_stack([tree.children_left, tree.children_right]).tolist(),
        "feature": np.maximum(tree.feature, 0).tolist(),
        "threshold": tree.threshold.tolist(),
        "value": np.where(tree.children_left < 0, values, 0).tolist(),
    }


def _xgboost_tree(tree: dict[str, Any]) -> Weights:
    children = np.column_stack([tree["left_children"], tree["right_children"]])
    numbers = np.array(tree["split_conditions"], dtype=np.float32)  # thresholds, and leaves' values
    return {
        "children": children.tolist(),
        "feature": tree["split_indices"],
        # XGBoost sends a value at the threshold to the right, and scikit-learn to the left.
        "threshold": np.nextafter(numbers, np.float32(-np.inf)).tolist(),
        "value": np.where(children[:, 0] < 0, numbers, 0).tolist(),
    }


def _leaf_values(tree: Weights, X: np.ndarray) -> np.ndarray:
    children, feature, threshold, value = (
        np.array(tree[name]) for name in ("children", "feature", "threshold", "value")
    )
    node = np.zeros(len(X), dtype=int)
    for _ in range(len(children)):
        [moving] = np.nonzero(children[node, 0] >= 0)
        if not len(moving):
            break
        at = node[moving]
        node[moving] = children[at, (X[moving, feature[at]] > threshold[at]).astype(int)]
    return value[node]


def _layer(module: Any) -> Weights | None:
    kind = type(module).__name__
    numbers = {name: tensor.tolist() for name, tensor in module.state_dict().items()}
    if kind in ("Linear", "ReLU", "Tanh", "Flatten"):
        return {"kind": kind} | numbers
    if kind == "Unflatten":
        return {"kind": kind, "shape": list(module.unflattened_size)}
    if kind == "Conv1d":
        return {"kind": kind, "padding": module.padding[0]} | numbers
    if kind == "BatchNorm1d":
        return {"kind": kind, "eps": module.eps} | numbers
    if kind == "MaxPool1d":
        return {"kind": kind, "size": module.kernel_size}
    return None


def _through(layer: Weights, X: np.ndarray) -> np.ndarray:
    """One layer on samples x features, or on samples x channels x positions."""
    weight, bias = np.array(layer.get("weight", ())), np.array(layer.get("bias", ()))
    match layer["kind"]:
        case "Linear":
            return X @ weight.T + bias
        case "ReLU":
            return np.maximum(X, 0)
        case "Tanh":
            return np.tanh(X)
        case "Flatten":
            return X.reshape(len(X), -1)
        case "Unflatten":
            return X.reshape(len(X), *layer["shape"])
        case "Conv1d":
            padded = np.pad(X, ((0, 0), (0, 0), (layer["padding"],) * 2))
            windows = sliding_window_view(padded, weight.shape[2], axis=2)
            return np.einsum("scpk,fck->sfp", windows, weight, optimize=True) + bias[:, None]
        case "BatchNorm1d":
            scale = weight / np.sqrt(np.add(layer["running_var"], layer["eps"]))
            return ((X.swapaxes(1, -1) - layer["running_mean"]) * scale + bias).swapaxes(1, -1)
        case "MaxPool1d":
            size = layer["size"]
            return sliding_window_view(X, size, axis=2)[:, :, ::size].max(axis=3)
    raise ValueError(f"a stored network has a layer of unknown kind {layer['kind']!r}")
