"""The wl_*.m workloads as users of CuPy and of JAX would write them; see ../peer.py.

JAX skips the programs that are written for CuPy alone. Arrays are laid out so that the same axis is
contiguous as in Octave wherever that matters.
"""

import importlib

import numpy as np
from peer import JAX, Array, State, Workload, jax, repeat, report, spread, xp

erfc = importlib.import_module("jax.scipy.special" if JAX else "cupyx.scipy.special").erfc
f32 = np.float32


def matrix(rows: int, columns: int, k: int) -> Array:
    return np.ascontiguousarray(spread(rows * columns, k).reshape(columns, rows).T)


def mandelbrot() -> Workload:
    def run(z0: Array) -> Array:
        def step(_: int, s: State) -> State:
            z = s[0] * s[0] + z0
            return z, s[1] + (xp.abs(z) <= 2)

        return xp.log(repeat(200, step, (z0, xp.ones(z0.shape)))[1]).sum()

    return run, [np.linspace(-2, 0.5, 2048) + 1j * np.linspace(-1.2, 1.2, 2048)[:, None]]


def black_scholes() -> Workload:
    def run(S: Array, K: Array, T: Array, v: float = 0.3) -> Array:
        def step(k: int, check: Array) -> State:
            r = 0.01 * (k + 1)
            d1 = (xp.log(S / K) + (r + v**2 / 2) * T) / (v * xp.sqrt(T))
            d2 = d1 - v * xp.sqrt(T)
            call = S * erfc(-d1 / 2**0.5) / 2 - K * xp.exp(-r * T) * erfc(-d2 / 2**0.5) / 2
            return check + call.sum()

        return repeat(10, step, 0.0)

    n = 2**25
    return run, [5 + 25 * spread(n, 1), 1 + 99 * spread(n, 2), 0.25 + 9.75 * spread(n, 3)]


def heat() -> Workload:
    def step(_: int, U: Array) -> State:
        mid = U[1:-1, 1:-1]
        new = mid + 0.2 * (U[:-2, 1:-1] + U[2:, 1:-1] + U[1:-1, :-2] + U[1:-1, 2:] - 4 * mid)
        if JAX:
            return U.at[1:-1, 1:-1].set(new)
        U[1:-1, 1:-1] = new
        return U

    return lambda U: (repeat(100, step, U.copy()) ** 2).sum(), [matrix(4096, 4096, 1)]


def asian_option() -> Workload:
    def run(Z: Array, dt: float = 1 / 256) -> Array:
        def step(k: int, check: Array) -> State:
            v = 0.05 * (k + 1)
            S = 100 * xp.exp(xp.cumsum((0.03 - v**2 / 2) * dt + v * dt**0.5 * Z, axis=1))
            return check + xp.maximum(S.mean(axis=1) - 100, 0).mean()

        return repeat(10, step, 0.0)

    return run, [(12**0.5 * (spread(256 * 2**18, 1) - 0.5)).reshape(-1, 256)]


def kmeans() -> Workload:
    def run(X: Array) -> Array:
        def step(_: int, s: State) -> State:
            C = s[0]
            D = (X**2).sum(1)[:, None] - 2 * (X @ C.T) + (C**2).sum(1)
            member = (D.argmin(1)[:, None] == xp.arange(64)).astype(f32)
            return (member.T @ X) / xp.maximum(member.sum(0)[:, None], 1), D.min(1)

        return repeat(20, step, (X[:64], X[:, 0]))[1].astype(np.float64).sum()

    return run, [matrix(2**20, 32, 1).astype(f32)]


def conjugate_gradient() -> Workload:
    def step(s: State) -> State:
        k, x, r, p, rr = s
        Ap = 4.001 * p - xp.roll(p, 1, 0) - xp.roll(p, -1, 0) - xp.roll(p, 1, 1) - xp.roll(p, -1, 1)
        alpha = rr / (p * Ap).sum()
        x, r = x + alpha * p, r - alpha * Ap
        new = (r**2).sum()
        return k + 1, x, r, r + (new / rr) * p, new

    def run(b: Array) -> Array:
        s = (0, 0 * b, b, b, (b**2).sum())
        if JAX:
            s = jax.lax.while_loop(lambda s: (s[0] < 200) & (xp.sqrt(s[4]) >= 1e-10), step, s)
        else:
            while s[0] < 200 and xp.sqrt(s[4]) >= 1e-10:
                s = step(s)
        return (s[1] ** 2).sum()

    return run, [matrix(2048, 2048, 1) - 0.5]


