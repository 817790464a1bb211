"""CuPy's side of libraries.m. The last axis is contiguous here, as the first is in Octave."""

import time
from collections.abc import Callable
from typing import Any

import cupy as cp
from cupyx.scipy import ndimage, sparse

Cases = dict[str, Callable[[], object]]


def report(kind: str, cases: Cases) -> None:
    for name, work in cases.items():
        times = []
        for _ in range(8):
            cp.cuda.Device().synchronize()
            start = time.perf_counter()
            work()
            cp.cuda.Device().synchronize()
            times.append(time.perf_counter() - start)
        print(f"{kind} {name}\t{min(times):.9f}", flush=True)


def dense_cases(side: int, dtype: Any) -> Cases:
    x = cp.random.rand(side, side, dtype=dtype)
    z = x + 1j * cp.random.rand(side, side, dtype=dtype)
    a = x - 0.5 + side**0.5 * cp.eye(side, dtype=dtype)
    v, small, large = x[0] + 1, x[:3, :3] + 1, x[:15, :15] + 1
    k = cp.arange(side, dtype=dtype)
    slow, fast = k[:, None], k[None, :]
    queries = cp.stack([0.9 * slow + 0.05 * (side - fast), 0.9 * fast + 0.05 * slow])
    return {
        "product": lambda: x @ a,
        "matrix by vector": lambda: v @ a,
        "solve": lambda: cp.linalg.solve(a.T, v),
        "fft": lambda: cp.fft.fft(z),
        "fft2": lambda: cp.fft.fft2(z),
        "ifft2": lambda: cp.fft.ifft2(z),
        "fft2 of real data": lambda: cp.fft.fft2(x),
        "conv2, 3 by 3": lambda: ndimage.convolve(x, small, mode="constant"),
        "conv2, 15 by 15": lambda: ndimage.convolve(x, large, mode="constant"),
        "interp2": lambda: ndimage.map_coordinates(x, queries, order=1, cval=cp.nan),
    }


def sparse_cases(order: int) -> Cases:
    row = cp.repeat(cp.arange(order), 7)
    column = (row + cp.tile(cp.array([-16384, -128, -1, 0, 1, 128, 16384]), order)) % order
    a = sparse.coo_matrix((cp.random.rand(7 * order) + 1, (row, column))).tocsr()
    v = cp.random.rand(order)
    x = cp.asfortranarray(cp.random.rand(order, 16))
    return {"by vector": lambda: a @ v, "by 16 columns": lambda: a @ x, "by sparse": lambda: a @ a}


report("double", dense_cases(8192, cp.float64))
report("single", dense_cases(8192, cp.float32))
report("sparse", sparse_cases(2**22))
