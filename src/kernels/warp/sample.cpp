// A pixel of several channels fills the lanes of a vector. Single channels have a point in each lane.
#include "kernels/warp/sample.h"

#include <algorithm>

#include "kernels/simd/advance.h"
#include "kernels/simd/pixels.h"
#include "kernels/warp/cubic.h"

namespace sw {
namespace {

using math::as, math::bits, math::F32, math::Lanes, math::number, math::splat;

constexpr int kWeightBits = 14;
constexpr double kWeightUnit = 1 << kWeightBits;

/// The weights of four points along one axis.
template <int kTaps>
struct Weights {
  F32 taps[kTaps];

  SW_INLINE Weights(const float* fractions, const float* table) {
    const F32 t = read<F32>(fractions);
    const F32 one = number<F32, 1.0>();
    if constexpr (kTaps == 2) {
      taps[0] = one - t;
      taps[1] = t;
    } else if constexpr (kTaps == 4) {
      set_cubic_weights(taps, t, one);
    } else {
      const Vec steps = whole_bits(t * number<F32, double{kTableSteps}>());
      for (int p = 0; p < 4; ++p) {
        const float* const row = table + (steps[p] & (kTableSteps - 1)) * kTaps;
        for (int i = 0; i < kTaps; ++i) reinterpret_cast<float*>(taps + i)[p] = row[i];
      }
    }
  }

  SW_INLINE F32 of_point(size_t p, int tap) const { return splat<F32>(reinterpret_cast<const float*>(taps + tap)[p]); }

  /// Two taps in fixed point, as `dot` takes them.
  SW_INLINE Vec pair(int low, int high) const {
    const F32 unit = number<F32, kWeightUnit>();
    return (whole_bits(taps[low] * unit) & constant<0xFFFF>()) | whole_bits(taps[high] * unit) << 16;
  }
};

/// The arguments of a kernel, which works on groups of four points.
struct Job {
  char* dst;
  Plane picture;
  size_t channels;
  const float* table;
  const Step* offsets;
  const float* x;
  const float* y;
  size_t count;
};

/// The pairs of linear weights in the upper and the lower row. The four of a point add up to exactly 1.
struct LinearWeights {
  alignas(16) int32_t upper[kTilePoints];
  alignas(16) int32_t lower[kTilePoints];

