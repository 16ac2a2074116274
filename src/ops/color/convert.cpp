#include "ops/color/convert.h"

#include <algorithm>

#include "engine/color/convert.h"
#include "engine/copy/copy.h"
#include "ops/common/picture.h"
#include "ops/pointwise/comparison.h"
#include "ops/resize/pictures.h"

namespace sw::ops {
namespace {

enum class Space : uint8_t { Rgb, FromGray, ToGray, ToYCrCb, FromYCrCb, ToHsv, FromHsv, ToFullHsv, FromFullHsv };
using enum Space;

/// One of OpenCV's codes that convert each pixel alone.
struct Code {
  uint8_t code;
  Space space;
  uint8_t channels;
  bool is_bgr;
};

constexpr Code kCodes[] = {
    {0, Rgb, 4, false},       {1, Rgb, 3, false},        {2, Rgb, 4, true},          {3, Rgb, 3, true},
    {4, Rgb, 3, true},        {5, Rgb, 4, true},         {6, ToGray, 1, true},       {7, ToGray, 1, false},
    {8, FromGray, 3, false},  {9, FromGray, 4, false},   {10, ToGray, 1, true},      {11, ToGray, 1, false},
    {36, ToYCrCb, 3, true},   {37, ToYCrCb, 3, false},   {38, FromYCrCb, 3, true},   {39, FromYCrCb, 3, false},
    {40, ToHsv, 3, true},     {41, ToHsv, 3, false},     {54, FromHsv, 3, true},     {55, FromHsv, 3, false},
    {66, ToFullHsv, 3, true}, {67, ToFullHsv, 3, false}, {70, FromFullHsv, 3, true}, {71, FromFullHsv, 3, false}};

// The codes from YUV 4:2:0.
constexpr int kFirstPaired = 90;
constexpr int kFirstPlanar = 98;
constexpr int kYuvToGray = 106;

constexpr float kLuma[] = {0.299F, 0.587F, 0.114F};
/// The same as each library rounds them for bytes, in 65536ths.
constexpr float kOpenCvLuma[] = {19596, 38470, 7470};
constexpr float kPillowLuma[] = {19595, 38470, 7471};

Conversion to_gray(const float* weights, float scale) {
  return {.kernel = mix,
          .to_channels = 1,
          .matrix = {{weights[0] * scale, weights[1] * scale, weights[2] * scale}},
          .unit = 1};
}

/// `middle` is the chroma of grey.
Conversion to_y_cr_cb(float middle) {
  Conversion conversion = to_gray(kLuma, 1);
  for (size_t c = 0; c < 3; ++c) {
    conversion.matrix[1][c] = 0.713F * ((c == 0 ? 1.0F : 0) - kLuma[c]);
    conversion.matrix[2][c] = 0.564F * ((c == 2 ? 1.0F : 0) - kLuma[c]);
  }
  conversion.matrix[1][3] = conversion.matrix[2][3] = middle;
  return conversion;
}

Conversion from_y_cr_cb(float middle) {
  Conversion conversion{.kernel = mix, .matrix = {{1, 1.403F, 0}, {1, -0.714F, -0.344F}, {1, 0, 1.773F}}};
  for (float* row : conversion.matrix) row[3] = -(row[1] + row[2]) * middle;
  return conversion;
}

Conversion conversion_of(const Code& code, bool is_bytes) {
  const float middle = is_bytes ? 128 : 0.5;
  Conversion conversion{.kernel = reorder};
  if (code.space == ToGray) conversion = is_bytes ? to_gray(kOpenCvLuma, 0x1p-16) : to_gray(kLuma, 1);
  if (code.space == ToYCrCb) conversion = to_y_cr_cb(middle);
  if (code.space == FromYCrCb) conversion = from_y_cr_cb(middle);
  if (code.space >= ToHsv) {
    conversion.kernel = code.space == ToHsv || code.space == ToFullHsv ? to_hsv : from_hsv;
    conversion.unit = !is_bytes ? 360 : (code.space < ToFullHsv ? 180 : (code.space == ToFullHsv ? 256 : 255));
  }
  if (code.is_bgr && code.space == FromYCrCb) {
    std::swap(conversion.matrix[0], conversion.matrix[2]);
  } else if (code.is_bgr) {
    for (float* row : conversion.matrix) std::swap(row[0], row[2]);
  }
  conversion.to_channels = code.channels;
  conversion.is_bgr = code.is_bgr;
  return conversion;
}

Tensor from_yuv(const Tensor& src, Tensor frame, int code) {
  if (frame.sizes[2] != 1 || frame.sizes[0] % 3 != 0 || frame.sizes[1] % 2 != 0)
    fail(Error::Shape, "a YUV frame must have shape [H * 3 / 2, W], with H and W even, not {}", src.sizes);
  if (frame.dtype != DType::UInt8) fail(Error::DType, "a YUV frame must be uint8, not {}", frame.dtype);
  if (code == kYuvToGray) {
    frame.narrow_dim(0, 0, frame.sizes[0] / 3 * 2);
    return copy_of(frame, frame.dtype);
  }
  // Each half of the codes counts through blue first, then the order of the chroma, and then alpha.
  const int variant = code - (code < kFirstPlanar ? kFirstPaired : kFirstPlanar);
  const auto layout = static_cast<ChromaLayout>((code < kFirstPlanar ? 0 : 2) + variant / 2 % 2);
  return convert_yuv(with_dense_rows(frame), layout, 3 + variant / 4, variant % 2 != 0);
}

}  // namespace

Tensor cv_cvt_color(const Tensor& src, int64_t code) {
  const Tensor picture = as_picture(src);
  if (code >= kFirstPaired && code <= kYuvToGray) return picture_result(from_yuv(src, picture, static_cast<int>(code)));
  const Code* const found = std::ranges::find(kCodes, code, &Code::code);
  if (found == std::end(kCodes)) fail(Error::Argument, "code must be one of the COLOR_ constants, not {}", code);
  const bool is_gray = found->space == FromGray;
  const bool takes_alpha =
      !is_gray && found->space != FromYCrCb && found->space != FromHsv && found->space != FromFullHsv;
  if (picture.sizes[2] != (is_gray ? 1 : 3) && !(takes_alpha && picture.sizes[2] == 4)) {
    fail(Error::Shape, "code {} needs a picture with {}, not shape {}", code,
         is_gray ? "1 channel" : (takes_alpha ? "3 or 4 channels" : "3 channels"), src.sizes);
  }
  return picture_result(convert_pixels(with_dense_rows(picture), conversion_of(*found, src.dtype == DType::UInt8)));
}

Tensor pillow_convert(const Tensor& image, const Value& mode) {
  Tensor picture = as_pillow_image(image);
  // The position of a mode of bytes is its number of channels, less 1.
  const size_t channels = mode.to_choice("L, F, RGB, RGBA") + 1;
  const bool has_colors = picture.sizes[2] > 1;
  if (channels == 2) {
    if (!has_colors) return copy_of(image, DType::Float32);
    Conversion conversion{.kernel = mix, .to_channels = 1, .matrix = {{299, 587, 114}}, .unit = 1000};
    return picture_result(convert_pixels(copy_of(picture, DType::Float32), conversion));
  }
  if (picture.dtype == DType::Float32)
    picture = as_dtype(clamp_between(picture.dtype, picture, 0, 255, {}), DType::UInt8);
  if (channels == picture.sizes[2]) return copy_of(picture_result(picture), DType::UInt8);
  const Conversion conversion =
      channels == 1 ? to_gray(kPillowLuma, 0x1p-16) : Conversion{.kernel = reorder, .to_channels = channels};
  return picture_result(convert_pixels(with_dense_rows(picture), conversion));
}

}  // namespace sw::ops
