"""CuPy's side of overheads.m."""

import functools
import statistics
import time
from collections.abc import Callable
from typing import Any

import cupy as cp
import numpy as np


def report(name: str, operation: Callable[[], Any], operations: int = 1) -> None:
    times = []
    for _ in range(4):
        start = time.perf_counter()
        result = operation()
        cp.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
        del result
    print(f"{name}\t{statistics.median(times[1:]) / operations:.10f}", flush=True)


def chain(x: Any, steps: int) -> Any:
    for k in range(steps):
        x = x * 0.5 + k
    return x


def fill_elements(x: Any) -> None:
    for k in range(1, x.size):
        x[k] = x[k - 1] * 0.5 + k


def count_elements(x: Any) -> int:
    return sum(1 for k in range(x.size) if x[k] > 0.5)


def expression(x: Any) -> float:
    return float((cp.exp(-(x**2)) * x + 1).sum())


host = np.tile(np.random.default_rng().random(2**17), 2**10)
device = cp.asarray(host)
report("upload 1 GiB", lambda: cp.asarray(host))
report("gather 1 GiB", device.get)
report("small operation", lambda: chain(device[:1000], 5000).get(), 10000)
report("write one element", lambda: fill_elements(device[:1000].copy()), 1000)
report("test one element", lambda: count_elements(device[:1000]), 1000)
for power in range(3, 10):
    g = cp.tile(device[:1000], 10 ** (power - 3))
    report(f"device 1e{power}", functools.partial(expression, g))