  [[gnu::noinline]] explicit LinearWeights(const Job job) {
    const F32 unit = number<F32, kWeightUnit>();
    const F32 bias = number<F32, kWholeBias>();
    const Vec total = bits(unit + bias) + bits(bias);
    for (size_t i = 0; i < job.count; i += 4) {
      const F32 x = read<F32>(job.x + i);
      const F32 y = read<F32>(job.y + i) * unit;
      const Vec below = bits(y + bias);
      const Vec upper_right = bits((unit - y) * x + bias);
      const Vec lower_right = bits(y * x + bias);
      store(upper + i, (upper_right << 16) + (total - below - upper_right));
      store(lower + i, (lower_right << 16) + (below - lower_right));
    }
  }
};

/// With a pixel's step added to each upper half, this picks each channel from two neighbours in turn, as int16.
constexpr Vec kAlternating = {~0x7FFF7FFF, ~0x7FFE7FFE, ~0x7FFD7FFD, ~0x7FFC7FFC};

template <class Pixel>
void pick_nearest(const Job job) {
  const size_t bytes = job.channels * sizeof(Pixel) / 4;
  char* dst = job.dst;
  for (const Step* offsets = job.offsets; offsets < job.offsets + job.count; offsets = advanced(offsets, 4)) {
    SW_UNROLL for (size_t p = 0; p < 4; ++p, dst += bytes) write(dst, read<Pixel>(job.picture.data + offsets[p]));
  }
}

/// `kCol` is 3 for RGB without gaps, whose swizzles are then constants, and otherwise 0.
template <Step kCol>
void linear_byte_pixels(const Job job) {
  const LinearWeights weights(job);
  const Vec picks = kAlternating + ((kCol == 0 ? job.picture.col : kCol) << 16);
  const Vec packing = packing_picks(kCol == 0 ? job.channels : kCol);
  const Vec half = constant<1 << (kWeightBits - 1)>();
  const char* const above = job.picture.data;
  const char* const below = job.picture.at(1);
  const int32_t* pairs = weights.upper;
  char* dst = job.dst;
  for (const Step* offsets = job.offsets; offsets < job.offsets + job.count; offsets = advanced(offsets, 4)) {
    Vec sums[4];
    SW_UNROLL for (size_t p = 0; p < 4; ++p) {
      const auto along = [&](const char* row, const int32_t* pair) SW_INLINE_LAMBDA {
        return dot(wasm_i8x16_swizzle(wasm_v128_load64_zero(row + offsets[p]), picks), wasm_v128_load32_splat(pair));
      };
      sums[p] = (along(above, pairs + p) + along(below, pairs + kTilePoints + p) + half) >> kWeightBits;
    }
    store(dst, wasm_i8x16_swizzle(clamp_to_bytes(sums), packing));
    dst += 4 * job.channels;
    pairs = advanced(pairs, 4);
  }
}

void linear_byte_plane(const Job job) {
  const LinearWeights weights(job);
  const Vec half = constant<1 << (kWeightBits - 1)>();
  const char* const above = job.picture.data;
  const char* const below = job.picture.at(1);
  for (size_t i = 0; i < job.count; i += 4) {
    const Step* const offsets = advanced(job.offsets, i);
    const auto along = [&](const char* row, const int32_t* pairs) SW_INLINE_LAMBDA {
      Vec pixels = wasm_v128_load32_zero(row + offsets[0]);
      pixels = wasm_v128_load16_lane(row + offsets[1], pixels, 1);
      pixels = wasm_v128_load16_lane(row + offsets[2], pixels, 2);
      pixels = wasm_v128_load16_lane(row + offsets[3], pixels, 3);
      return dot(wasm_u16x8_extend_low_u8x16(pixels), load(pairs + i));
    };
    const Vec sum = (along(above, weights.upper) + along(below, weights.lower) + half) >> kWeightBits;
    wasm_v128_store32_lane(job.dst + i, clamp_to_bytes({sum, sum, sum, sum}), 0);
  }
}

void linear_float_plane(const Job job) {
  for (size_t i = 0; i < job.count; i += 4) {
    const Step* const offsets = advanced(job.offsets, i);
    const F32 x = read<F32>(job.x + i);
    const auto along = [&](const char* row) SW_INLINE_LAMBDA {
      const Vec a = opaque(wasm_v128_load64_lane(row + offsets[1], wasm_v128_load64_zero(row + offsets[0]), 1));
      const Vec b = opaque(wasm_v128_load64_lane(row + offsets[3], wasm_v128_load64_zero(row + offsets[2]), 1));
      return as<F32>(low_words(a, b)) + (as<F32>(high_words(a, b)) - as<F32>(low_words(a, b))) * x;
    };
    const F32 above = along(job.picture.data);
    write(job.dst + 4 * i, above + (along(job.picture.at(1)) - above) * read<F32>(job.y + i));
  }
}

SW_INLINE Vec unscaled(F32 sum) { return rounded_to_ints(sum * number<F32, 1 / kWeightUnit>()); }

void cubic_byte_plane(const Job job) {
  const Vec low_bytes = constant<0x00FF00FF>();
  for (size_t i = 0; i < job.count; i += 4) {
    const Step* const offsets = advanced(job.offsets, i);
    const Weights<4> across(job.x + i, nullptr);
    const Weights<4> down(job.y + i, nullptr);
    const Vec even = across.pair(0, 2);
    const Vec odd = across.pair(1, 3);
    F32 sum{};
    SW_UNROLL for (int j = 0; j < 4; ++j) {
      const char* const row = job.picture.at(j);
      Vec pixels = wasm_v128_load32_zero(row + offsets[0]);
      pixels = wasm_v128_load32_lane(row + offsets[1], pixels, 1);
      pixels = wasm_v128_load32_lane(row + offsets[2], pixels, 2);
      pixels = wasm_v128_load32_lane(row + offsets[3], pixels, 3);
      sum += to_floats(dot(pixels & low_bytes, even) + dot(wasm_u16x8_shr(pixels, 8), odd)) * down.taps[j];
    }
    const Vec ints = unscaled(sum);
    wasm_v128_store32_lane(job.dst + i, clamp_to_bytes({ints, ints, ints, ints}), 0);
  }
}

template <int kTaps, Step kCol = 0>
void filter_byte_pixels(const Job job) {
  const Step col = kCol == 0 ? job.picture.col : kCol;
  const Vec picks[] = {kAlternating + (col << 16), kAlternating + (3 * col << 16) + 2 * col};
  char* dst = job.dst;
  for (size_t i = 0; i < job.count; i += 4) {
    const Weights<kTaps> across(job.x + i, job.table);
    const Weights<kTaps> down(job.y + i, job.table);
    alignas(16) int32_t pairs[kTaps / 2][4];
    SW_UNROLL for (int t = 0; t < kTaps; t += 2) store(pairs[t / 2], across.pair(t, t + 1));
    for (size_t p = 0; p < 4; ++p, dst += job.channels) {
      const char* row = job.picture.data + job.offsets[i + p];
      F32 sum{};
      _Pragma("clang loop unroll_count(4)") for (int j = 0; j < kTaps; ++j, row += job.picture.row) {
        Vec along{};
        SW_UNROLL for (int t = 0; t < kTaps / 2; ++t) {
          along += dot(wasm_i8x16_swizzle(load(row + t / 2 * 4 * job.picture.col), picks[t % 2]),
                       wasm_v128_load32_splat(&pairs[t][p]));
        }
        sum += to_floats(along) * down.of_point(p, j);
      }
      const Vec ints = unscaled(sum);
      wasm_v128_store32_lane(dst, clamp_to_bytes({ints, ints, ints, ints}), 0);
    }
  }
}

template <int kTaps>
void filter_float_pixels(const Job job) {
  char* dst = job.dst;
  for (size_t i = 0; i < job.count; i += 4) {
    const Weights<kTaps> across(job.x + i, job.table);
    const Weights<kTaps> down(job.y + i, job.table);
    for (size_t p = 0; p < 4; ++p, dst += job.channels * sizeof(float)) {
      const char* row = job.picture.data + job.offsets[i + p];
      F32 sum = -F32{};
      _Pragma("clang loop unroll_count(2)") for (int j = 0; j < kTaps; ++j, row += job.picture.row) {
        F32 along = -F32{};
        SW_UNROLL for (int t = 0; t < kTaps; ++t) along += read<F32>(row + t * job.picture.col) * across.of_point(p, t);
        sum += along * down.of_point(p, j);
      }
      write(dst, sum);
    }
  }
}

/// Positions along a side, and those inside it that stand for them. A NaN stays.
struct Side {
  F32 last;
  F32 mirror;
  F32 period;

