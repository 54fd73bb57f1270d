import triton
import triton.language as tl
@triton.jit
def k(P):
    r = tl.arange(0, 32)
    p = P + r[:, None] + r
    tl.store(p, tl.dot(tl.zeros([32, 32], tl.float32), tl.load(p)))
triton.compile(triton.compiler.ASTSource(k, {"P": "*fp32"}), triton.backends.compiler.GPUTarget("cuda", 75, 32))
