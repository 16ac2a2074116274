// Each point reads a window of pixels that is moved inside the image, whatever its coordinates are. The weights of the
// pixels that padding stands for are folded onto that window. So a tap lies at a fixed distance from the window's
// start.
//
// Vector loads read whole windows, and give the unused pixels a weight of 0. If that makes a NaN, of an infinite pixel
// for instance, the points are sampled again with the weight NaN marking those pixels, which are then left out.
#include "kernels/warp/grid_sample.h"

#include <algorithm>

#include "kernels/simd/advance.h"
#include "kernels/warp/cubic.h"

namespace sw {
namespace {

using math::abs, math::all, math::any, math::as, math::at_least, math::at_most, math::bits, math::Bits, math::choose,
    math::F32, math::F64, math::floor, math::in_float64, math::is_nan, math::kIsSingle, math::LaneOf, math::Lanes,
    math::nan_where, math::number, math::round, math::splat, math::trunc, math::widen_low, math::zero_unless;

constexpr int kMostTaps = 4;

/// As many points as V has lanes.
template <class V>
struct Group {
  Lanes<Step> offsets;
  /// What the sum starts from.
  V initial;
  /// Those along each axis, and then their products.
  V weights[2 * kMostTaps + kMostTaps * kMostTaps];
};

/// Pixels of a window, whose weights start at `first` in each group.
struct Taps {
  int first;
  int count;
  Step distances[kMostTaps * kMostTaps];
};

template <class V>
struct Tile {
  Group<V>* begin;
  Group<V>* end;
  /// The length of a row of the result.
  size_t bytes;

  SW_INLINE void put(char* row, size_t at, V values) const {
    if (at + sizeof(V) <= bytes) return write(row + at, values);
    for (auto words = as<Lanes<int32_t>>(values); at < bytes; at += 4) {
      write(row + at, words[0]);
      words = __builtin_shufflevector(words, words, 1, 2, 3, 0);
    }
  }
};

/// Positions along one axis, in pixels.
template <class V>
struct Axis {
  V zero;
  V last;
  V last_start;
  /// A coordinate of -1 is at `mirror`, and one of 1 is `2 * scale` further. Reflection is about those two.
  V mirror;
  V scale;
  GridPadding padding;

  SW_INLINE Axis(const GridSampler& sampler, int size)
      : zero(held(0)),
        last(held(size - 1)),
        last_start(held(std::max(size - sampler.taps, 0))),
        mirror(held(sampler.aligns_corners ? 0 : -0.5)),
        scale(held(static_cast<LaneOf<V>>(sampler.aligns_corners ? size - 1 : size) / 2)),
        padding(sampler.padding) {}

  /// A value in every lane, made before the loop. A conversion that sinks into it chains each step to the last.
  SW_INLINE static V held(LaneOf<V> value) {
    const volatile LaneOf<V> stored = value;
    return as<V>(opaque(as<Vec>(splat<V>(stored))));
  }

  SW_INLINE V padded(V x) const {
    if (padding == GridPadding::Zeros) return x;
    if (padding == GridPadding::Reflection) {
      const V period = (scale + scale) + (scale + scale);
      const V distance = abs(x - mirror);
      const V rest = distance - trunc(distance / period) * period;
      x = at_most(rest, period - rest) + mirror;
    }
    return at_most(at_least(zero, x), last);
  }

  /// When it pads, PyTorch takes a NaN for the last pixel in 3-D, and for the first in 2-D.
  SW_INLINE V without_nan(V x, bool is_volume) const {
    return is_volume ? choose(is_nan(x - (padding == GridPadding::Border ? V{} : x)), last, x) : x;
  }

  /// The start of a window inside the image, also for a NaN.
  SW_INLINE V inside(V first) const { return at_most(at_least(zero, first), last_start); }