  SW_INLINE Side(int size, Border border)
      : last(splat<F32>(size - 1)),
        mirror(splat<F32>(border == Border::Reflect ? -0.5 : 0)),
        period(2 * (last - 2 * mirror)) {}

  SW_INLINE F32 folded(F32 x, bool reflects) const {
    if (reflects) x = math::abs(x - mirror - math::round((x - mirror) / period) * period) + mirror;
    return math::at_most(math::at_least(x, F32{}), last);
  }
};

template <bool kFolds>
bool locate(SampleWindows& windows, Placement* placements, const Points& points, size_t count, int taps,
            const Plane& picture, int width, int height, Border border) {
  // A point's own pixel, rounded down or to the nearest, is so far from the start of its window.
  const int before = (taps - 1) / 2;
  const F32 bias = number<F32, kWholeBias>();
  const Vec origin = opaque(bits(bias) + before);
  const Vec steps[] = {wasm_i32x4_splat(picture.col), wasm_i32x4_splat(picture.row)};
  const Vec last[] = {wasm_i32x4_splat(width - taps), wasm_i32x4_splat(height - taps)};
  const Vec reach = wasm_i32x4_splat(taps - 1);
  const Side sides[] = {{width, border}, {height, border}};
  bool are_inside = true;
  for (size_t i = 0; i < count; i += 4, ++placements) {
    const auto start = [&](size_t axis, const float* positions, float* fractions) SW_INLINE_LAMBDA {
      F32 x = read<F32>(positions + i);
      if (kFolds) x = sides[axis].folded(taps == 1 ? math::round(x) : x, border != Border::Replicate);
      if (taps != 1) {
        const F32 whole = kFolds ? math::at_most(math::floor(x), to_floats(last[axis])) : math::floor(x);
        write(fractions + i, x - whole);
        x = whole;
      }
      // Whatever is too large to stay whole, NaN included, comes out far from the picture.
      return bits(x + bias) - origin;
    };
    const Vec left = start(0, points.x, windows.fractions.x);
    const Vec top = start(1, points.y, windows.fractions.y);
    const Vec outside = left | top | (last[0] - left) | (last[1] - top);
    Vec offsets = left * steps[0] + top * steps[1];
    *placements = kAllInside;
    if (const int outsiders = wasm_i32x4_bitmask(outside); outsiders != 0) {
      const Vec apart = (left + reach) | (top + reach) | (last[0] + reach - left) | (last[1] + reach - top);
      *placements = ~(outsiders | wasm_i32x4_bitmask(apart) << 4);
      offsets &= ~(outside >> 31);
      are_inside = false;
    }
    store(windows.offsets + i, offsets);
  }
  return are_inside;
}

}  // namespace

bool locate_windows(SampleWindows& windows, Placement* placements, const Points& points, size_t count, int taps,
                    const Plane& picture, int width, int height, Border border) {
  if (locate<false>(windows, placements, points, count, taps, picture, width, height, border)) return true;
  return taps <= 2 && border != Border::Constant && border != Border::Wrap &&
         locate<true>(windows, placements, points, count, taps, picture, width, height, border);
}

void sample_windows(char* dst, const Plane& picture, const Sampler& sampler, const SampleWindows& windows, size_t first,
                    size_t end) {
  const bool is_bytes = sampler.dtype == DType::UInt8;
  const bool is_plane = sampler.channels == 1 && picture.col == static_cast<Step>(width_of(sampler.dtype));
  const bool is_rgb = sampler.channels == 3 && picture.col == 3;
  void (*kernel)(Job) = is_bytes ? filter_byte_pixels<kMostSampledTaps> : filter_float_pixels<kMostSampledTaps>;
  if (sampler.taps == 1) {
    kernel = is_bytes ? pick_nearest<uint32_t> : pick_nearest<Vec>;
  } else if (sampler.taps == 2 && is_plane) {
    kernel = is_bytes ? linear_byte_plane : linear_float_plane;
  } else if (sampler.taps == 2) {
    kernel = is_bytes ? (is_rgb ? linear_byte_pixels<3> : linear_byte_pixels<0>) : filter_float_pixels<2>;
  } else if (sampler.taps == 4) {
    kernel = is_bytes ? (is_plane ? cubic_byte_plane : (is_rgb ? filter_byte_pixels<4, 3> : filter_byte_pixels<4>))
                      : filter_float_pixels<4>;
  }
  kernel({dst + first * sampler.pixel_bytes(), picture, sampler.channels, sampler.table, windows.offsets + first,
          windows.fractions.x + first, windows.fractions.y + first, end - first});
}

}  // namespace sw