def split_step() -> Workload:
    def run(psi: Array, kinetic: Array) -> Array:
        def step(_: int, psi: Array) -> State:
            psi = psi * xp.exp(-1j * 0.001 * 5 * xp.abs(psi) ** 2)
            return xp.fft.ifft2(kinetic * xp.fft.fft2(psi))

        return (xp.abs(repeat(100, step, psi)) ** 4).sum()

    x = np.linspace(-8, 8, 2048)
    k = np.fft.fftfreq(2048, 1 / 2048) * (2 * np.pi / 16)
    return run, [
        np.exp(-(x[:, None] ** 2 + x**2) / 2) * np.exp(1j * x),
        np.exp(-0.5j * 0.001 * (k[:, None] ** 2 + k**2)),
    ]


def neural_net() -> Workload:
    n, h = 16384, 512

    def run(X: Array, Y: Array, W1: Array, W2: Array) -> Array:
        def step(_: int, s: State) -> State:
            W1, W2, _ = s
            H = xp.tanh(X @ W1)
            Z = H @ W2
            P = xp.exp(Z - Z.max(1, keepdims=True))
            P = P / P.sum(1, keepdims=True)
            G = (P - Y) / n
            GH = (G @ W2.T) * (1 - H**2)
            return W1 - 0.5 * (X.T @ GH), W2 - 0.5 * (H.T @ G), P

        return -(Y * xp.log(repeat(50, step, (W1, W2, Y))[2])).sum() / n

    Y = np.floor(16 * spread(n, 2))[:, None] == np.arange(16)
    inputs = [matrix(n, h, 1) - 0.5, Y, (matrix(h, h, 3) - 0.5) / 8, (matrix(h, 16, 4) - 0.5) / 8]
    return run, [a.astype(f32) for a in inputs]


def nbody() -> Workload:
    def run(x: Array, y: Array, z: Array, m: Array, dt: float = 0.01) -> Array:
        def step(_: int, s: State) -> State:
            x, y, z, u, v, w = s
            dx, dy, dz = x - x[:, None], y - y[:, None], z - z[:, None]
            r2 = dx**2 + dy**2 + dz**2 + 0.01
            f = m / (r2 * xp.sqrt(r2))
            u, v, w = u + dt * (f * dx).sum(1), v + dt * (f * dy).sum(1), w + dt * (f * dz).sum(1)
            return x + dt * u, y + dt * v, z + dt * w, u, v, w

        u, v, w = repeat(10, step, (x, y, z, 0 * x, 0 * x, 0 * x))[3:]
        return (u**2 + v**2 + w**2).sum()

    n = 8192
    return run, [
        a.astype(f32) for a in (spread(n, 1), spread(n, 2), spread(n, 3), spread(n, 4) / n)
    ]


def life() -> Workload:
    def run(A: Array, p: Array, q: Array) -> Array:
        def step(_: int, A: Array) -> State:
            up, down = A[p], A[q]
            N = up + down + A[:, p] + A[:, q] + up[:, p] + up[:, q] + down[:, p] + down[:, q]
            return ((N == 3) | ((A != 0) & (N == 2))).astype(np.uint8)

        return xp.count_nonzero(repeat(100, step, A))

    i = np.arange(4096)
    return run, [(matrix(4096, 4096, 1) < 0.3).astype(np.uint8), np.roll(i, 1), np.roll(i, -1)]


def oscillators() -> Workload:
    def run(x: Array, mu: Array, dt: float = 0.002) -> Array:
        def step(_: int, s: State) -> State:
            x, v = s
            v = v + dt * (mu * (1 - x * x) * v - x)
            return x + dt * v, v

        x, v = repeat(5000, step, (x, 0 * x))
        return (x**2 + v**2).sum()

    return run, [spread(1000, 1), 0.5 + spread(1000, 2)]


def gini() -> Workload:
    def run(income: Array) -> Array:
        check = 0.0
        for k in range(1, 6):
            share = xp.cumsum(xp.sort(income[income > 0.1 * k]))
            check = check + 1 - 2 * share.mean() / share[-1]
        return check

    return run, [-np.log(spread(2**25, 1))]