  /// Moves the weights of the pixels from `first` on to those that they stand for. Returns the window's start.
  [[gnu::noinline]] V fold(V* weights, int taps, V first, V unused) const {
    V pixels[kMostTaps];
    V given[kMostTaps];
    V start = last;
    for (int i = 0; i < taps; ++i, first += 1) {
      pixels[i] = taps == kMostTaps ? padded(first) : first;
      given[i] = weights[i];
      start = at_most(start, pixels[i]);
    }
    start = inside(start);
    V pixel = start;
    for (int j = 0; j < taps; ++j, pixel += 1) {
      V sum{};
      Bits<V> is_used{};
      for (int i = 0; i < taps; ++i) {
        sum += zero_unless(pixels[i] == pixel, given[i]);
        is_used |= pixels[i] == pixel;
      }
      weights[j] = choose(is_used, sum, unused);
    }
    return start;
  }
};

template <class V>
SW_INLINE void set_weights(V* weights, int taps, V t, V one) {
  if (taps == kMostTaps) return set_cubic_weights(weights, t, one);
  weights[0] = taps == 1 ? one : one - t;
  weights[1] = t;
}

/// One coordinate of the points of a tile.
template <class V>
struct Coordinates {
  const char* next;
  bool is_paired;

  SW_INLINE Coordinates(const Plane& points, int dim)
      : next(points.at(dim)), is_paired(kIsSingle<V> && points.col != sizeof(float)) {}

