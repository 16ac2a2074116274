// The windows are copied side by side into a small picture, with their borders filled in. The kernels for the inside
// then sample that.
#include "kernels/warp/edges.h"

#include <algorithm>
#include <cmath>

#include "kernels/copy/bytes.h"

namespace sw {
namespace {

constexpr size_t kPatchPoints = 64;
/// Each pixel is stored as a whole vector, which may cover so many.
constexpr size_t kSpill = sizeof(Vec);
constexpr size_t kPatchBytes = (kPatchPoints * kMostSampledTaps + kSpill) * sizeof(Vec) * kMostSampledTaps;

SW_INLINE void put_pixel(char* dst, const char* src, size_t bytes) {
  if (bytes == 1) return ExactMove<uint8_t>::move(dst, src, bytes);
  if (bytes <= 4) return PairMove<uint16_t>::move(dst, src, bytes);
  PairMove<uint64_t>::move(dst, src, bytes);
}

/// The share of a linear window that lies on a side of `size` pixels.
float coverage(float position, int size) {
  return std::clamp(std::min(position + 1, static_cast<float>(size) - position), 0.0F, 1.0F);
}

class Patch {
 public:
  Patch(char* dst, const Plane& picture, const Sampler& sampler, const Surroundings& around)
      : dst_(dst),
        picture_(picture),
        sampler_(sampler),
        around_(around),
        patch_(dense_plane(pixels_, kPatchPoints * sampler.taps + kSpill, sampler.pixel_bytes())) {}

  void add(size_t point, float x, float y) {
    const int taps = sampler_.taps;
    int cols[kMostSampledTaps];
    int rows[kMostSampledTaps];
    windows_.fractions.x[count_] = place(cols, x, around_.width);
    windows_.fractions.y[count_] = place(rows, y, around_.height);
    windows_.offsets[count_] = times(count_ * taps, patch_.col);
    // OpenCV's linear weights of a point that is not finite are NaN, which makes a byte 0.
    const bool is_finite = std::isfinite(x) && std::isfinite(y);
    const bool is_scaled = taps == 2 && (around_.fades || !is_finite);
    const float share = !is_finite ? NAN : (is_scaled ? coverage(x, around_.width) * coverage(y, around_.height) : 1);
    for (int j = 0; j < taps; ++j) {
      char* target = patch_.at(j, count_ * taps);
      for (int i = 0; i < taps; ++i, target += patch_.col) {
        const bool is_constant = (rows[j] | cols[i]) < 0;
        store(target, load(is_constant ? around_.color : picture_.at(rows[j], cols[i])));
        if (is_scaled && !is_constant) scale(target, share);
      }
    }
    points_[count_] = point;
    if (++count_ == kPatchPoints) flush();
  }

  void flush() {
    alignas(16) char samples[(kPatchPoints + 1) * sizeof(Vec)];
    for (size_t i = count_; i % 4 != 0; ++i) windows_.offsets[i] = 0;
    sample_windows(samples, patch_, sampler_, windows_, 0, count_);
    const size_t bytes = patch_.col;
    for (size_t i = 0; i < count_; ++i) put_pixel(dst_ + points_[i] * bytes, samples + i * bytes, bytes);
    count_ = 0;
  }

 private:
  /// Finds the pixels of a window along one axis, and returns the point's fraction.
  SW_INLINE float place(int* pixels, float position, int size) const {
    constexpr float kFar = 1 << 30;
    const float bounded = position > -kFar ? std::min(position, kFar) : -kFar;
    const float whole = sampler_.taps == 1 ? std::rint(bounded) : std::floor(bounded);
    const int first = static_cast<int>(whole) - (sampler_.taps - 1) / 2;
    for (int i = 0; i < sampler_.taps; ++i) pixels[i] = static_cast<int>(border_index(first + i, size, around_.border));
    return bounded - whole;
  }

  void scale(char* pixel, float share) const {
    if (sampler_.dtype != DType::UInt8) return store(pixel, wasm_f32x4_mul(load(pixel), wasm_f32x4_splat(share)));
    auto* const levels = reinterpret_cast<uint8_t*>(pixel);
    for (size_t c = 0; c < sampler_.channels; ++c)
      levels[c] = share > 0 ? static_cast<uint8_t>(std::rint(static_cast<float>(levels[c]) * share)) : 0;
  }

  char* dst_;
  Plane picture_;
  Sampler sampler_;
  Surroundings around_;
  size_t count_ = 0;
  uint16_t points_[kPatchPoints];
  SampleWindows windows_;
  alignas(16) char pixels_[kPatchBytes];
  Plane patch_;
};

}  // namespace

void sample_edges(char* dst, const Plane& picture, const Sampler& sampler, const Surroundings& around,
                  const Points& points, const Placement* placements, size_t count) {
  const size_t bytes = sampler.pixel_bytes();
  const bool is_constant = around.border == Border::Constant;
  alignas(16) char colors[2 * sizeof(Vec)];
  for (size_t at = 0; at < sizeof(Vec); at += bytes) store(colors + at, load(around.color));
  Patch patch(dst, picture, sampler, around);
  for (size_t first = 0; first < count; first += 4) {
    const Placement placement = placements[first / 4];
    if (placement == kAllInside) continue;
    if (placement == 0 && is_constant) {
      // A run of such points is filled by whole vectors, which each hold a multiple of the pixel.
      char* target = dst + first * bytes;
      while (first + 4 < count && placements[first / 4 + 1] == 0) first += 4;
      char* const end = dst + (first + 4) * bytes;
      const Vec pattern = load(colors);
      const size_t stride = bytes % 3 == 0 ? 12 : sizeof(Vec);
      for (; target + sizeof(Vec) <= end; target += stride) store(target, pattern);
      for (size_t at = 0; target + at < end; at += 4) write(target + at, read<uint32_t>(colors + at));
      continue;
    }
    for (size_t p = 0, i = first; p < 4 && i < count; ++p, ++i) {
      if ((placement >> p & 1) != 0) continue;
      if (is_constant && (placement >> (4 + p) & 1) == 0) {
        put_pixel(dst + i * bytes, colors, bytes);
      } else {
        patch.add(i, points.x[i], points.y[i]);
      }
    }
  }
  patch.flush();
}

}  // namespace sw
