import cupy as cp
cp.cuda.set_allocator(None)
cp.RawKernel('extern "C" __global__ void diffuse(float* a) { *a = a[1]; }', "diffuse")((1,), (1,), (cp.empty(1, "f"),))
