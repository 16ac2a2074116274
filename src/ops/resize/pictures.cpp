#include "ops/resize/pictures.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/copy/copy.h"
#include "ops/common/picture.h"
#include "ops/resize/passes.h"

namespace sw::ops {
namespace {

using enum FilterKind;

/// Left, upper, right and lower. None is the whole picture.
std::array<double, 4> to_box(const Value& box, const Tensor& picture) {
  std::array<double, 4> edges{0, 0, static_cast<double>(picture.sizes[1]), static_cast<double>(picture.sizes[0])};
  if (box.is_none()) return edges;
  if (!box.is_list() || box.item_count != edges.size()) box.fail_expected("[left, upper, right, lower]");
  for (size_t i = 0; i < edges.size(); ++i) edges[i] = box.items()[i].to_double();
  const auto [left, upper, right, lower] = edges;
  if (!(-INT32_MAX <= left && left <= right && right <= INT32_MAX && -INT32_MAX <= upper && upper <= lower &&
        lower <= INT32_MAX)) {
    fail(Error::Argument, "box must be [left, upper, right, lower], finite and in that order, not [{}, {}, {}, {}]",
         left, upper, right, lower);
  }
  return edges;
}

}  // namespace

Tensor cv_resize(const Tensor& src, const Value& dsize, std::optional<double> fx, std::optional<double> fy,
                 const Value& interpolation) {
  const Tensor picture = as_picture(src);
  constexpr FilterKind kKinds[] = {Nearest, Linear, Cubic, Coverage, Lanczos4, LinearExact, NearestExact};
  const uint64_t method = interpolation.is_none() ? 1 : interpolation.to_int();
  if (method >= std::size(kKinds)) interpolation.fail_expected("one of the INTER_ constants");
  const Size size = dsize.is_none() ? Size{} : to_size(dsize, 0);
  const bool has_size = size.width != 0 && size.height != 0;
  Resizing dims[2];
  for (const int d : {0, 1}) {
    const auto inputs = static_cast<double>(picture.sizes[d]);
    const double factor = (d == 0 ? fy : fx).value_or(0);
    const double outputs = has_size ? (d == 0 ? size.height : size.width) : std::rint(inputs * factor);
    if (!(outputs >= 1 && outputs <= INT32_MAX))
      fail(Error::Argument, "give dsize as [width, height], or as null with fx and fy that leave some pixels");
    dims[d] = {.kind = kKinds[method] == LinearExact && picture.dtype != DType::UInt8 ? Linear : kKinds[method],
               .inputs = static_cast<uint32_t>(inputs),
               .outputs = static_cast<uint32_t>(outputs),
               .factor = has_size ? outputs / inputs : factor,
               .library = Library::OpenCV};
  }
  auto& [down, across] = dims;
  if (down.inputs == down.outputs && across.inputs == across.outputs)
    return picture_result(copy_of(picture, src.dtype));
  if (down.kind == Coverage && std::max(down.factor, across.factor) > 1) down.kind = across.kind = GrowingCoverage;
  if (down.kind == NearestExact) down.factor = across.factor = 0;
  return picture_result(resize_picture(picture, down, across));
}

Tensor as_pillow_image(const Tensor& image) {
  const Tensor picture = as_picture(image);
  if (image.rank() == 3 && (image.dtype != DType::UInt8 || image.sizes[2] < 3 || image.sizes[2] > 4)) {
    fail(Error::Shape, "an image must be [H, W] for L or F, or uint8 [H, W, 3] or [H, W, 4], not {} {}", image.dtype,
         image.sizes);
  }
  return picture;
}

Tensor pillow_resize(const Tensor& image, const Value& size, const Value& resample, const Value& box) {
  const Tensor picture = as_pillow_image(image);
  constexpr FilterKind kKinds[] = {NearestExact, Lanczos, Linear, Cubic, Box, Hamming};
  const uint64_t method = resample.is_none() ? 3 : resample.to_int();
  if (method >= std::size(kKinds)) resample.fail_expected("NEAREST, BOX, BILINEAR, HAMMING, BICUBIC or LANCZOS");
  const auto [width, height] = to_size(size);
  const auto edges = to_box(box, picture);
  Resizing dims[2];
  for (const int d : {0, 1}) {
    const auto start = static_cast<float>(edges[1 - d]);
    const auto end = static_cast<float>(edges[3 - d]);
    if (start < 0 || end > static_cast<float>(picture.sizes[d]))
      fail(Error::Argument, "box must lie within [0, 0, {}, {}]; crop() pads", picture.sizes[1], picture.sizes[0]);
    dims[d] = {.kind = kKinds[method],
               .antialias = true,
               .inputs = static_cast<uint32_t>(picture.sizes[d]),
               .outputs = static_cast<uint32_t>(d == 0 ? height : width),
               .library = Library::Pillow,
               .start = start,
               .length = end - start};
  }
  return picture_result(resize_picture(picture, dims[0], dims[1], picture.sizes[2] == 4));
}

Tensor copy_of_box(const Tensor& image, int dim, IntList starts, IntList lengths) {
  Dims sizes = image.sizes;
  std::ranges::copy(lengths, &sizes[dim]);
  Tensor result = new_tensor(sizes, image.dtype);
  Tensor from = image;
  Tensor to = result;
  for (const int i : {0, 1}) {
    const int64_t first = std::clamp<int64_t>(starts[i], 0, image.sizes[dim + i]);
    const int64_t end = std::clamp<int64_t>(starts[i] + lengths[i], first, image.sizes[dim + i]);
    from.narrow_dim(dim + i, first, end - first);
    to.narrow_dim(dim + i, end > first ? first - starts[i] : 0, end - first);
  }
  if (to.sizes != sizes) fill(result, 0);
  assign(to, from);
  return result;
}

Tensor pillow_crop(const Tensor& image, const Value& box) {
  const auto edges = to_box(box, as_pillow_image(image));
  // Halves go to the even neighbour, as in Python.
  const auto edge = [&](size_t i) { return static_cast<int64_t>(std::rint(edges[i])); };
  return copy_of_box(image, 0, {{edge(1), edge(0)}}, {{edge(3) - edge(1), edge(2) - edge(0)}});
}

}  // namespace sw::ops
