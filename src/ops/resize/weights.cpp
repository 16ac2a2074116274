#include "ops/resize/weights.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/memory.h"

namespace sw::ops {
namespace {

using enum FilterKind;

double rounded(const Resizing& resizing, double value) {
  return resizing.is_single ? static_cast<float>(value) : value;
}

/// How far apart neighbouring outputs are, in input positions.
double spacing_of(const Resizing& r) {
  if (r.library == Library::Pillow) return static_cast<double>(r.length) / r.outputs;
  if (r.align_corners) return r.outputs > 1 ? rounded(r, (r.inputs - 1.0) / (r.outputs - 1)) : 0;
  return rounded(r, r.factor > 0 ? 1 / r.factor : static_cast<double>(r.inputs) / r.outputs);
}

[[gnu::always_inline]] inline double position_of(const Resizing& r, double spacing, double output) {
  return rounded(r, r.align_corners ? spacing * output : spacing * (output + 0.5) - 0.5);
}

[[gnu::always_inline]] inline uint32_t clamped(double position, uint32_t last) {
  return std::clamp<int64_t>(__builtin_wasm_trunc_saturate_s_i64_f64(position), 0, last);
}

/// sin(pi x), by its Taylor series around the nearest integer. The error is that of rounding, below 1e-15.
double sin_pi(double x) {
  constexpr double kRatios[] = {1. / 506, 1. / 420, 1. / 342, 1. / 272, 1. / 210, 1. / 156,
                                1. / 110, 1. / 72,  1. / 42,  1. / 20,  1. / 6};
  const double whole = std::rint(x);
  const double angle = (x - whole) * std::numbers::pi;
  double series = 1;
  for (const double ratio : kRatios) series = 1 - angle * angle * ratio * series;
  return (static_cast<int>(whole) % 2 == 0 ? angle : -angle) * series;
}

double sinc(double x) { return x == 0 ? 1 : sin_pi(x) / (x * std::numbers::pi); }

double radius_of(FilterKind kind) {
  switch (kind) {
    case Box: return 0.5;
    case Cubic: return 2;
    case Lanczos: return 3;
    case Lanczos4: return 4;
    default: return 1;
  }
}

[[gnu::always_inline]] inline double weight_at(FilterKind kind, bool antialias, double distance) {
  if (kind == Box) return distance > -0.5 && distance <= 0.5 ? 1 : 0;
  const double x = std::abs(distance);
  const double radius = radius_of(kind);
  if (x >= radius) return 0;
  if (kind == Linear) return 1 - x;
  if (kind == Hamming) return x == 0 ? 1 : sinc(x) * (0.54F + 0.46F * sin_pi(0.5 - x));
  if (kind != Cubic) return sinc(x) * sinc(x / radius);
  // Keys' cubic. With antialiasing PyTorch follows Pillow's choice of its parameter, and otherwise OpenCV's.
  const double a = antialias ? -0.5 : -0.75;
  return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : ((a * x - 5 * a) * x + 8 * a) * x - 4 * a;
}

Window area_window(const Resizing& r, uint32_t output, double* weights) {
  const uint32_t first = uint64_t{output} * r.inputs / r.outputs;
  const uint32_t count = ((output + uint64_t{1}) * r.inputs - 1) / r.outputs + 1 - first;
  std::fill_n(weights, count, 1.0 / count);
  return {first, count};
}

Window coverage_window(const Resizing& r, double spacing, double output, double* weights) {
  // OpenCV leaves out a pixel of which less is covered.
  constexpr double kSliver = 1e-3;
  const double begin = output * spacing;
  const double end = std::min<double>(begin + spacing, r.inputs);
  const uint32_t first = clamped(begin + kSliver, r.inputs - 1);
  const uint32_t count = std::max(clamped(end - kSliver, r.inputs - 1), first) + 1 - first;
  for (uint32_t i = 0; i < count; ++i)
    weights[i] = (std::min<double>(first + i + 1, end) - std::max<double>(first + i, begin)) / (end - begin);
  return {first, count};
}

Window linear_window(const Resizing& r, double spacing, double output, double* weights) {
  double position = std::max(position_of(r, spacing, output), 0.0);
  if (r.kind == LinearExact) position = std::rint(position * 256) / 256;
  double whole = std::floor(position);
  if (r.kind == GrowingCoverage) {
    whole = std::floor(output * spacing);
    position = std::max(static_cast<float>(output + 1 - (whole + 1) * r.factor), 0.0F);
  }
  const uint32_t first = clamped(whole, r.inputs - 1);
  const bool is_last = first == r.inputs - 1;
  weights[1] = is_last ? 0 : position - std::floor(position);
  weights[0] = 1 - weights[1];
  return {first, is_last ? 1U : 2U};
}

/// The neighbours within the filter's radius. Those beyond an edge add their weight to the element at the edge.
Window neighbour_window(const Resizing& r, double spacing, double output, double* weights) {
  const uint32_t last = r.inputs - 1;
  const double position = position_of(r, spacing, output);
  const double below = std::min<double>(std::floor(position), last);
  const int radius = static_cast<int>(radius_of(r.kind));
  double neighbours[8];
  neighbour_weights(r.kind, std::min(position - below, 1.0), neighbours);
  const uint32_t first = clamped(below + 1 - radius, last);
  uint32_t index = 0;
  for (int tap = 0; tap < 2 * radius; ++tap) {
    index = clamped(below + 1 - radius + tap, last) - first;
    weights[index] += neighbours[tap];
  }
  return {first, index + 1};
}

/// The filter stretched over all the inputs that an output covers, cut at the edges and scaled to a sum of 1.
Window stretched_window(const Resizing& r, double spacing, double output, uint32_t longest, double* weights) {
  const double stretch = std::max(spacing, 1.0);
  const double reach = rounded(r, radius_of(r.kind) * stretch);
  const double shrink = rounded(r, 1 / stretch);
  const double centre = rounded(r, r.start + spacing * (output + 0.5));
  const uint32_t first = clamped(rounded(r, centre - reach) + 0.5, r.inputs - 1);
  const uint32_t count = std::clamp(clamped(rounded(r, centre + reach) + 0.5, r.inputs) - first, 1U, longest);
  double total = 0;
  for (uint32_t i = 0; i < count; ++i)
    total += weights[i] = weight_at(r.kind, true, (i + first - centre + 0.5) * shrink);
  for (uint32_t i = 0; i < count && total != 0; ++i) weights[i] /= total;
  return {first, count};
}

/// The most bits of fraction with which the largest weight fits an int16.
int fraction_bits(std::span<const double> weights) {
  const double largest = *std::ranges::max_element(weights);
  int bits = 0;
  while (bits < 22 && 0.5 + largest * (2 << bits) < 1 << 15) ++bits;
  return bits;
}

}  // namespace

bool is_identity(const Resizing& r, DType dtype) {
  if (r.inputs != r.outputs) return false;
  if (r.library == Library::Pillow) return r.start == 0 && r.length == static_cast<float>(r.inputs);
  if (r.library == Library::OpenCV) return r.factor == 1;
  return r.kind != Cubic || r.antialias || dtype == DType::UInt8 || !(r.factor > 1);
}

void nearest_offsets(const Resizing& r, Step step, Step* offsets) {
  const double spacing = spacing_of(r);
  const bool is_torch = r.library == Library::PyTorch;
  // Pillow adds the spacing up, and OpenCV follows it. The rounding decides a position between two pixels.
  double sum = r.start + spacing / 2;
  double output = 0;
  for (uint32_t i = 0; i < r.outputs; ++i, ++output, sum += spacing) {
    const double position =
        r.kind == Nearest ? spacing * output : (is_torch ? position_of(r, spacing, output) + 0.5 : sum);
    offsets[i] = times(clamped(is_torch ? static_cast<float>(position) : position, r.inputs - 1), step);
  }
}

void neighbour_weights(FilterKind kind, double fraction, double* weights) {
  const int radius = static_cast<int>(radius_of(kind));
  double total = 0;
  for (int tap = 0; tap < 2 * radius; ++tap)
    total += weights[tap] = weight_at(kind, false, tap + 1 - radius - fraction);
  for (int tap = 0; tap < 2 * radius && kind != Cubic; ++tap) weights[tap] /= total;
}

uint32_t longest_window(const Resizing& r) {
  const double spacing = spacing_of(r);
  double length = 2 * radius_of(r.kind);
  if (r.kind == Area || r.kind == Coverage) length = std::ceil(spacing) + 2;
  if (r.antialias) length = 2 * std::ceil(radius_of(r.kind) * std::max(spacing, 1.0)) + 1;
  return clamped(length, r.inputs);
}

Filter make_filter(const Resizing& r, DType dtype, int shift) {
  const double spacing = spacing_of(r);
  const uint32_t longest = longest_window(r);
  const uint64_t pitch = (uint64_t{longest} + 1) / 2 * 2;
  const auto windows = temporary<Window>(r.outputs);
  const auto weights = temporary<double>(pitch * r.outputs);
  std::ranges::fill(weights, 0);
  double output = 0;
  uint32_t most = 1;
  for (uint32_t i = 0; i < r.outputs; ++i, ++output) {
    double* own = &weights[i * pitch];
    if (r.kind == Area) {
      windows[i] = area_window(r, i, own);
    } else if (r.kind == Coverage) {
      windows[i] = coverage_window(r, spacing, output, own);
    } else if (r.antialias) {
      windows[i] = stretched_window(r, spacing, output, longest, own);
    } else if (r.kind >= Cubic) {
      windows[i] = neighbour_window(r, spacing, output, own);
    } else {
      windows[i] = linear_window(r, spacing, output, own);
      // A position with no weight need not be read, unless it could hold a NaN.
      if (dtype == DType::UInt8 && own[1] == 0) windows[i].count = 1;
    }
    most = std::max(most, windows[i].count);
  }

  if (dtype == DType::UInt8 && shift == 0) shift = fraction_bits(weights);
  narrow_weights(weights.data(), weights.size(), dtype, shift);
  const size_t width = std::max(width_of(dtype), sizeof(int32_t));
  return {windows.data(), reinterpret_cast<char*>(weights.data()), static_cast<size_t>(pitch * width), shift,
          dtype == DType::UInt8 ? most : longest};
}

}  // namespace sw::ops
