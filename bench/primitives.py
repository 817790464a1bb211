"""The peers' side of primitives.m: python3 primitives.py cupy|torch"""

import importlib
import math
import pathlib
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

xp = importlib.import_module(sys.argv[1])
IS_TORCH = sys.argv[1] == "torch"
wait = xp.cuda.synchronize if IS_TORCH else xp.cuda.Device().synchronize


def copy(a: Any) -> Any:
    return a.clone(memory_format=xp.contiguous_format) if IS_TORCH else a.copy(order="C")


def seconds_for(operation: Callable[[], Any]) -> float:
    """The median of up to five warm rounds; slow cases get fewer."""
    times: list[float] = []
    while len(times) < 6 and sum(times[1:]) < 0.05:
        calls = 4 if times and times[-1] < 0.005 else 1
        wait()
        start = time.perf_counter()
        for _ in range(calls):
            operation()
        wait()
        times.append((time.perf_counter() - start) / calls)
    return statistics.median(times[1:])


table = pathlib.Path(__file__).with_suffix(".tsv").read_text()
for name in ("double", "single", "uint8"):
    n = 2**30 // np.dtype(name).itemsize
    block = (100 * np.random.default_rng().random(2**22)).astype(name)
    first = xp.tile(xp.asarray(block).cuda() if IS_TORCH else xp.asarray(block), (n // 2**22,))
    second = copy(first)
    for case, extents, _, _, expression in (line.split("\t") for line in table.splitlines()[1:]):
        if expression != "-":
            shape = [int(extent) for extent in eval(extents)[::-1]]
            a, b = (x[: math.prod(shape)].reshape(shape) for x in (first, second))
            print(f"{name}/{case}\t{seconds_for(eval('lambda: ' + expression)):.9f}", flush=True)
