"""A small torch network as a scikit-learn classifier."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_sample_weight

from ici_assets.errors import NotApplicable
from ici_assets.methods.estimators import of_both_classes

if TYPE_CHECKING:
    import torch


def require_torch() -> None:
    if find_spec("torch") is None:
        raise NotApplicable("torch is not installed: pip install 'ici-assets[deep]'")


class NeuralNetwork(ClassifierMixin, BaseEstimator):
    """A perceptron with one hidden layer, trained by Adam on the class-balanced log loss.

    Labels are 0 and 1. For another architecture, override `network`.
    """

    def __init__(
        self,
        width: int = 32,
        epochs: int = 50,
        batch_size: int = 512,
        learning_rate: float = 0.01,
        weight_decay: float = 0.03,
        seed: int = 0,
    ) -> None:
        self.width = width
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.seed = seed

    def network(self, n_features: int) -> "torch.nn.Module":
        """Untrained layers from samples x features to one logit for each sample."""
        from torch import nn

        return nn.Sequential(nn.Linear(n_features, self.width), nn.ReLU(), nn.Linear(self.width, 1))

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        require_torch()
        import torch

        features, labels = _tensor(X), _tensor(y)
        weights = _tensor(compute_sample_weight("balanced", y))
        with _reproducibly(self.seed):
            network = self.network(features.shape[1]).to(features.device)
            optimiser = torch.optim.Adam(
                network.parameters(), self.learning_rate, weight_decay=self.weight_decay, fused=True
            )
            for _ in range(self.epochs):
                for batch in torch.randperm(len(labels)).split(self.batch_size):
                    optimiser.zero_grad()
                    torch.nn.functional.binary_cross_entropy_with_logits(
                        network(features[batch]).flatten(), labels[batch], weights[batch]
                    ).backward()
                    optimiser.step()
        self.classes_ = np.array([0, 1])
        self.network_ = network.eval()
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        import torch

        with _reproducibly(self.seed), torch.no_grad():
            return self.network_(_tensor(X)).flatten().cpu().numpy().astype(float)

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return of_both_classes(expit(self.decision_function(X)))

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (self.decision_function(X) > 0).astype(int)


def _tensor(values: np.ndarray) -> "torch.Tensor":
    import torch

    device = "cuda" if torch.cuda.is_available() else "cpu"
    return torch.from_numpy(np.array(values, dtype=np.float32, order="C")).to(device)


@contextmanager
def _reproducibly(seed: int) -> Iterator[None]:
    """Seeded and on one thread, leaving the caller's torch as it was."""
    import torch

    before = torch.get_num_threads(), torch.backends.cudnn.deterministic
    torch.set_num_threads(1)
    torch.backends.cudnn.deterministic = True
    try:
        with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
            torch.default_generator.manual_seed(seed)
            if torch.cuda.is_available():
                torch.cuda.manual_seed_all(seed)
            yield
    finally:
        torch.set_num_threads(before[0])
        torch.backends.cudnn.deterministic = before[1]