  SW_INLINE V take() {
    Vec x = load(next);
    if (is_paired) x = low_words(x, load(next += sizeof x));
    next += sizeof x;
    return as<V>(x);
  }
};

/// Whether no window touches the image, as in most of a frame that a crop is pasted into. Points that are not finite
/// do not count, since they may give NaN.
template <class V>
SW_INLINE bool are_all_outside(const GridSampler& sampler, Tile<V> tile, const Plane& points) {
  const auto limit = [&](int dim) {
    const int size = sampler.axes[dim].size;
    // The margin is far above what rounding moves a point by.
    return splat<V>(1.001 * (size + sampler.taps) / (sampler.aligns_corners ? size - 1 : size));
  };
  const int last = sampler.dims - 1;
  const V limits[] = {limit(0), limit(1), limit(last)};
  Coordinates<V> coordinates[] = {{points, 0}, {points, 1}, {points, last}};
  for (const Group<V>* group = tile.begin; group != tile.end; ++group) {
    Bits<V> is_outside{};
    V total{};
    SW_UNROLL for (int d = 0; d < kMostGridDims; ++d) {
      const V distance = abs(coordinates[d].take());
      is_outside |= distance > limits[d];
      total += distance;
    }
    if (!all(is_outside & (total < number<V, 0x1p64>()))) return false;
  }
  return true;
}

/// Adds one axis to the offsets and weights. With `marks_unused`, a pixel that does not count gets the weight NaN.
template <class V>
[[gnu::noinline]] void locate(const GridSampler& sampler, int dim, Tile<V> tile, const Plane& points,
                              bool marks_unused) {
  const auto [size, step] = sampler.axes[dim];
  const int count = sampler.taps;
  const bool is_volume = sampler.dims == kMostGridDims;
  const V one = number<V, 1.0>();
  const V unused = splat<V>(marks_unused ? __builtin_nan("") : 0);
  const Axis<V> axis(sampler, size);
  const auto steps = splat<Lanes<Step>>(step);
  const auto last_starts = splat<Lanes<Step>>(std::max(size - count, 0));
  Coordinates<V> coordinates(points, dim);
  for (Group<V>* group = tile.begin; group != tile.end; ++group) {
    V x = (coordinates.take() + one) * axis.scale + axis.mirror;
    if (count < kMostTaps && axis.padding != GridPadding::Zeros) x = axis.padded(axis.without_nan(x, is_volume));
    V* const weights = group->weights + dim * count;
    const V whole = count == 1 ? round(x) : floor(x);
    const V first = count == kMostTaps ? whole - one : whole;
    V start = axis.inside(first);
    set_weights(weights, count, x - whole, one);
    if (size < count || any(start != first)) {
      if (count > 1 && !is_volume) group->initial += x - x;  // NOLINT(misc-redundant-expression)
      start = Axis(axis).fold(weights, count, first, unused);
    }
    const Vec starts =
        kIsSingle<V> ? wasm_i32x4_trunc_sat_f32x4(as<Vec>(start)) : wasm_i32x4_trunc_sat_f64x2_zero(as<Vec>(start));
    // Past 2^24 pixels, float32 may round the last start up.
    group->offsets += __builtin_elementwise_min(as<Lanes<Step>>(starts), last_starts) * steps;
  }
}

/// Adding this to a smaller whole number leaves it in the low bits.
constexpr int kWholeFloats = 1 << 23;

/// The same for the nearest pixel, or for linear weights without marks, on a side below kWholeFloats. It makes no call,
/// so its constants stay in registers.
[[gnu::noinline]] void locate_quickly(const GridSampler& sampler, int dim, Tile<F32> tile, const Plane& points) {
  const int count = sampler.taps;
  const bool is_volume = sampler.dims == kMostGridDims;
  const F32 one = number<F32, 1.0>();
  const F32 bias = number<F32, double{kWholeFloats}>();
  const Axis<F32> axis(sampler, sampler.axes[dim].size);
  const auto steps = splat<Lanes<Step>>(sampler.axes[dim].step);
  Coordinates<F32> coordinates(points, dim);
  for (Group<F32>* group = tile.begin; group != tile.end; ++group) {
    const F32 from_edge = coordinates.take() + one;
    F32 x = from_edge * axis.scale + axis.mirror;
    // In 2-D, PyTorch rounds only once here, which decides the nearest pixel of a point halfway between two.
    if (count == 1 && !is_volume && any(x - floor(x) == number<F32, 0.5>()))
      x = in_float64([&](F64 wide) { return wide * widen_low(axis.scale) + widen_low(axis.mirror); }, from_edge);
    if (axis.padding != GridPadding::Zeros) x = axis.padded(axis.without_nan(x, is_volume));
    F32* const weights = group->weights + dim * count;
    F32 start;
    if (count == 1) {
      start = axis.inside(round(x));
      weights[0] = nan_where(start != round(x), one);
    } else {
      // Linear weights are two triangles, which need no folding. An infinite coordinate makes one of them NaN.
      start = axis.inside(floor(x));
      const F32 distance = x - start;
      weights[0] =
          at_least(one - at_least(distance, start - x), axis.zero) + (x - x);  // NOLINT(misc-redundant-expression)
      weights[1] = at_least(at_most(distance, one + one - distance), axis.zero);
    }
    group->offsets += (bits(start + bias) - bits(bias)) * steps;
  }
}

/// Makes `taps` every pairing of them with those along another axis, with the weights from `first` on.
template <class V>
[[gnu::noinline]] void combine(Taps& taps, const Taps& axis, int first, Tile<V> tile) {
  const Taps inner = taps;
  taps.first = first;
  taps.count = 0;
  for (int j = 0; j < axis.count; ++j) {
    for (int i = 0; i < inner.count; ++i) {
      const int slots[] = {first + taps.count, inner.first + i, axis.first + j};
      taps.distances[taps.count++] = inner.distances[i] + axis.distances[j];
      for (Group<V>* group = tile.begin; group != tile.end; ++group)
        group->weights[slots[0]] = group->weights[slots[1]] * group->weights[slots[2]];
    }
  }
}

/// The channels that are sampled together.
struct Channels {
  Plane dst;
  const char* image;
  size_t count;
  Step step;
};

/// For any layout, with a load for each lane.
template <class V>
[[gnu::noinline]] void sum_lanes(Channels channels, Tile<V> tile, const Taps& taps) {
  const int first = taps.first;
  const int count = taps.count;
  for (size_t c = 0; c < channels.count; ++c) {
    const char* const plane = channels.image + times(c, channels.step);
    char* const row = channels.dst.at(c);
    size_t at = 0;
    for (const Group<V>* group = tile.begin; group != tile.end; ++group, at += sizeof(V)) {
      V sum = group->initial;
      int i = 0;
      do {
        const char* const tap = plane + taps.distances[i];
        V values{};
        SW_UNROLL for (size_t lane = 0; lane < sizeof(V) / sizeof(LaneOf<V>); ++lane) {
          values[lane] = read<LaneOf<V>>(tap + reinterpret_cast<const Step*>(&group->offsets)[lane]);
        }
        const V weight = group->weights[first + i];
        sum += zero_unless(~is_nan(weight), values * weight);
      } while (++i < count);
      tile.put(row, at, sum);
    }
  }
}

/// For linear sampling of contiguous rows: one load has both pixels of a row. Returns the sum of all samples.
[[gnu::noinline]] F32 sum_pairs(Channels channels, Tile<F32> tile, const Taps& rows) {
  const int first = rows.first;
  const bool is_volume = rows.count > 2;
  const Step down = rows.distances[1];
  const Step deeper = rows.distances[2];
  F32 total{};
  size_t at = 0;
  for (const Group<F32>* group = tile.begin; group != tile.end; ++group, at += sizeof(F32)) {
    const auto offsets = read<std::array<Step, 4>>(&group->offsets);
    const F32 left = group->weights[0];
    const F32 right = group->weights[1];
    const auto along_row = [&](const char* tap) SW_INLINE_LAMBDA {
      const Vec a = opaque(wasm_v128_load64_lane(tap + offsets[1], wasm_v128_load64_zero(tap + offsets[0]), 1));
      const Vec b = opaque(wasm_v128_load64_lane(tap + offsets[3], wasm_v128_load64_zero(tap + offsets[2]), 1));
      return as<F32>(low_words(a, b)) * left + as<F32>(high_words(a, b)) * right;
    };
    const auto in_plane = [&](const char* tap, int i) SW_INLINE_LAMBDA {
      return along_row(tap) * group->weights[first + i] +
             along_row(advanced(tap, down)) * group->weights[first + i + 1];
    };
    const char* plane = channels.image;
    char* row = channels.dst.data;
    for (size_t left_over = channels.count; left_over > 0;
         --left_over, plane += channels.step, row += channels.dst.row) {
      F32 sum = in_plane(plane, 0) + F32{};
      if (is_volume) sum += in_plane(plane + deeper, 2);
      total += sum;
      tile.put(row, at, sum);
    }
  }
  return total;
}

/// One load has the four pixels of a cubic row or, with `across_channels`, four channels of a pixel.
[[gnu::noinline]] F32 sum_quads(Channels channels, Tile<F32> tile, const Taps& taps, bool across_channels) {
  const int first = taps.first;
  const Step* const last = taps.distances + taps.count;
  F32 total{};
  for (size_t c = 0; c < (across_channels ? 1 : channels.count); ++c) {
    const char* const plane = channels.image + times(c, channels.step);
    size_t at = 0;
    for (const Group<F32>* group = tile.begin; group != tile.end; ++group, at += sizeof(F32)) {
      const auto offsets = read<std::array<Step, 4>>(&group->offsets);
      const auto* weights = reinterpret_cast<const float*>(group->weights + first);
      F32 sums[4] = {};
      const Step* distance = taps.distances;
      do {
        SW_UNROLL for (int i = 0; i < 4; ++i) {
          const char* const tap = advanced(plane, distance[i]);
          SW_UNROLL for (int p = 0; p < 4; ++p) sums[p] += read<F32>(tap + offsets[p]) * weights[4 * i + p];
        }
        weights = advanced(weights, 16);
      } while ((distance = advanced(distance, 4)) != last);
      Vec halves[4];
      SW_UNROLL for (int p = 0; p < 4; p += 2) {
        halves[p / 2] = opaque(zip_low<4>(as<Vec>(sums[p]), as<Vec>(sums[p + 1])));
        halves[p / 2 + 2] = opaque(zip_high<4>(as<Vec>(sums[p]), as<Vec>(sums[p + 1])));
      }
      F32 sum = as<F32>(zip_low<8>(halves[0], halves[1]));
      F32 second = as<F32>(zip_high<8>(halves[0], halves[1]));
      F32 third = as<F32>(zip_low<8>(halves[2], halves[3]));
      const F32 fourth = as<F32>(zip_high<8>(halves[2], halves[3]));
      if (!across_channels) {
        const F32* const along = group->weights;
        sum = sum * along[0] + second * along[1] + third * along[2] + fourth * along[3];
      }
      char* row = channels.dst.at(c);
      for (size_t left = across_channels ? channels.count : 1; left > 0; --left, row += channels.dst.row) {
        sum += group->initial;
        total += sum;
        tile.put(row, at, sum);
        sum = std::exchange(second, std::exchange(third, fourth));
      }
    }
  }
  return total;
}

/// Writes the nearest pixels, which are those with the weight 1.
[[gnu::noinline]] void pick_nearest(Channels channels, Tile<F32> tile, int dims) {
  size_t at = 0;
  for (const Group<F32>* group = tile.begin; group != tile.end; ++group, at += sizeof(F32)) {
    const auto offsets = read<std::array<Step, 4>>(&group->offsets);
    const auto is_inside = group->weights[0] == group->weights[1] * group->weights[dims - 1];
    const char* plane = channels.image;
    char* row = channels.dst.data;
    for (size_t left = channels.count; left > 0; --left, plane += channels.step, row += channels.dst.row) {
      F32 values{};
      SW_UNROLL for (int p = 0; p < 4; ++p) values[p] = read<float>(plane + offsets[p]);
      tile.put(row, at, zero_unless(is_inside, values));
    }
  }
}

/// Returns false if it used vector loads and got a NaN.
template <class V>
[[gnu::noinline]] bool sample(const GridSampler& sampler, const Plane& dst, const char* image, const Plane& points,
                              size_t count, bool by_lanes) {
  constexpr size_t kLanes = sizeof(V) / sizeof(LaneOf<V>);
  Group<V> groups[kMostGridPoints / kLanes];
  const Tile<V> tile{groups, groups + (count + kLanes - 1) / kLanes, count * sizeof(LaneOf<V>)};
  if (sampler.padding == GridPadding::Zeros && are_all_outside(sampler, tile, points)) {
    for (size_t c = 0; c < sampler.channels; ++c) {
      for (size_t at = 0; at < tile.bytes; at += sizeof(V)) tile.put(dst.at(c), at, V{});
    }
    return true;
  }
  const bool along_rows = sampler.axes[0].step == sizeof(float);
  by_lanes |= !kIsSingle<V> || sampler.taps == 1 || !(along_rows || sampler.channel_step == sizeof(float));
  for (int d = 0; d < sampler.dims; ++d) by_lanes |= sampler.axes[d].size < sampler.taps;

  Taps axes[kMostGridDims];
  for (Group<V>* group = tile.begin; group != tile.end; ++group) {
    group->offsets = Lanes<Step>{};
    group->initial = splat<V>(sampler.taps == 1 ? -0.0 : 0.0);
  }
  for (int d = 0; d < sampler.dims; ++d) {
    const auto [size, step] = sampler.axes[d];
    axes[d].first = d * sampler.taps;
    axes[d].count = std::min(sampler.taps, size);
    for (int i = 0; i < axes[d].count; ++i) axes[d].distances[i] = times(i, step);
    if constexpr (kIsSingle<V>) {
      if (size < kWholeFloats && sampler.taps == (by_lanes ? 1 : 2)) {
        locate_quickly(sampler, d, tile, points);
        continue;
      }
    }
    locate(sampler, d, tile, points, by_lanes);
  }
  const bool picks = kIsSingle<V> && sampler.taps == 1;
  const int first_dim = !by_lanes && along_rows ? 1 : 0;
  Taps& taps = axes[first_dim];
  for (int d = first_dim + 1, slot = sampler.dims * sampler.taps; d < sampler.dims && !picks; ++d, slot += taps.count)
    combine(taps, axes[d], slot, tile);

  V total{};
  for (size_t c = 0; c < sampler.channels; c += 4) {
    const Channels channels{dst.from(c), image + times(c, sampler.channel_step),
                            std::min<size_t>(sampler.channels - c, 4), sampler.channel_step};
    if (by_lanes && !picks) {
      sum_lanes(channels, tile, taps);
    } else if constexpr (kIsSingle<V>) {
      if (picks)
        pick_nearest(channels, tile, sampler.dims);
      else
        total += along_rows && sampler.taps == 2 ? sum_pairs(channels, tile, taps)
                                                 : sum_quads(channels, tile, taps, !along_rows);
    }
  }
  return !any(is_nan(total));
}

}  // namespace

void sample_points(const GridSampler& sampler, const Plane& dst, const char* image, const Plane& points, size_t count) {
  const auto run = sampler.dtype == DType::Float64 ? sample<F64> : sample<F32>;
  if (!run(sampler, dst, image, points, count, false)) run(sampler, dst, image, points, count, true);
}

}  // namespace sw
