#include "ops/color/threshold.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "engine/color/convert.h"
#include "kernels/color/levels.h"
#include "ops/common/picture.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

enum Type : uint8_t { kBinary, kBinaryInverted, kTruncate, kToZero, kToZeroInverted, kOtsu = 8, kTriangle = 16 };

/// The level that parts the pixels into the two classes with the largest variance between them.
int otsu_level(const Histogram& counts, double total) {
  double mean = 0;
  for (int level = 0; level < kLevels; ++level) mean += static_cast<double>(level) * counts[level];
  mean *= 1 / total;
  // Rounding decides among the levels in a gap, so the lower mean is updated in OpenCV's way.
  double lower_share = 0;
  double lower_mean = 0;
  double largest = 0;
  int best = 0;
  for (int level = 0; level < kLevels; ++level) {
    const double share = counts[level] * (1 / total);
    lower_mean *= lower_share;
    lower_share += share;
    const double upper_share = 1 - lower_share;
    if (std::min(lower_share, upper_share) < FLT_EPSILON) continue;
    lower_mean = (lower_mean + level * share) / lower_share;
    const double distance = lower_mean - (mean - lower_share * lower_mean) / upper_share;
    if (const double variance = lower_share * upper_share * distance * distance; variance > largest) {
      largest = variance;
      best = level;
    }
  }
  return best;
}

/// The level beside the one whose count lies furthest below the line from the peak to the end of the longer tail.
int triangle_level(const Histogram& counts) {
  int low = 0;
  int high = kLevels - 1;
  while (low + 1 < kLevels && counts[low] + counts[low + 1] == 0) ++low;
  while (high > 0 && counts[high] + counts[high - 1] == 0) --high;
  const int peak = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  const int direction = peak - low < high - peak ? -1 : 1;
  const int end = direction < 0 ? high : low;
  const int length = (peak - end) * direction;
  int best = end;
  int64_t furthest = 0;
  for (int i = 1; i <= length; ++i) {
    const int level = end + direction * i;
    const int64_t position = direction < 0 ? kLevels - 1 - level : level;
    if (const int64_t distance = position * counts[peak] - int64_t{length} * counts[level]; distance > furthest) {
      furthest = distance;
      best = level;
    }
  }
  return best - direction;
}

}  // namespace

Results cv_threshold(const Tensor& src, double thresh, double maxval, const Value& type) {
  const Tensor picture = with_dense_rows(as_picture(src));
  const int64_t method = type.to_int() & ~7;
  const int64_t kind = type.to_int() & 7;
  if (kind > kToZeroInverted || (method != 0 && method != kOtsu && method != kTriangle))
    type.fail_expected("one of the THRESH_ constants, with at most one of THRESH_OTSU and THRESH_TRIANGLE");
  if (std::isnan(thresh) || std::isnan(maxval)) fail(Error::Argument, "thresh and maxval must not be NaN");
  const bool is_bytes = src.dtype == DType::UInt8;
  if (method != 0) {
    if (!is_bytes) fail(Error::DType, "THRESH_OTSU and THRESH_TRIANGLE need uint8, not {}", src.dtype);
    if (picture.sizes[2] != 1) fail(Error::Shape, "THRESH_OTSU and THRESH_TRIANGLE need 1 channel, not {}", src.sizes);
    const Histogram counts = count_levels({picture.data(), 1, picture.step(0)}, picture.sizes[0], picture.sizes[1]);
    thresh = method == kOtsu ? otsu_level(counts, static_cast<double>(src.numel())) : triangle_level(counts);
  }
  if (is_bytes) thresh = std::floor(thresh) + 0;
  const auto element = [&](double x) {
    return static_cast<float>(is_bytes ? std::rint(std::clamp(x, 0.0, 255.0)) : x);
  };
  Conversion conversion{.kernel = threshold,
                        .to_channels = 1,
                        .rule = {static_cast<float>(thresh),
                                 kind == kBinaryInverted || kind == kToZeroInverted,
                                 {kind >= kToZero ? 0 : element(kind == kTruncate ? thresh : maxval)},
                                 {kind >= kToZero, kind == kTruncate}}};
  // No byte is above 255, which is the opposite of all being above -1.
  if (is_bytes && thresh >= kLevels - 1) {
    conversion.rule.limit = -1;
    conversion.rule.is_inverted = !conversion.rule.is_inverted;
  }
  const Tensor result = convert_pixels(reshape(picture, {{picture.sizes[0], -1, 1}}), conversion);
  return {unsqueeze(number_tensor(thresh), 0), picture_result(reshape(result, picture.sizes))};
}

}  // namespace sw::ops
