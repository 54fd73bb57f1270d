import triton
import triton.language as tl


@triton.jit
def tile(base, rows, cols, row_stride, col_stride):
    return base + rows[:, None] * row_stride + cols[None, :] * col_stride


@triton.jit
def swizzle(pid, m_blocks, n_blocks, GROUP: tl.constexpr):
    """Neighbouring programs share rows, which keeps them in L2."""
    width = GROUP * n_blocks
    first = pid // width * GROUP
    height = tl.minimum(m_blocks - first, GROUP)
    return first + pid % height, pid % width // height


@triton.jit
def activate(x, KIND: tl.constexpr):
    if KIND == "relu":
        x = tl.maximum(x, 0.0)
    elif KIND == "silu":
        x = x * tl.sigmoid(x)
    return x
