"""The CuPy peer of signal.m: prints the least seconds of each case as JSON."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import cupy as cp
from cupyx.scipy import ndimage


def least_time(function: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    times = []
    for _ in range(12):
        cp.cuda.Device().synchronize()
        start = time.perf_counter()
        function(*arguments, **options)
        cp.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(side: int, dtype: Any) -> dict[str, float]:
    x = cp.random.rand(side, side, dtype=dtype)
    z = x + 1j * cp.random.rand(side, side, dtype=dtype)
    # The last axis is contiguous here, as the first is in Octave.
    k = cp.arange(side, dtype=dtype)
    slow, fast = k[:, None], k[None, :]
    queries = cp.stack([0.9 * slow + 0.05 * fast, 0.9 * fast + 0.05 * (side - slow)])
    return {
        "fft": least_time(cp.fft.fft, z),
        "fft2": least_time(cp.fft.fft2, z),
        "ifft2": least_time(cp.fft.ifft2, z),
        "fft2_real": least_time(cp.fft.fft2, x),
        "conv2_3": least_time(ndimage.convolve, x, x[:3, :3] + 1, mode="constant"),
        "conv2_15": least_time(ndimage.convolve, x, x[:15, :15] + 1, mode="constant"),
        "interp2": least_time(ndimage.map_coordinates, x, queries, order=1, cval=cp.nan),
    }


seconds = {
    f"{case}_{name}": least
    for name, dtype in (("double", cp.float64), ("single", cp.float32))
    for case, least in measure(int(sys.argv[1]), dtype).items()
}
print(json.dumps(seconds))
