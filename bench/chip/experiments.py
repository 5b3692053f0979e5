"""Runs the experiments of docs/chip.md, checking each result, and prints our fractions of peak beside the published."""

import argparse
import json
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

HERE = Path(__file__).resolve().parent
CORES = 24
LANES = 128  # of bf16
REPEATS = 1024
FACTOR = 1.0078125  # the bf16 after 1, so that repeated products stay finite
PEAK_FLOPS_PER_CYCLE = CORES * LANES * 2
RATED_BYTES_PER_CYCLE = 2.46e12 / 1.79e9

# Each takes c, which starts as a, and b.
STEPS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "add": lambda c, b: c + b,
    "scale": lambda c, _: c * np.float32(FACTOR),
    "triad": lambda c, b: c + b * np.float32(FACTOR),
}


def to_bits(values: Floats) -> NDArray[np.uint16]:
    """Rounds to the nearest bf16, ties to even."""
    words = values.view(np.uint32)
    return ((words + 0x7FFF + (words >> 16 & 1)) >> 16).astype(np.uint16)


def rounded(values: Floats) -> Floats:
    return (to_bits(values).astype(np.uint32) << 16).view(np.float32)


class Bench:
    def __init__(self, opentpc: str, scratch: Path, rows_per_core: int) -> None:
        self.opentpc = opentpc
        self.scratch = scratch
        self.rows_per_core = rows_per_core
        self.random = np.random.default_rng(1)

    def numbers(self, rows: int, width: int = LANES) -> Floats:
        """Small integers, so that each step is exact in f32 and rounds only once, to bf16."""
        return self.random.integers(-8, 9, (rows, width), np.int8).astype(np.float32)

    def describe(self, name: str, array: NDArray[Any]) -> dict[str, str]:
        file = self.scratch / f"{name}.npy"
        is_float = array.dtype == np.float32
        np.save(file, to_bits(array) if is_float else array)
        return {"file": str(file), "dtype": "bf16" if is_float else "i32"}

    def cycles(self, kernel: str, members: int, inputs: list[NDArray[Any]], expected: Floats, cores: int) -> int:
        output = self.describe("c", expected)
        job = {
            "program": str(HERE / f"{kernel}.s"),
            "index_space": [members],
            "scalars": [{"u32": int(to_bits(np.array([FACTOR], np.float32))[0])}],
            "inputs": [self.describe(f"in{i}", array) for i, array in enumerate(inputs)],
            "outputs": [{"name": "c", "shape": expected.shape, "dtype": "bf16", "expect": output["file"]}],
        }
        file, stats = self.scratch / "job.yaml", self.scratch / "stats.json"
        file.write_text(json.dumps(job))  # JSON is YAML
        command = [self.opentpc, "run", str(file), "--set", f"cores={cores}", "--stats", str(stats)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return int(json.loads(stats.read_text())["cycles"])

    def steps_per_cycle(self, op: str, variant: str, rows: int, rows_per_member: int, cores: int) -> float:
        """A step is one application of the operation to one element."""
        repeats = REPEATS if variant == "_repeated" else 1
        a, b = self.numbers(rows), self.numbers(rows)
        c = a
        for _ in range(repeats):
            c = rounded(STEPS[op](c, b))
        inputs: list[NDArray[Any]] = [a] if op == "scale" else [a, b]
        return repeats * a.size / self.cycles(op + variant, rows // rows_per_member, inputs, c, cores)

    def compute_bound(self, op: str) -> float:
        chains = 6 if op == "scale" else 4
        members = CORES * max(1, self.rows_per_core // 256)
        flops = 2 if op == "triad" else 1
        return flops * self.steps_per_cycle(op, "_repeated", members * chains, chains, CORES) / PEAK_FLOPS_PER_CYCLE

    def streaming(self) -> float:
        steps = self.steps_per_cycle("scale", "_unrolled", CORES * self.rows_per_core, 4, CORES)
        return 4 * steps / RATED_BYTES_PER_CYCLE  # two bytes in and two out

    def unrolling_gain(self, op: str) -> float:
        rows = self.rows_per_core
        return self.steps_per_cycle(op, "_unrolled", rows, 4, 1) / self.steps_per_cycle(op, "", rows, 1, 1) - 1

    def random_rows(self, row_bytes: list[int]) -> float:
        rows = CORES * self.rows_per_core
        fractions = []
        for size in row_bytes:
            a, index = self.numbers(rows, size // 2), self.random.permutation(rows).astype(np.int32)
            for kernel, c in [("gather", a[index]), ("scatter", a[np.argsort(index)])]:
                moved = 2 * rows * size
                fractions.append(moved / self.cycles(kernel, rows, [a, index], c, CORES) / RATED_BYTES_PER_CYCLE)
        return statistics.mean(fractions)


def report(experiment: str, ours: str, published: str) -> None:
    print(f"{experiment:<52}{ours:>8}   {published}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opentpc", help="the binary")
    parser.add_argument("--members", type=int, default=1024, help="of four rows, for each core to stream")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.opentpc, Path(folder), 4 * arguments.members)
        report("experiment", "ours", "published (second-hand)")
        for op, published in [("triad", "99%"), ("add", "50%"), ("scale", "50%")]:
            report(f"{op.upper()}, compute-bound, of peak", f"{bench.compute_bound(op):.1%}", published)
        report("SCALE, streaming, of rated bandwidth", f"{bench.streaming():.1%}", "86% (calibration: fitted to this)")
        for op, published in [("scale", "the most"), ("add", "less"), ("triad", "less")]:
            report(f"{op.upper()}, gain from unrolling, one core", f"{bench.unrolling_gain(op):+.1%}", published)
        report("gather and scatter, 256-byte rows", f"{bench.random_rows([256]):.1%}", "64%")
        report("gather and scatter, 16- to 128-byte rows", f"{bench.random_rows([16, 32, 64, 128]):.1%}", "15%")


if __name__ == "__main__":
    main()
