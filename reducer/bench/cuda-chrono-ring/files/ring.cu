// Kernels log timed events into a ring, and another kernel folds them into latency buckets.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <cuda_runtime.h>

namespace telemetry {

using Ticks = std::chrono::duration<std::int64_t, std::nano>;
using Micros = std::chrono::microseconds;

enum class Stage : std::uint8_t { Decode, Filter, Encode };

struct Event {
  Ticks start;
  Ticks stop;
  Stage stage;
  constexpr Micros length() const { return std::chrono::duration_cast<Micros>(stop - start); }
};

template <class T> class Shared {
 public:
  __device__ T acquire() const { return __atomic_load_n(&value_, __ATOMIC_ACQUIRE); }
  __device__ T add(T amount) { return __atomic_fetch_add(&value_, amount, __ATOMIC_RELAXED); }

 private:
  T value_;
};

template <class T, std::size_t Capacity> struct Ring {
  static_assert((Capacity & (Capacity - 1)) == 0, "the mask needs a power of two");
  Shared<std::uint32_t> written;
  std::array<T, Capacity> slots;

  __device__ void push(const T &item) { slots[written.add(1) & (Capacity - 1)] = item; }

  __device__ std::span<const T> filled() const {
    const std::size_t count = std::min<std::size_t>(written.acquire(), Capacity);
    return std::span<const T>(slots).first(count);
  }
};

using Log = Ring<Event, 1024>;

struct Buckets {
  static constexpr int kCount = 16;
  std::array<unsigned, kCount> counts;

  __device__ static std::optional<int> index(Micros length) {
    if (length <= Micros::zero()) return std::nullopt;
    int bucket = 0;
    for (auto rest = length.count(); rest > 1 && bucket + 1 < kCount; rest /= 2) ++bucket;
    return bucket;
  }
};

__device__ Ticks now() { return Ticks(clock64()); }

class Timer {
 public:
  __device__ Timer(Log &log, Stage stage) : log_(log), stage_(stage), start_(now()) {}
  __device__ ~Timer() { log_.push({start_, now(), stage_}); }

 private:
  Log &log_;
  Stage stage_;
  Ticks start_;
};

}  // namespace telemetry

using namespace telemetry;

__global__ void smooth(std::span<const float> in, std::span<float> out, Log *log) {
  const std::size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0 || i + 1 >= in.size()) return;
  Timer timer(*log, Stage::Filter);
  constexpr std::array<float, 3> taps{0.25f, 0.5f, 0.25f};
  float sum = 0;
  for (std::size_t k = 0; k < taps.size(); ++k) sum += taps[k] * in[i + k - 1];
  out[i] = std::clamp(sum, 0.0f, 1.0f);
}

__global__ void fold(const Log *log, Stage stage, Micros longest, Buckets *buckets) {
  const auto events = log->filled();
  for (std::size_t i = threadIdx.x; i < events.size(); i += blockDim.x) {
    const Event &event = events[i];
    if (event.stage != stage) continue;
    if (const auto bucket = Buckets::index(std::min(event.length(), longest)))
      atomicAdd(&buckets->counts[*bucket], 1u);
  }
}

cudaError_t profile(std::span<const float> in, std::span<float> out, Log *log, Buckets *buckets) {
  using namespace std::chrono_literals;
  smooth<<<(in.size() + 255) / 256, 256>>>(in, out, log);
  fold<<<1, 128>>>(log, Stage::Filter, 20ms, buckets);
  return cudaDeviceSynchronize();
}
