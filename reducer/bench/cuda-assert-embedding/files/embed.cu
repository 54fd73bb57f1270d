// Looks up token embeddings, adds positions and pools each sentence.
#include <cuda_runtime.h>
#include <cassert>
#include <cstdio>
#include <map>
#include <sstream>
#include <string>
#include <vector>

struct Table {
  float* weights;
  int rows;
  int width;
};

template <typename Index, int kPerThread>
__global__ void gather(Table table, const Index* ids, float* out, int count) {
  int token = blockIdx.x;
  if (token >= count) return;
  Index id = ids[token];
  assert(id < table.rows);
  for (int k = 0; k < kPerThread; ++k) {
    int column = threadIdx.x * kPerThread + k;
    out[token * table.width + column] = table.weights[id * table.width + column];
  }
}

__global__ void add_positions(float* x, int width) {
  int position = blockIdx.x, column = threadIdx.x;
  float angle = position / powf(10000.f, float(column / 2 * 2) / width);
  x[position * width + column] += column % 2 ? cosf(angle) : sinf(angle);
}

__global__ void mean_pool(const float* x, float* pooled, int count, int width) {
  float sum = 0.f;
  for (int token = 0; token < count; ++token) sum += x[token * width + threadIdx.x];
  pooled[threadIdx.x] = sum / count;
}

class Vocabulary {
 public:
  std::vector<int> encode(const std::string& sentence) {
    std::vector<int> ids;
    std::istringstream words(sentence);
    for (std::string word; words >> word;) ids.push_back(known_.emplace(word, known_.size()).first->second);
    return ids;
  }
  int size() const { return known_.size(); }

 private:
  std::map<std::string, int> known_;
};

template <typename Index>
float embed(const Table& table, const std::vector<Index>& ids) {
  Index* device_ids;
  float *x, *pooled;
  int count = ids.size();
  cudaMalloc(&device_ids, count * sizeof(Index));
  cudaMalloc(&x, count * table.width * sizeof(float));
  cudaMalloc(&pooled, table.width * sizeof(float));
  cudaMemcpy(device_ids, ids.data(), count * sizeof(Index), cudaMemcpyHostToDevice);
  gather<Index, 2><<<count, table.width / 2>>>(table, device_ids, x, count);
  add_positions<<<count, table.width>>>(x, table.width);
  mean_pool<<<1, table.width>>>(x, pooled, count, table.width);
  float first = 0.f;
  cudaMemcpy(&first, pooled, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(device_ids);
  cudaFree(x);
  cudaFree(pooled);
  return first;
}

int main() {
  Vocabulary vocabulary;
  vocabulary.encode("the cat sat on a mat by the door");
  Table table{nullptr, vocabulary.size(), 8};
  cudaMalloc(&table.weights, table.rows * table.width * sizeof(float));
  cudaMemset(table.weights, 0, table.rows * table.width * sizeof(float));
  for (const char* sentence : {"the cat sat", "a mat by the door", "the dog sat on the mat"})
    printf("%s: %.3f\n", sentence, embed(table, vocabulary.encode(sentence)));
}
