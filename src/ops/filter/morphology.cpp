#include "ops/filter/morphology.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "engine/copy/copy.h"
#include "engine/filter/fold.h"
#include "ops/filter/window.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/logic.h"

namespace sw::ops {
namespace {

// The order is that of OpenCV's constants.
enum class Shape : uint8_t { Rect, Cross, Ellipse, Diamond };
enum class Morph : uint8_t { Erode, Dilate, Open, Close, Gradient, TopHat, BlackHat, HitMiss };

/// Erosion and dilation with one kernel and border.
struct Morphology {
  /// As `nonzeros` gives it.
  Tensor shape;
  Reach reach;
  int64_t iterations;
  Border border;
  const Value& border_value;

  bool has(bool entry) const { return std::memchr(shape.data(), entry ? 1 : 0, shape.numel()) != nullptr; }
  Tensor erode(const Tensor& picture) const { return apply(picture, false); }
  Tensor dilate(const Tensor& picture) const { return apply(picture, true); }
  Tensor apply(const Tensor& picture, bool dilates) const;
};

Tensor Morphology::apply(const Tensor& picture, bool dilates) const {
  const bool is_bytes = picture.dtype == DType::UInt8;
  const Fold fold =
      is_bytes ? (dilates ? Fold::MaxBytes : Fold::MinBytes) : (dilates ? Fold::MaxFloats : Fold::MinFloats);
  const double neutral = is_bytes ? (dilates ? 0 : 255) : (dilates ? -FLT_MAX : FLT_MAX);
  const Tensor color = border_value.is_none() ? scalar_tensor(neutral, picture.dtype) : to_color(border_value, picture);
  if (iterations == 0 || shape.numel() == 1) return copy_of(picture, picture.dtype);
  Tensor result = new_tensor(picture.sizes, picture.dtype);
  if (!has(false)) {
    // A repeated rectangle is a larger one. Twice the picture's size covers all that any border has.
    const auto grown = [&](size_t side, int dim) {
      return static_cast<size_t>(std::min(side * iterations, 2 * picture.sizes[dim]));
    };
    const Reach whole{grown(reach.left, 1), grown(reach.right, 1), grown(reach.top, 0), grown(reach.bottom, 0)};
    fold_rectangle(result, BorderedRows(picture, whole, border, color, color), fold);
    return result;
  }
  Tensor other = iterations > 1 ? new_tensor(picture.sizes, picture.dtype) : picture;
  for (int64_t i = 0; i < iterations; ++i) {
    if (i > 0) std::swap(result, other);
    const AllocationScope scope;
    fold_shape(result, BorderedRows(i > 0 ? other : picture, reach, border, color, color), shape.data<bool>(), fold);
  }
  return result;
}

/// `a - b`, which in bytes stops at 0.
Tensor excess(const Tensor& a, const Tensor& b) { return sub(a, a.dtype == DType::UInt8 ? minimum(a, b) : b); }

/// Contiguous, and exactly 0 or 1, which a tensor of bool need not be.
Tensor nonzeros(const Tensor& entries) { return copy_of(as_dtype(entries, DType::Bool), DType::UInt8); }

Tensor hit_or_miss(const Tensor& picture, const Tensor& kernel, Morphology morphology) {
  if (picture.dtype != DType::UInt8 || picture.sizes[2] != 1) {
    fail(Error::Argument, "MORPH_HITMISS needs one channel of uint8, not {} of {}", picture.sizes[2], picture.dtype);
  }
  Tensor result = copy_of(picture, picture.dtype);
  if (!morphology.has(true)) return result;
  fill(result, 255);
  const Tensor entries = as_dtype(kernel, DType::Float32);
  for (const int sign : {1, -1}) {
    morphology.shape = nonzeros(eq(entries, number_tensor(sign)));
    if (!morphology.has(true)) continue;
    result = bitwise_and(result, morphology.erode(sign > 0 ? picture : with_dense_rows(bitwise_not(picture))));
  }
  return result;
}

/// Without a kernel, OpenCV's erode and dilate ignore the anchor, though its morphologyEx does not.
Value anchor_for(const Value& kernel, const Value& anchor) { return kernel.is_none() ? Value{} : anchor; }

/// No kernel, or an empty one, is a square of 3.
Tensor to_kernel(const Value& value) {
  if (!value.is_none() && !value.is_tensor()) value.fail_expected("null or a tensor, as getStructuringElement gives");
  if (value.is_none() || value.tensor->empty()) {
    const Tensor square = temporary_tensor({3, 3}, DType::Bool);
    fill(square, 1);
    return square;
  }
  Tensor kernel = *value.tensor;
  if (kernel.rank() == 1) kernel.insert_dim(0, 1, 0);
  if (kernel.rank() != 2) fail(Error::Shape, "kernel must have shape [H, W], not {}", kernel.sizes);
  check_kernel_size(kernel.sizes[1], kernel.sizes[0]);
  return kernel;
}

}  // namespace

Tensor cv_get_structuring_element(int64_t shape, const Value& ksize, const Value& anchor) {
  if (shape < 0 || shape > static_cast<int>(Shape::Diamond)) {
    fail(Error::Argument, "shape must be MORPH_RECT, MORPH_CROSS, MORPH_ELLIPSE or MORPH_DIAMOND, not {}", shape);
  }
  const Size size = to_size(ksize);
  const Reach reach = to_reach(size, anchor);
  const Tensor result = new_tensor({size.height, size.width}, DType::UInt8);
  fill(result, 0);
  const int rx = size.width / 2;
  const int ry = size.height / 2;
  for (int y = 0; y < size.height; ++y) {
    const int dy = std::abs(y - ry);
    int middle = rx;
    int half = size.width;
    if (static_cast<Shape>(shape) == Shape::Cross && static_cast<size_t>(y) != reach.top) {
      middle = static_cast<int>(reach.left);
      half = 0;
    } else if (static_cast<Shape>(shape) == Shape::Ellipse) {
      half = ry == 0 ? 0 : static_cast<int>(std::rint(rx * std::sqrt((ry * ry - dy * dy) * (1.0 / (ry * ry)))));
    } else if (static_cast<Shape>(shape) == Shape::Diamond) {
      half = ry - dy;
    }
    char* row = result.data() + y * size.width;
    std::fill(row + std::max(middle - half, 0), row + std::min(middle + half + 1, size.width), 1);
  }
  return result;
}

Tensor cv_erode(const Tensor& src, const Value& kernel, const Value& anchor, std::optional<int64_t> iterations,
                const Value& border_type, const Value& border_value) {
  return cv_morphology_ex(src, static_cast<int>(Morph::Erode), kernel, anchor_for(kernel, anchor), iterations,
                          border_type, border_value);
}

Tensor cv_dilate(const Tensor& src, const Value& kernel, const Value& anchor, std::optional<int64_t> iterations,
                 const Value& border_type, const Value& border_value) {
  return cv_morphology_ex(src, static_cast<int>(Morph::Dilate), kernel, anchor_for(kernel, anchor), iterations,
                          border_type, border_value);
}

Tensor cv_morphology_ex(const Tensor& src, int64_t op, const Value& kernel, const Value& anchor,
                        std::optional<int64_t> iterations, const Value& border_type, const Value& border_value) {
  const Tensor picture = with_dense_rows(as_picture(src));
  if (op < 0 || op > static_cast<int>(Morph::HitMiss)) {
    fail(Error::Argument, "op must be one of the constants from MORPH_ERODE to MORPH_HITMISS, not {}", op);
  }
  const int64_t repeats = iterations.value_or(1);
  if (repeats < 0 || repeats > kLongestKernel) {
    fail(Error::Argument, "iterations must be from 0 to {}, not {}", kLongestKernel, repeats);
  }
  const Tensor entries = to_kernel(kernel);
  const Size size{static_cast<int32_t>(entries.sizes[1]), static_cast<int32_t>(entries.sizes[0])};
  const Morphology morphology{nonzeros(entries), to_reach(size, anchor), repeats,
                              to_border(border_type, Border::Constant), border_value};
  if (static_cast<Morph>(op) == Morph::HitMiss) return picture_result(hit_or_miss(picture, entries, morphology));
  // As in OpenCV, a kernel of zeros has its first entry set.
  if (!morphology.has(true)) morphology.shape.data<bool>()[0] = true;
  const auto opened = [&] { return morphology.dilate(morphology.erode(picture)); };
  const auto closed = [&] { return morphology.erode(morphology.dilate(picture)); };
  switch (static_cast<Morph>(op)) {
    case Morph::Erode: return picture_result(morphology.erode(picture));
    case Morph::Dilate: return picture_result(morphology.dilate(picture));
    case Morph::Open: return picture_result(opened());
    case Morph::Close: return picture_result(closed());
    case Morph::Gradient: return picture_result(excess(morphology.dilate(picture), morphology.erode(picture)));
    case Morph::TopHat: return picture_result(excess(picture, opened()));
    default: return picture_result(excess(closed(), picture));
  }
}

}  // namespace sw::ops