def lattice_boltzmann() -> Workload:
    cx = [0, 1, 0, -1, 0, 1, -1, -1, 1]
    cy = [0, 0, 1, 0, -1, 1, 1, -1, -1]
    w = np.array([16, 4, 4, 4, 4, 1, 1, 1, 1]) / 36
    opposite = [0, 3, 4, 1, 2, 7, 8, 5, 6]

    def run(f: Array, solid: Array, tau: float = 0.8) -> Array:
        f = f.copy()
        along_x, along_y = (xp.asarray(c, dtype=float)[:, None, None] for c in (cx, cy))
        for _ in range(50):
            rho = f.sum(0)
            ux, uy = (f * along_x).sum(0) / rho, (f * along_y).sum(0) / rho
            relaxed = xp.empty_like(f)
            for k in range(9):
                cu = 3 * (cx[k] * ux + cy[k] * uy)
                feq = w[k] * rho * (1 + cu + cu**2 / 2 - 1.5 * (ux**2 + uy**2))
                relaxed[k] = xp.where(solid, f[opposite[k]], f[k] - (f[k] - feq) / tau)
            for k in range(9):
                f[k] = xp.roll(relaxed[k], (cy[k], cx[k]), (0, 1))
        return (ux**2 + uy**2).sum()

    n = 1024
    return run, [
        1 + 0.01 * spread(9 * n * n, 2).reshape(9, n, n),
        spread(n * n, 1).reshape(n, n) < 0.01,
    ]


def fdtd() -> Workload:
    n, steps = 2048, 200

    def run(speed: Array) -> Array:
        Ez, Hx, Hy = (xp.zeros((n, n), f32) for _ in range(3))
        probe = xp.zeros(steps, f32)
        for t in range(steps):
            Hx[:, :-1] -= 0.5 * (Ez[:, 1:] - Ez[:, :-1])
            Hy[:-1] += 0.5 * (Ez[1:] - Ez[:-1])
            Ez[1:, 1:] += speed[1:, 1:] * (Hy[1:, 1:] - Hy[:-1, 1:] - Hx[1:, 1:] + Hx[1:, :-1])
            Ez[n // 2 - 1, n // 2 - 1] += f32(np.sin(0.3 * (t + 1)))
            probe[t] = Ez[n // 2 + 4, n // 2 - 1]
        return (Ez.astype(float) ** 2).sum() + (probe.astype(float) ** 2).sum()

    return run, [(0.3 + 0.2 * matrix(n, n, 1)).astype(f32)]


def denoise() -> Workload:
    n = 2048

    def run(noisy: Array, weight: float = 0.2) -> Array:
        px = py = xp.zeros((n, n))
        for _ in range(100):
            divergence = xp.vstack([px[:1], xp.diff(px, axis=0)]) + xp.hstack(
                [py[:, :1], xp.diff(py, axis=1)]
            )
            u = divergence - noisy / weight
            gx = xp.vstack([xp.diff(u, axis=0), xp.zeros((1, n))])
            gy = xp.hstack([xp.diff(u, axis=1), xp.zeros((n, 1))])
            scale = 1 + 0.125 * xp.sqrt(gx**2 + gy**2)
            px, py = (px + 0.125 * gx) / scale, (py + 0.125 * gy) / scale
        return ((noisy - weight * divergence) ** 2).sum()

    return run, [matrix(n, n, 1)]


def factorise() -> Workload:
    def run(V: Array, W: Array, H: Array) -> Array:
        for _ in range(30):
            H = H * (W.T @ (V / (W @ H))) / W.sum(0)[:, None]
            W = W * ((V / (W @ H)) @ H.T) / H.sum(1)
        R = W @ H
        return (V * xp.log(V / R) - V + R).sum()

    return run, [matrix(4096, 4096, 1), matrix(4096, 16, 2), matrix(16, 4096, 3)]


def plasma() -> Workload:
    n, cells = 2**23, 2**14

    def run(x: Array, v: Array, dt: float = 0.1) -> Array:
        for _ in range(20):
            left = xp.floor(x).astype(int)
            right = (left + 1) % cells
            share = x - left
            rho = xp.bincount(left, 1 - share, cells) + xp.bincount(right, share, cells)
            E = xp.cumsum(rho / rho.mean() - 1)
            E = E - E.mean()
            v = v + dt * (E[left] * (1 - share) + E[right] * share)
            x = (x + dt * v) % cells
        return (v**2).sum()

    return run, [cells * spread(n, 1), spread(n, 2) - 0.5]


def shortest_paths() -> Workload:
    def run(D: Array) -> Array:
        for k in range(len(D)):
            D = xp.minimum(D, D[:, k, None] + D[k])
        return D.astype(float).sum()

    return run, [(1 + 99 * matrix(2048, 2048, 1)).astype(f32)]


WORKLOADS = [asian_option, black_scholes, conjugate_gradient, gini, heat, kmeans, life,
             mandelbrot, nbody, neural_net, oscillators, split_step]  # fmt: skip
CUPY_ONLY = [lattice_boltzmann, fdtd, denoise, factorise, plasma, shortest_paths]

# A mask's length is not known when compiling.
report(WORKLOADS + ([] if JAX else CUPY_ONLY), uncompiled=["gini"])
