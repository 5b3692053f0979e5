"""Exports small JAX programs of the kinds that people run under SPU. The tests hold the results, in tests/data/jax.

python programs.py FOLDER
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from export import export
from jax import Array, lax

Arrays = dict[str, Array]


def descend(loss: Callable[[Arrays], Array], weights: Arrays) -> dict[str, Any]:
    value, gradients = jax.value_and_grad(loss)(weights)
    return {"loss": value, "new": jax.tree.map(lambda w, g: w - 0.1 * g, weights, gradients)}


def cross_entropy(logits: Array, labels: Array) -> Array:
    return -jnp.mean(jnp.sum(jax.nn.one_hot(labels, logits.shape[-1]) * jax.nn.log_softmax(logits), axis=-1))


def mlp_train(weights: Arrays, x: Array, labels: Array) -> dict[str, Any]:
    return descend(lambda w: cross_entropy(jax.nn.relu(x @ w["w1"] + w["b1"]) @ w["w2"], labels), weights)


def cnn_train(weights: Arrays, images: Array, labels: Array) -> dict[str, Any]:
    def loss(w: Arrays) -> Array:
        x = lax.conv_general_dilated(images, w["kernel"], (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = lax.reduce_window(jnp.tanh(x), -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
        return cross_entropy(x.reshape(len(x), -1) @ w["dense"], labels)

    return descend(loss, weights)


def lstm_scan(w: Array, bias: Array, sequence: Array) -> Arrays:
    def step(state: tuple[Array, Array], x: Array) -> tuple[tuple[Array, Array], Array]:
        hidden, cell = state
        i, f, g, o = jnp.split(jnp.concatenate([x, hidden], axis=-1) @ w + bias, 4, axis=-1)
        cell = jax.nn.sigmoid(f) * cell + jax.nn.sigmoid(i) * jnp.tanh(g)
        hidden = jax.nn.sigmoid(o) * jnp.tanh(cell)
        return (hidden, cell), hidden

    zeros = jnp.zeros((sequence.shape[1], len(bias) // 4))
    (_, cell), hiddens = lax.scan(step, (zeros, zeros), sequence)
    return {"cell": cell, "hiddens": hiddens}


def kmeans(points: Array, centres: Array) -> Arrays:
    def nearest(centres: Array) -> Array:
        return jnp.argmin(jnp.sum((points[:, None] - centres) ** 2, axis=-1), axis=1)

    def improve(_: Array, centres: Array) -> Array:
        members = jax.nn.one_hot(nearest(centres), len(centres))
        return members.T @ points / jnp.maximum(members.sum(axis=0), 1)[:, None]

    centres = lax.fori_loop(0, 3, improve, centres)
    return {"centres": centres, "labels": nearest(centres)}


def tree_ensemble(features: Array, thresholds: Array, leaves: Array, x: Array) -> Arrays:
    def predict(feature: Array, threshold: Array, leaf: Array, sample: Array) -> Array:
        node = 0
        for _ in range(len(feature).bit_length()):
            node = 2 * node + 1 + (sample[feature[node]] > threshold[node])
        return leaf[node - len(feature)]

    votes = jax.vmap(lambda sample: jax.vmap(predict, (0, 0, 0, None))(features, thresholds, leaves, sample))(x)
    return {"probability": jax.nn.sigmoid(votes.sum(axis=1))}


def sort_topk(scores: Array) -> Arrays:
    values, indices = lax.top_k(scores, 3)
    return {"sorted": jnp.sort(scores), "order": jnp.argsort(-scores[0]), "best": values, "best_indices": indices}


def layer_norm(x: Array) -> Array:
    return (x - x.mean(axis=-1, keepdims=True)) / jnp.sqrt(x.var(axis=-1, keepdims=True) + 1e-5)


def transformer_block(w: Arrays, x: Array) -> Arrays:
    q, k, v = jnp.einsum("td,dchk->chtk", layer_norm(x), w["qkv"])
    scores = jnp.where(jnp.tri(len(x), dtype=bool), q @ k.swapaxes(1, 2) / np.sqrt(q.shape[-1]), -1e9)
    x = x + jnp.einsum("hts,hsk,hkd->td", jax.nn.softmax(scores), v, w["out"])
    return {"y": x + jax.nn.gelu(layer_norm(x) @ w["up"], approximate=False) @ w["down"]}


def logistic_adam(x: Array, y: Array, steps: Array) -> Arrays:
    gradient = jax.grad(lambda w: jnp.mean(jnp.logaddexp(0, x @ w) - y * (x @ w)))

    def step(count: Array, state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        w, mean, square = state
        mean, square = 0.9 * mean + 0.1 * gradient(w), 0.99 * square + 0.01 * gradient(w) ** 2
        return w - 0.1 * mean / (1 - 0.9**count) / (jnp.sqrt(square / (1 - 0.99**count)) + 1e-8), mean, square

    return {"w": lax.fori_loop(1, steps + 1, step, (jnp.full(x.shape[1], 0.1), *jnp.zeros((2, x.shape[1]))))[0]}


def embedding_bag(table: Array, tokens: Array) -> Arrays:
    return {"mean": table[tokens].mean(axis=1), "counts": jnp.zeros(len(table), int).at[tokens[0]].add(1)}


def statistics(x: Array) -> Arrays:
    return {"median": jnp.median(x, axis=0), "correlation": jnp.corrcoef(x.T), "running": jnp.cumsum(x, axis=0)}


def secret_branches(plan: Array, amounts: Array) -> Arrays:
    fee = lax.switch(plan, [lambda a: 0.02 * a, lambda a: jnp.round(a) + 1, lambda a: jnp.clip(a, -0.5, 0.5)], amounts)
    return {"fee": fee, "net": lax.cond(amounts.sum() > 0, lambda: amounts - fee, lambda: jnp.flip(amounts))}


def random_bits(key: Array, x: Array) -> Arrays:
    return {"bits": jax.random.bits(key, (6,)), "dropped": jnp.where(jax.random.bernoulli(key, 0.7, x.shape), x, 0)}


def power_iteration(x: Array) -> Arrays:
    def step(v: Array, _: None) -> tuple[Array, Array]:
        v = x.T @ (x @ v)
        return v / jnp.linalg.norm(v), jnp.linalg.norm(v)

    direction, estimates = lax.scan(step, jnp.ones(x.shape[1]), length=4)
    return {"direction": direction, "estimates": estimates}


def export_all(folder: Path) -> None:
    random = np.random.default_rng(0)

    def floats(*shape: int) -> Any:
        return random.normal(0, 0.6, shape).astype(np.float32)

    def below(limit: int, *shape: int) -> Any:
        return random.integers(0, limit, shape, np.int32)

    def add(function: Callable[..., Any], *arguments: Any, public: tuple[int, ...] = ()) -> None:
        export(function, arguments, folder / function.__name__, public)

    add(mlp_train, {"w1": floats(6, 8), "b1": floats(8), "w2": floats(8, 3)}, floats(4, 6), below(3, 4))
    add(cnn_train, {"kernel": floats(3, 3, 1, 2), "dense": floats(8, 3)}, floats(2, 4, 4, 1), below(3, 2))
    add(lstm_scan, floats(7, 16), floats(16), floats(3, 2, 3), public=(0, 1))
    add(kmeans, floats(12, 2), floats(3, 2))
    add(tree_ensemble, below(4, 2, 3), floats(2, 3), floats(2, 4), floats(2, 4), public=(0,))
    add(sort_topk, floats(2, 8))
    block = {"qkv": floats(8, 3, 2, 4), "out": floats(2, 4, 8), "up": floats(8, 16), "down": floats(16, 8)}
    add(transformer_block, block, floats(4, 8), public=(0,))
    add(logistic_adam, floats(8, 3), below(2, 8), np.int32(3), public=(2,))
    add(embedding_bag, floats(6, 4), below(6, 2, 3))
    add(statistics, floats(6, 3))
    add(secret_branches, np.int32(1), floats(5))
    add(random_bits, np.array([7, 11], np.uint32), floats(2, 5))
    add(power_iteration, floats(6, 4))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="gets a job for each program")
    export_all(parser.parse_args().folder)
