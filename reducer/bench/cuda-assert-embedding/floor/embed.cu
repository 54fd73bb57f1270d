#include <cassert>
struct Table { int rows; } __device__ table;
__global__ void gather(int id) { assert(id < table.rows); }
int main() {
  gather<<<1, 1>>>(0);
  cudaDeviceSynchronize();
}
