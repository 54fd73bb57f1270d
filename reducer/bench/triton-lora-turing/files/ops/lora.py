import triton
import triton.language as tl

from . import common
from .common import activate, tile


@triton.jit
def merge_weights(W, Delta, count, alpha, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    inside = at < count
    merged = tl.load(W + at, mask=inside) + alpha * tl.load(Delta + at, mask=inside)
    tl.store(W + at, merged, mask=inside)


@triton.jit
def lora_forward(
    X, W, Down, Up, Bias, Y, M, N, K, alpha,
    RANK: tl.constexpr, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr, BLOCK_K: tl.constexpr,
    ACTIVATION: tl.constexpr,
):
    m, n = common.swizzle(tl.program_id(0), tl.cdiv(M, BLOCK_M), tl.cdiv(N, BLOCK_N), 4)
    rows = m * BLOCK_M + tl.arange(0, BLOCK_M)
    cols = n * BLOCK_N + tl.arange(0, BLOCK_N)
    ranks = tl.arange(0, RANK)
    total = tl.zeros((BLOCK_M, BLOCK_N), dtype=tl.float32)
    low = tl.zeros((BLOCK_M, RANK), dtype=tl.float32)
    for step in range(0, K, BLOCK_K):
        inner = step + tl.arange(0, BLOCK_K)
        x = tl.load(tile(X, rows, inner, K, 1), mask=(rows[:, None] < M) & (inner[None, :] < K), other=0.0)
        w = tl.load(tile(W, inner, cols, N, 1), mask=inner[:, None] < K, other=0.0)
        total += tl.dot(x, w)
        low += tl.dot(x, tl.load(tile(Down, inner, ranks, RANK, 1)))

    # The adapter's master weights stay in full precision.
    up = tl.load(tile(Up, ranks, cols, N, 1), mask=cols[None, :] < N, other=0.0)
    total += tl.dot(low, up) * (alpha / RANK)
    total += tl.load(Bias + cols, mask=cols < N, other=0.0)[None, :]
    result = activate(total, ACTIVATION).to(Y.dtype.element_ty)
    tl.store(tile(Y, rows, cols, N, 1), result, mask=(rows[:, None] < M) & (cols[None, :] < N))
