"""Exports a pretrained model from the Hugging Face Hub as a job that expects JAX's logits to within 0.001.

python pretrained.py distilbert/distilgpt2 gpt2 && opentpc run gpt2/job.yaml
"""

import argparse
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from export import export
from huggingface_hub import hf_hub_download
from jax import Array, lax
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Weights = dict[str, Array]
EPSILON = 1e-5  # of both models' normalisations


def resnet18(w: Weights, images: Array, /) -> dict[str, Array]:
    def convolve(x: Array, name: str, norm: str, stride: int = 1) -> Array:
        kernel = w[f"{name}.weight"]
        x = lax.conv_general_dilated(
            x, kernel, (stride, stride), [(kernel.shape[-1] // 2,) * 2] * 2, dimension_numbers=("NHWC", "OIHW", "NHWC")
        )
        scale = w[f"{norm}.weight"] * lax.rsqrt(w[f"{norm}.running_var"] + EPSILON)
        return (x - w[f"{norm}.running_mean"]) * scale + w[f"{norm}.bias"]

    def block(x: Array, name: str, stride: int) -> Array:
        y = jax.nn.relu(convolve(x, f"{name}.conv1", f"{name}.bn1", stride))
        shortcut = x if stride == 1 else convolve(x, f"{name}.downsample.0", f"{name}.downsample.1", stride)
        return jax.nn.relu(shortcut + convolve(y, f"{name}.conv2", f"{name}.bn2"))

    x = jax.nn.relu(convolve(images, "conv1", "bn1", 2))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), [(0, 0), (1, 1), (1, 1), (0, 0)])
    for layer in range(1, 5):
        x = block(block(x, f"layer{layer}.0", min(layer, 2)), f"layer{layer}.1", 1)
    return {"logits": x.mean(axis=(1, 2)) @ w["fc.weight"].T + w["fc.bias"]}


def distilgpt2(w: Weights, tokens: Array, /) -> dict[str, Array]:
    layers, heads, length = 6, 12, len(tokens)

    def normalise(x: Array, name: str) -> Array:
        x = x - x.mean(axis=-1, keepdims=True)
        return x * lax.rsqrt((x * x).mean(axis=-1, keepdims=True) + EPSILON) * w[f"{name}.weight"] + w[f"{name}.bias"]

    def dense(x: Array, name: str) -> Array:
        return x @ w[f"{name}.weight"] + w[f"{name}.bias"]

    def attend(x: Array, name: str) -> Array:
        q, k, v = dense(x, f"{name}.c_attn").reshape(length, 3, heads, -1).transpose(1, 2, 0, 3)
        scores = jnp.where(jnp.tri(length, dtype=bool), q @ k.swapaxes(1, 2) / np.sqrt(q.shape[-1]), -1e9)
        return dense((jax.nn.softmax(scores) @ v).swapaxes(0, 1).reshape(length, -1), f"{name}.c_proj")

    x = w["wte.weight"][tokens] + w["wpe.weight"][:length]
    for layer in (f"h.{index}" for index in range(layers)):
        x = x + attend(normalise(x, f"{layer}.ln_1"), f"{layer}.attn")
        x = x + dense(jax.nn.gelu(dense(normalise(x, f"{layer}.ln_2"), f"{layer}.mlp.c_fc")), f"{layer}.mlp.c_proj")
    return {"logits": normalise(x, "ln_f") @ w["wte.weight"].T}


def load_weights(model: str) -> dict[str, Any]:
    unused = (".attn.bias", ".num_batches_tracked")
    stored = load_file(hf_hub_download(model, "model.safetensors"))
    return {name.removeprefix("transformer."): array for name, array in stored.items() if not name.endswith(unused)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", choices=["timm/resnet18.a1_in1k", "distilbert/distilgpt2"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--images", type=Path, help="an .npy of normalised images, [N, H, W, 3]; by default noise")
    parser.add_argument("--prompt", default="The capital of France is the city of")
    options = parser.parse_args()

    if options.model.startswith("timm/"):
        function = resnet18
        secret = np.load(options.images) if options.images else np.random.default_rng(0).normal(size=(1, 224, 224, 3))
    else:
        function = distilgpt2
        tokenizer = Tokenizer.from_file(hf_hub_download(options.model, "tokenizer.json")).compile()
        secret = np.array(tokenizer.encode(options.prompt).ids)
    export(function, (load_weights(options.model), secret), options.folder, public=[0], rtol=0, atol=1e-3)


if __name__ == "__main__":
    main()
