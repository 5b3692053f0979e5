"""Writes random inputs for model.mlir, and the outputs that NumPy computes from them in float64."""

from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent

random = np.random.default_rng(0)
x = random.normal(size=(48, 64)).astype(np.float32)
w1, b1, w2, b2 = (random.normal(0, 0.15, shape).astype(np.float32) for shape in [(64, 128), (128,), (128, 10), (10,)])

logits = np.maximum(x.astype(np.float64) @ w1 + b1, 0) @ w2 + b2
weights = np.exp(logits)

np.savez(HERE / "inputs.npz", x=x, w1=w1, b1=b1, w2=w2, b2=b2)
np.savez(
    HERE / "expected.npz", probabilities=weights / weights.sum(axis=1, keepdims=True), best_logit=logits.max(axis=1)
)
