#include "ops/filter/smoothing.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/filter/canny.h"
#include "engine/filter/fold.h"
#include "engine/filter/median.h"
#include "engine/filter/separable.h"
#include "kernels/filter/median.h"
#include "ops/filter/window.h"

namespace sw::ops {
namespace {

/// Without a sigma, OpenCV takes the sizes up to 9 from a table, here in 256ths and up to the middle tap.
constexpr uint16_t kSmallGaussians[][5] = {{256}, {64, 128}, {16, 64, 96}, {8, 28, 56, 72}, {4, 13, 30, 51, 60}};

/// The weights from the first tap that has any to the middle one.
std::span<const double> gaussian_kernel(int64_t size, double sigma, bool is_bytes) {
  if (size == 0 && sigma > 0) size = static_cast<int64_t>(std::rint(std::min(sigma, 1e9) * (is_bytes ? 6 : 8) + 1)) | 1;
  if (size % 2 == 0) fail(Error::Argument, "ksize must be odd, or 0 with a positive sigma, but has {}", size);
  check_kernel_size(size, size);
  const size_t radius = size / 2;
  const bool is_listed = sigma <= 0 && radius < std::size(kSmallGaussians);
  if (sigma <= 0) sigma = 0.15 * size + 0.35;
  auto weights = temporary<double>(radius + 1);
  double total = 0;
  for (size_t i = 0; i <= radius; ++i) {
    const double distance = (radius - i) / sigma;
    weights[i] = is_listed ? kSmallGaussians[radius][i] : std::exp(-0.5 * distance * distance);
    total += i < radius ? 2 * weights[i] : weights[i];
  }
  for (double& weight : weights) weight /= total;
  if (!is_bytes) return weights;
  // Bytes get OpenCV's 256ths, where each weight hands its rounding error to the next.
  double error = 0;
  weights[radius] = 1;
  for (double& weight : weights.first(radius)) {
    const double exact = 256 * weight + error;
    error = exact - std::rint(exact);
    weight = std::rint(exact) / 256;
    weights[radius] -= 2 * weight;
  }
  while (weights[0] == 0) weights = weights.subspan(1);
  return weights;
}

void check_finite(double a, double b, const char* names) {
  if (!std::isfinite(a) || !std::isfinite(b)) fail(Error::Argument, "{} must be finite, not {} and {}", names, a, b);
}

}  // namespace

Tensor cv_copy_make_border(const Tensor& src, int64_t top, int64_t bottom, int64_t left, int64_t right,
                           const Value& border_type, const Value& value) {
  const Tensor picture = as_picture(src);
  const Dims margins{top, bottom, left, right};
  if (std::ranges::min(margins) < 0 || std::ranges::max(margins) > INT32_MAX) {
    fail(Error::Argument, "top, bottom, left and right must be from 0 to {}, not {}", INT32_MAX, margins);
  }
  border_type.to_int();
  const Border border = to_border(border_type, Border::Constant);
  const Tensor color = to_color(value, picture);
  const Tensor result =
      new_tensor({picture.sizes[0] + top + bottom, picture.sizes[1] + left + right, picture.sizes[2]}, picture.dtype);
  const Reach reach{static_cast<size_t>(left), static_cast<size_t>(right), static_cast<size_t>(top),
                    static_cast<size_t>(bottom)};
  const BorderedRows source(with_dense_rows(picture), reach, border, color, color);
  source.run(result, 0, picture.width(), 0, [&](const FilterRow& row) {
    char* line = row.out + reach.left * source.pixel;
    copy_line(line, source.rows(row.y).at(0, 0), source.bytes);
    source.extend(line);
  });
  return picture_result(result);
}

Tensor cv_gaussian_blur(const Tensor& src, const Value& ksize, double sigma_x, std::optional<double> sigma_y,
                        const Value& border_type) {
  const Tensor picture = as_picture(src);
  const Size size = to_size(ksize, 0);
  check_finite(sigma_x, sigma_y.value_or(0), "sigmaX and sigmaY");
  const bool is_bytes = picture.dtype == DType::UInt8;
  const auto across = gaussian_kernel(size.width, sigma_x, is_bytes);
  const auto down = gaussian_kernel(size.height, sigma_y > 0 ? *sigma_y : sigma_x, is_bytes);
  const Border border = to_border(border_type, Border::Reflect101);
  const Tensor result = new_tensor(picture.sizes, picture.dtype);
  filter_separable(result, with_dense_rows(picture), across, down, border);
  return picture_result(result);
}

Tensor cv_blur(const Tensor& src, const Value& ksize, const Value& anchor, const Value& border_type) {
  const Tensor picture = as_picture(src);
  const Reach reach = to_reach(to_size(ksize), anchor);
  const Border border = to_border(border_type, Border::Reflect101);
  const size_t area = reach.width() * reach.height();
  if (area > kLargestBox) fail(Error::Argument, "ksize must cover at most {} pixels, not {}", kLargestBox, area);
  if (area == 1) return picture_result(copy_of(picture, picture.dtype));
  const bool is_bytes = picture.dtype == DType::UInt8;
  const Tensor result = new_tensor(picture.sizes, picture.dtype);
  const BorderedRows source(with_dense_rows(picture), reach, border, scalar_tensor(0, picture.dtype),
                            scalar_tensor(0, is_bytes ? DType::Int16 : DType::Float32));
  if (is_bytes) {
    average_bytes(result, source);
  } else {
    fold_rectangle(result, source, Fold::SumFloats);
  }
  return picture_result(result);
}

Tensor cv_median_blur(const Tensor& src, int64_t ksize) {
  const Tensor picture = as_picture(src);
  const int largest = picture.dtype == DType::UInt8 ? kLargestMedian : 5;
  if (ksize % 2 != 1 || ksize > largest) {
    fail(Error::Argument, "ksize must be odd, and for {} from 1 to {}, not {}", picture.dtype, largest, ksize);
  }
  if (ksize == 1) return picture_result(copy_of(picture, picture.dtype));
  const Tensor result = new_tensor(picture.sizes, picture.dtype);
  filter_median(result, with_dense_rows(picture), ksize);
  return picture_result(result);
}

Tensor cv_canny(const Tensor& image, double threshold1, double threshold2, std::optional<int64_t> aperture_size,
                std::optional<bool> l2gradient) {
  Tensor planes = as_picture(image);
  if (image.dtype != DType::UInt8) fail(Error::DType, "image must be uint8, not {}; convert with .byte()", image.dtype);
  const int64_t aperture = aperture_size.value_or(3);
  if (aperture != 3 && aperture != 5 && aperture != 7) {
    fail(Error::Argument, "apertureSize must be 3, 5 or 7, not {}", aperture);
  }
  check_finite(threshold1, threshold2, "the thresholds");
  const bool is_l2 = l2gradient.value_or(false);
  // A peak's magnitude is at least 1, so all thresholds below that are alike.
  const auto limit = [&](double threshold) {
    threshold = std::clamp(aperture == 7 ? threshold / 16 : threshold, 0.0, double{INT16_MAX});
    return static_cast<int32_t>(is_l2 ? threshold * threshold : threshold);
  };
  const auto [low, high] = std::minmax({limit(threshold1), limit(threshold2)});
  const Tensor result = new_tensor(planes.sizes.range(0, 2), DType::UInt8);
  std::swap(planes.sizes[1], planes.sizes[2]);
  std::swap(planes.strides[1], planes.strides[2]);
  if (planes.strides[2] != 1) planes = copy_of(planes, planes.dtype);
  find_edges(result, planes, static_cast<int>(aperture), is_l2, low, high);
  return result;
}

}  // namespace sw::ops
