"""Writes the arrays in this folder, so that the reader is tested on what NumPy really writes."""

import io
import os
import zipfile
from pathlib import Path

import numpy as np

os.chdir(Path(__file__).resolve().parent)
counting = np.arange(24).reshape(2, 3, 4)

codes = "i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8 f16 c8 c16 c32".split()
np.savez_compressed(
    "counting.npz",
    **{
        f"{name}_{code}_{layout}": counting.astype(order + code, order=layout)
        for code in codes
        for name, order in [("little", "<"), ("big", ">")]
        for layout in "CF"
    },
)

with zipfile.ZipFile("versions.npz", "w") as archive:
    for major in 1, 2, 3:
        file = io.BytesIO()
        np.lib.format.write_array(file, counting.astype(np.int32), version=(major, 0))
        archive.writestr(f"version{major}.npy", file.getvalue())

np.savez_compressed(
    "cases.npz",
    flags=np.array([True, False, True]),
    empty=np.zeros((3, 0, 2), np.float64, order="F"),
    long_fortran=np.asfortranarray(np.arange(300 * 250).reshape(300, 250) % 7).astype(">i8", order="F"),
    # A tie between two bf16 values, then a value over the tie by less than an f32 can hold.
    ties=np.array([1 + 2**-8, 1 + 2**-8 + 2**-40, 1 + 3 * 2**-8, -np.inf, 0.1]),
    bits=np.array([0x3F80, 0xC020], np.uint16),
    opaque_bits=np.array([0x3F80, 0xC020], np.uint16).view("V2"),
    edges=np.array([-(2**31), 2**31 - 1]),
    too_big=np.array([0, 2**31]),
    fraction=np.array([1.0, 2.5]),
    nan=np.array([np.nan]),
    huge=np.array([1e300]),
    imaginary=np.array([1j]),
    text=np.array(["a"]),
    records=np.zeros(2, [("a", "f4"), ("b", "i4")]),
    pickle=np.array([{}, []], object),
)

np.save("matrix.npy", np.array([[1.5, -2, 3], [4, 5, 6]], np.float32))
np.save("vector.npy", np.array([True, False, True]))
np.save("scalar.npy", np.int16(-7))
