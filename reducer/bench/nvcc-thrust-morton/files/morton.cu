// Orders points along a Z-curve, so that neighbours in space are neighbours in memory.
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <cstdint>
#include <limits>

struct Box {
  float3 low, high;
};

struct ToBox {
  __host__ __device__ Box operator()(float3 p) const { return {p, p}; }
};

struct Union {
  __host__ __device__ Box operator()(const Box &a, const Box &b) const {
    return {make_float3(fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y), fminf(a.low.z, b.low.z)),
            make_float3(fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y), fmaxf(a.high.z, b.high.z))};
  }
};

namespace bits {

template <int Width> __device__ std::uint32_t insert(std::uint32_t field, std::uint32_t into, int at) {
  std::uint32_t out;
  asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(out) : "r"(field), "r"(into), "r"(at));
  return out;
}

__device__ std::uint32_t interleave(uint3 cell) {
  std::uint32_t code = 0;
  for (int bit = 0; bit < 10; ++bit) {
    const std::uint32_t triple = (cell.x >> bit & 1) | (cell.y >> bit & 1) << 1 | (cell.z >> bit & 1) << 2;
    code = insert<3>(triple, code, 3 * bit);
  }
  return code;
}

}  // namespace bits

class Encoder {
 public:
  explicit Encoder(Box box) : box_(box) {}

  __device__ std::uint32_t operator()(float3 p) const {
    return bits::interleave({cell(p.x, box_.low.x, box_.high.x), cell(p.y, box_.low.y, box_.high.y),
                             cell(p.z, box_.low.z, box_.high.z)});
  }

 private:
  __device__ static unsigned cell(float at, float low, float high) {
    return fminf(1023.0f, 1024.0f * (at - low) / fmaxf(high - low, 1e-20f));
  }

  Box box_;
};

Box bounds(const thrust::device_vector<float3> &points) {
  const float far = std::numeric_limits<float>::max();
  const Box empty{make_float3(far, far, far), make_float3(-far, -far, -far)};
  return thrust::transform_reduce(points.begin(), points.end(), ToBox{}, empty, Union{});
}

thrust::device_vector<int> reorder(thrust::device_vector<float3> &points) {
  thrust::device_vector<std::uint32_t> codes(points.size());
  thrust::transform(points.begin(), points.end(), codes.begin(), Encoder(bounds(points)));
  thrust::device_vector<int> order(points.size());
  thrust::sequence(order.begin(), order.end());
  thrust::sort_by_key(codes.begin(), codes.end(), order.begin());
  thrust::device_vector<float3> sorted(points.size());
  thrust::gather(order.begin(), order.end(), points.begin(), sorted.begin());
  points.swap(sorted);
  return order;
}
