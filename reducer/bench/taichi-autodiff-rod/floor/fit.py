import taichi as ti
ti.init()
@ti.kernel
def k(v: ti.math.vec2):
    for e in range(1):
        a = v
        for b in range(2):
            a[b] = a[b]
k.grad([0, 0])
