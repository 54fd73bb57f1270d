// Moves rows to their slots, in batches. The last slot of the last batch is one too far.
#include <cstdio>
#include <vector>

struct Shape {
  int width;
  float scale;
};

__global__ void fill(float* rows, int count) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) rows[at] = at;
}

template <class Slot, bool kScales>
__global__ void scatter(const float* rows, const Slot* slots, float* table, Shape shape) {
  table[slots[blockIdx.x] * shape.width + threadIdx.x] = (kScales ? shape.scale : 1) * rows[blockIdx.x * shape.width + threadIdx.x];
}

struct Batch {
  float *rows, *table;
  int* slots;
  Batch(int count, int width) {
    std::vector<int> order;
    for (int row = 0; row < count; ++row) order.push_back(row + (row == 4));
    cudaMalloc(&rows, count * width * sizeof(float));
    cudaMalloc(&table, count * width * sizeof(float));
    cudaMalloc(&slots, count * sizeof(int));
    cudaMemcpy(slots, order.data(), count * sizeof(int), cudaMemcpyDefault);
  }
};

int main() {
  using Index = int;
  Shape shape{4, 0.5f};
  for (int count : {2, 3, 5}) {
    Batch batch(count, shape.width);
    fill<<<count, shape.width>>>(batch.rows, count * shape.width);
    scatter<Index, sizeof(Index) == 4><<<count, shape.width>>>(batch.rows, batch.slots, batch.table, shape);
    printf("%d rows: %d\n", count, cudaDeviceSynchronize());
  }
}
