"""Many L2 logistic regressions on one feature matrix, solved together.

Cross-validation fits nearly the same problem thousands of times: only the sample weights differ,
being zero for held-out samples. Conjugate gradients solve them side by side with matrix products,
preconditioned by one Hessian that is close to all of theirs.

Each problem minimises  sum(weight * log loss) + |coefficients|^2 / 2C,  as scikit-learn does.
"""

import numpy as np
from scipy.linalg import lapack

_MAX_HESSIANS = 125
_STEPS_PER_HESSIAN = 40
# Single precision is twice as fast, and its rounding is about a tenth of this.
SINGLE_TOLERANCE = 1e-4


def compress(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A design matrix, intercept last, with no more features than samples; and its basis.

    The penalty keeps coefficients in the span of the samples, so nothing is lost:
    `basis @ solution[:-1]` gives the coefficients of the original features.
    """
    samples, columns = features.shape
    if columns <= samples:
        return np.column_stack([features, np.ones(samples)]), np.eye(columns)
    basis, triangle = np.linalg.qr(features.T)
    return np.column_stack([triangle.T, np.ones(samples)]), basis


def solve(
    design: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    c: float,
    start: np.ndarray,
    tolerance: float,
    free: np.ndarray,
) -> np.ndarray:
    """One solution per row of `weights` (problems x samples), refined from the rows of `start`.

    Coefficients outside the mask `free` (problems x columns) stay as they start.
    """
    penalty = np.append(np.full(design.shape[1] - 1, 1 / c), 0.0)
    problem = (design, 2.0 * labels - 1, weights / 2, penalty, free)
    solutions, done = start, False
    # With huge features or a weak penalty, single precision would round the penalty away.
    if max(c, 1) * np.vdot(design, design) < 1 / np.finfo(np.float32).eps:
        single = (array.astype(np.float32) for array in (*problem, start))
        rough, done = _descend(max(tolerance, SINGLE_TOLERANCE), *single)
        solutions, done = rough.astype(float), done and tolerance >= SINGLE_TOLERANCE
    for _ in range(_MAX_HESSIANS):
        if done:
            return solutions
        solutions, done = _descend(tolerance, *problem, solutions)
    raise ArithmeticError("the logistic regression did not converge")


def _descend(
    tolerance: float,
    design: np.ndarray,
    signs: np.ndarray,
    half_weights: np.ndarray,
    penalty: np.ndarray,
    free: np.ndarray,
    solutions: np.ndarray,
) -> tuple[np.ndarray, bool]:
    """The steps that one Hessian serves, in the arrays' precision; and whether they sufficed."""
    tiny = np.finfo(design.dtype).tiny
    logits = solutions @ design.T
    direction, previous_gradient = np.zeros_like(solutions), np.zeros_like(solutions)
    previous_size = np.full(len(solutions), np.inf, design.dtype)
    for iteration in range(_STEPS_PER_HESSIAN):
        centred = np.tanh(logits / 2)  # 2p - 1, and several times faster than expit
        gradient = (half_weights * (centred - signs)) @ design + penalty * solutions
        curvature = half_weights * (1 - centred * centred) / 2
        if iteration == 0:
            preconditioner = _inverse_hessian(design, curvature.mean(axis=0), penalty)
        newton = (gradient * free) @ preconditioner * free
        size = np.vecdot(gradient, newton)
        if size.max() < tolerance**2:
            return solutions - newton, True
        momentum = np.vecdot(gradient - previous_gradient, newton) / previous_size
        direction = np.maximum(momentum, 0)[:, None] * direction - newton
        change = direction @ design.T
        bend = np.vecdot(curvature * change, change) + np.vecdot(penalty * direction, direction)
        step = -np.vecdot(gradient, direction) / np.maximum(bend, tiny)
        # Curvature grows by at most exp(change in a logit), so this shorter step always descends.
        reach = np.maximum(np.abs(step) * np.abs(change).max(axis=1), tiny)
        step *= np.log1p(reach) / reach
        solutions = solutions + step[:, None] * direction
        logits += step[:, None] * change
        previous_gradient, previous_size = gradient, np.maximum(size, tiny**0.5)
    return solutions, False


def _inverse_hessian(design: np.ndarray, curvature: np.ndarray, penalty: np.ndarray) -> np.ndarray:
    scaled = design * np.sqrt(curvature)[:, None]
    hessian = scaled.T @ scaled
    # Enough on the diagonal that rounding leaves it positive definite.
    margin = len(hessian) * np.finfo(design.dtype).eps * hessian.diagonal()
    np.fill_diagonal(hessian, hessian.diagonal() + margin + penalty + 1e-12)
    factorise, invert = lapack.get_lapack_funcs(("potrf", "trtri"), (hessian,))
    root, _ = invert(factorise(hessian.T, overwrite_a=True)[0], overwrite_c=True)
    return root @ root.T
