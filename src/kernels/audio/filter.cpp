#include "kernels/audio/filter.h"

#include "kernels/audio/samples.h"
#include "kernels/simd/advance.h"

namespace sw::audio {
namespace {

using math::F32;
using math::F64;

/// No sum of a filter's terms of this size overflows float32.
constexpr float kFarFromOverflow = 1e30F;

}  // namespace

void correlate(DType dtype, char* dst, const char* src, const char* weights, size_t taps, size_t count) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using V = math::Lanes<T, 4>;
    for (size_t i = 0; i < count * sizeof(T); i += sizeof(V)) {
      V sum = read<V>(src + i) * read<T>(weights);
      for (size_t k = sizeof(T); k < taps * sizeof(T); k += sizeof(T))
        sum += read<V>(src + i + k) * read<T>(weights + k);
      write(dst + i, sum);
    }
  });
}

bool recur(DType dtype, char* dst, const char* src, const char* a, size_t order, size_t count) {
  return with_sample_type(dtype, [=]<class T>(T*) {
    const auto* factors = reinterpret_cast<const T*>(a);
    auto* results = reinterpret_cast<T*>(dst);
    // The two newest results stay in registers, since each next one waits for them.
    T last = order > 0 ? results[-1] : 0;
    T before = order > 1 ? results[-2] : 0;
    const T first = order > 0 ? factors[1] : 0;
    const T second = order > 1 ? factors[2] : 0;
    bool is_tame = true;
    for (size_t i = 0; i < count; ++i, ++results) {
      T sum = read<T>(src + i * sizeof(T));
      for (size_t k = order; k > 2; --k) sum -= factors[k] * *(results - k);
      if (order > 1) sum -= second * before;
      if (order > 0) sum -= first * last;
      before = last;
      *results = last = sum;
      is_tame &= math::abs(sum) < kFarFromOverflow;
    }
    return is_tame;
  });
}

bool recur_ahead(float* dst, const float* src, const double* responses, size_t order, size_t count, double* wide) {
  constexpr size_t kPairs = kLookahead / 2;
  for (size_t k = 0; k < order; ++k) wide[k] = (dst - order)[k];
  const F32 limit = math::number<F32, double{kFarFromOverflow}>();
  auto is_tame = ~math::Bits<F32>{};
  for (const float* end = src + count; src < end; src += kLookahead, dst += kLookahead, wide += kLookahead) {
    // Adding to -0 changes nothing, so the compiler drops it.
    F64 sums[kPairs] = {-F64{}, -F64{}, -F64{}, -F64{}};
    SW_UNROLL for (size_t i = 0; i < kPairs; ++i) {
      const F64 pair = math::widen_low(math::as<F32>(wasm_v128_load64_zero(src + 2 * i)));
      SW_UNROLL for (size_t j = i; j < kPairs; ++j) {
        sums[j] += read<F64>(responses + 2 * (j - i) + 1) * pair[0] + read<F64>(responses + 2 * (j - i)) * pair[1];
      }
    }
    const double* response = responses + kLookahead + 1;
    for (size_t k = 0; k < order; ++k, response = advanced(response, kLookahead)) {
      SW_UNROLL for (size_t j = 0; j < kPairs; ++j) sums[j] += read<F64>(response + 2 * j) * wide[k];
    }
    SW_UNROLL for (size_t j = 0; j < kPairs; j += 2) {
      write(wide + order + 2 * j, sums[j]);
      write(wide + order + 2 * j + 2, sums[j + 1]);
      const F32 results = math::narrow(sums[j], sums[j + 1]);
      write(dst + 2 * j, results);
      is_tame &= math::abs(results) < limit;
    }
  }
  return math::all(is_tame);
}

void clamp_samples(DType dtype, char* dst, const char* src, size_t count) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using V = math::Lanes<T>;
    const V high = math::number<V, 1.0>();
    const V low = math::number<V, -1.0>();
    for (size_t i = 0; i < count * sizeof(T); i += 4 * sizeof(V)) {
      SW_UNROLL for (size_t j = 0; j < 4 * sizeof(V); j += sizeof(V)) {
        write(dst + i + j, math::at_most(math::at_least(read<V>(src + i + j), low), high));
      }
    }
  });
}

}  // namespace sw::audio
