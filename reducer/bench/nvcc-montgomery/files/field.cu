// Prime-field arithmetic on 32-bit limbs, and the sum-check kernels of a proof system.
#include <stdint.h>

#define DEVICE __device__ __forceinline__
#define UNROLL _Pragma("unroll")

namespace ptx {

#define PTX_OP2(name, op)                                          \
  DEVICE uint32_t name(uint32_t a, uint32_t b) {                   \
    uint32_t r;                                                    \
    asm volatile(op ".u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b)); \
    return r;                                                      \
  }
#define PTX_OP3(name, op)                                                      \
  DEVICE uint32_t name(uint32_t a, uint32_t b, uint32_t c) {                   \
    uint32_t r;                                                                \
    asm volatile(op ".u32 %0, %1, %2, %3;" : "=r"(r) : "r"(a), "r"(b), "r"(c)); \
    return r;                                                                  \
  }
#define PTX_FLAG(name, op)                                    \
  DEVICE uint32_t name(uint32_t a) {                          \
    uint32_t r;                                               \
    asm volatile(op ".u32 %0, %1, %2;" : "=r"(r) : "r"(a));   \
    return r;                                                 \
  }

PTX_OP2(add_cc, "add.cc")
PTX_OP2(addc_cc, "addc.cc")
PTX_OP2(addc, "addc")
PTX_OP2(sub_cc, "sub.cc")
PTX_OP2(subc_cc, "subc.cc")
PTX_OP2(subc, "subc")
PTX_OP3(mad_lo_cc, "mad.lo.cc")
PTX_OP3(madc_hi, "madc.hi")
PTX_FLAG(absorb_carry, "addc")

}  // namespace ptx

struct Roomy {  // the top bit of the modulus is clear, so a sum cannot overflow
  static constexpr int limbs = 2;
  static constexpr bool spare_bit = true;
  static constexpr uint32_t neg_inverse = 1;
  static DEVICE uint32_t modulus(int i) { return i ? 0x1fffffffu : 0xffffffffu; }
};

struct Wide {
  static constexpr int limbs = 8;
  static constexpr bool spare_bit = false;
  static constexpr uint32_t neg_inverse = 1;
  static DEVICE uint32_t modulus(int i) { return i < 3 || i == 7 ? 0xffffffffu : i == 6; }
};

template <class P> struct Element {
  static constexpr int N = P::limbs;
  uint32_t limb[N];

  DEVICE Element reduced(uint32_t overflow) const {
    Element less;
    less.limb[0] = ptx::sub_cc(limb[0], P::modulus(0));
    UNROLL for (int i = 1; i < N; ++i) less.limb[i] = ptx::subc_cc(limb[i], P::modulus(i));
    return ptx::subc(overflow, 0) >> 31 ? *this : less;
  }

  friend DEVICE Element operator+(Element a, const Element &b) {
    a.limb[0] = ptx::add_cc(a.limb[0], b.limb[0]);
    UNROLL for (int i = 1; i < N; ++i) a.limb[i] = ptx::addc_cc(a.limb[i], b.limb[i]);
    if constexpr (P::spare_bit)
      return a.reduced(0);
    else
      return a.reduced(ptx::absorb_carry(0));
  }

  friend DEVICE Element operator-(Element a, const Element &b) {
    a.limb[0] = ptx::sub_cc(a.limb[0], b.limb[0]);
    UNROLL for (int i = 1; i < N; ++i) a.limb[i] = ptx::subc_cc(a.limb[i], b.limb[i]);
    const uint32_t borrow = ptx::subc(0, 0);
    a.limb[0] = ptx::add_cc(a.limb[0], P::modulus(0) & borrow);
    UNROLL for (int i = 1; i < N; ++i) a.limb[i] = ptx::addc_cc(a.limb[i], P::modulus(i) & borrow);
    return a;
  }

  template <class Row> static DEVICE void add_row(uint32_t (&t)[N + 2], Row row, uint32_t factor) {
    uint32_t carry = 0;
    UNROLL for (int j = 0; j < N; ++j) {
      const uint32_t low = ptx::mad_lo_cc(row(j), factor, t[j]);
      const uint32_t high = ptx::madc_hi(row(j), factor, 0);
      t[j] = ptx::add_cc(low, carry);
      carry = ptx::addc(high, 0);
    }
    t[N] = ptx::add_cc(t[N], carry);
    t[N + 1] = ptx::addc(t[N + 1], 0);
  }

  friend DEVICE Element operator*(const Element &a, const Element &b) {
    uint32_t t[N + 2] = {};
    UNROLL for (int i = 0; i < N; ++i) {
      add_row(t, [&](int j) { return a.limb[j]; }, b.limb[i]);
      add_row(t, [](int j) { return P::modulus(j); }, t[0] * P::neg_inverse);
      UNROLL for (int j = 0; j <= N; ++j) t[j] = t[j + 1];
      t[N + 1] = 0;
    }
    Element product;
    UNROLL for (int i = 0; i < N; ++i) product.limb[i] = t[i];
    return product.reduced(t[N]);
  }
};

template <class F> DEVICE F warp_sum(F value) {
  for (int step = 16; step; step /= 2) {
    F other;
    UNROLL for (int i = 0; i < F::N; ++i) other.limb[i] = __shfl_down_sync(~0u, value.limb[i], step);
    value = value + other;
  }
  return value;
}

template <class F> __global__ void bind_variable(F *table, size_t half, F challenge) {
  const size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < half) table[i] = table[i] + challenge * (table[i + half] - table[i]);
}

template <class F> __global__ void inner_product(const F *a, const F *b, size_t count, F *per_warp) {
  const size_t first = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  F sum = {};
  for (size_t i = first; i < count; i += size_t{gridDim.x} * blockDim.x) sum = sum + a[i] * b[i];
  sum = warp_sum(sum);
  if (threadIdx.x % warpSize == 0) per_warp[first / warpSize] = sum;
}

template <class F> cudaError_t prove_round(F *a, F *b, size_t count, F challenge, F *partial, cudaStream_t stream) {
  const unsigned blocks = (count / 2 + 127) / 128;
  inner_product<<<64, 128, 0, stream>>>(a, b, count, partial);
  bind_variable<<<blocks, 128, 0, stream>>>(a, count / 2, challenge);
  bind_variable<<<blocks, 128, 0, stream>>>(b, count / 2, challenge);
  return cudaGetLastError();
}

template <class P> static int round_for(void *a, void *b, size_t count, const void *challenge, void *partial) {
  using F = Element<P>;
  return prove_round((F *)a, (F *)b, count, *(const F *)challenge, (F *)partial, nullptr);
}

extern "C" int sumcheck_round(int bits, void *a, void *b, size_t count, const void *challenge, void *partial) {
  return bits <= 61 ? round_for<Roomy>(a, b, count, challenge, partial)
                    : round_for<Wide>(a, b, count, challenge, partial);
}
