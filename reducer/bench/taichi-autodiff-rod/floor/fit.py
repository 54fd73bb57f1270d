import taichi as ti
ti.init()
@ti.kernel
def k():
    v = ti.Vector([1.])
    for j in range(1):
        for i in range(1):
            v[i] = ti.sin(v[i])
k.grad()
