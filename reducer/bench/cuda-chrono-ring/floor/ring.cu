__device__ void f(int *p) { __atomic_load_n(p, 2); }
