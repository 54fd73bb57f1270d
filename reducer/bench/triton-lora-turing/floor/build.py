import triton
import triton.language as tl
@triton.jit
def k(P):
    p = P + tl.zeros([16, 16], tl.int32)
    a = tl.load(p)
    tl.store(p, tl.dot(a, a))
triton.compile(triton.compiler.ASTSource(k, {"P": "*fp32"}), triton.backends.compiler.GPUTarget("cuda", 75, 32))
