// Single-pass compaction of lidar returns: each tile publishes its count and looks back for its offset.
#include <cuda_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#define CUDA_TRY(call)                                                               \
  do {                                                                               \
    cudaError_t status_ = (call);                                                    \
    if (status_ != cudaSuccess) {                                                    \
      std::fprintf(stderr, "%s failed: %s\n", #call, cudaGetErrorString(status_));   \
      std::exit(1);                                                                  \
    }                                                                                \
  } while (0)
#define PORTABLE __host__ __device__ __forceinline__

namespace lidar {

constexpr int kWarp = 32;
constexpr int kTile = 256;
constexpr unsigned kAllLanes = 0xffffffffu;

namespace order {
struct Relaxed {
  static PORTABLE void before_store() {}
};
struct Release {
  static PORTABLE void before_store() { __atomic_thread_fence(__ATOMIC_RELEASE); }
};
}  // namespace order

enum class Phase : std::uint32_t { Empty, Partial, Complete };

template <Phase P> struct phase_traits { using ordering = order::Relaxed; };
template <> struct phase_traits<Phase::Complete> { using ordering = order::Release; };

struct TileState {
  volatile std::uint32_t word;

  template <Phase P> PORTABLE void publish(std::uint32_t count) {
    phase_traits<P>::ordering::before_store();
    word = count << 2 | static_cast<std::uint32_t>(P);
  }
  __device__ std::uint32_t wait(Phase &phase) const {
    std::uint32_t seen;
    do {
      seen = word;
      phase = static_cast<Phase>(seen & 3);
    } while (phase == Phase::Empty);
    return seen >> 2;
  }
};

template <typename T> class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : count_(count) { CUDA_TRY(cudaMalloc(&data_, bytes())); }
  DeviceArray(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(data_); }
  T *get() const { return data_; }
  size_t bytes() const { return count_ * sizeof(T); }
  void clear(cudaStream_t stream) { CUDA_TRY(cudaMemsetAsync(data_, 0, bytes(), stream)); }

 private:
  T *data_ = nullptr;
  size_t count_;
};

__constant__ float4 sensor_pose[3];

__device__ inline float affine(float4 row, float4 p) { return row.x * p.x + row.y * p.y + row.z * p.z + row.w; }

struct InRange {
  float near2, far2, min_intensity;
  PORTABLE bool operator()(float4 p) const {
    float d2 = p.x * p.x + p.y * p.y + p.z * p.z;
    return d2 >= near2 && d2 <= far2 && p.w >= min_intensity;
  }
};

__device__ std::uint32_t rank_in_tile(bool keep, std::uint32_t &total) {
  __shared__ std::uint32_t per_warp[kTile / kWarp];
  const unsigned lane = threadIdx.x % kWarp, warp = threadIdx.x / kWarp;
  const unsigned votes = __ballot_sync(kAllLanes, keep);
  if (lane == 0) per_warp[warp] = __popc(votes);
  __syncthreads();
  std::uint32_t rank = __popc(votes & ((1u << lane) - 1));
  total = 0;
  for (unsigned w = 0; w < kTile / kWarp; ++w) {
    if (w < warp) rank += per_warp[w];
    total += per_warp[w];
  }
  return rank;
}

__device__ std::uint32_t look_back(TileState *tiles, int tile, std::uint32_t own) {
  tiles[tile].publish<Phase::Partial>(own);
  std::uint32_t before = 0;
  for (int t = tile - 1; t >= 0; --t) {
    Phase phase;
    before += tiles[t].wait(phase);
    if (phase == Phase::Complete) break;
  }
  tiles[tile].publish<Phase::Complete>(before + own);
  return before;
}

__global__ void to_world(float4 *points, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    float4 p = points[i];
    points[i] = make_float4(affine(sensor_pose[0], p), affine(sensor_pose[1], p), affine(sensor_pose[2], p), p.w);
  }
}

template <typename T, typename Keep>
__global__ void __launch_bounds__(kTile)
    compact(const T *__restrict__ in, T *out, int count, TileState *tiles, int *counters, Keep keep) {
  __shared__ int tile;
  __shared__ std::uint32_t offset;
  if (threadIdx.x == 0) tile = atomicAdd(&counters[0], 1);
  __syncthreads();
  const int i = tile * kTile + threadIdx.x;
  const bool kept = i < count && keep(in[i]);
  std::uint32_t total;
  const std::uint32_t rank = rank_in_tile(kept, total);
  if (threadIdx.x == 0) {
    offset = look_back(tiles, tile, total);
    atomicMax(&counters[1], static_cast<int>(offset + total));
  }
  __syncthreads();
  if (kept) out[offset + rank] = in[i];
}

int filter_sweep(const float4 *sweep, int count, const float4 (&pose)[3], float4 *result, cudaStream_t stream) {
  const dim3 grid((count + kTile - 1) / kTile), block(kTile);
  DeviceArray<float4> in(count), out(count);
  DeviceArray<TileState> tiles(grid.x);
  DeviceArray<int> counters(2);
  tiles.clear(stream);
  counters.clear(stream);
  CUDA_TRY(cudaMemcpyToSymbol(sensor_pose, pose, sizeof pose));
  CUDA_TRY(cudaMemcpyAsync(in.get(), sweep, in.bytes(), cudaMemcpyHostToDevice, stream));
  compact<<<grid, block, 0, stream>>>(in.get(), out.get(), count, tiles.get(), counters.get(),
                                      InRange{0.25f, 14400.f, 0.02f});
  CUDA_TRY(cudaStreamSynchronize(stream));
  int kept = 0;
  CUDA_TRY(cudaMemcpy(&kept, counters.get() + 1, sizeof kept, cudaMemcpyDeviceToHost));
  to_world<<<80, block, 0, stream>>>(out.get(), kept);
  CUDA_TRY(cudaGetLastError());
  CUDA_TRY(cudaMemcpy(result, out.get(), kept * sizeof(float4), cudaMemcpyDeviceToHost));
  return kept;
}

}  // namespace lidar
