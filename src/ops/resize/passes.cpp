#include "ops/resize/passes.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/index/selection.h"
#include "engine/resize/bytes.h"
#include "engine/resize/resample.h"
#include "engine/resize/tuning.h"
#include "engine/strategy.h"
#include "ops/common/picture.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/dim_views.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

namespace tuned = tuning::resize;

/// Room for `like` with another size in one dim, in the dim order of `order`.
Tensor resized_temporary(const Tensor& like, int dim, int64_t size, const Tensor& order) {
  Dims sizes = like.sizes;
  sizes[dim] = size;
  Tensor result = temporary_tensor(sizes, like.dtype);
  result.strides = strides_in_order(sizes, dim_order(order));
  return result;
}

/// Copies from `src` the positions that `resizings` pick in the dims from `first` up to `last`.
void gather_nearest(const Tensor& dst, const Tensor& src, const Resizing* resizings, int first, int last) {
  Dims strides = src.strides;
  std::fill(strides.begin() + first, strides.begin() + last, 0);
  Selection selection(src, dst.sizes, strides);
  // Many small maps share one table, which makes each of them one run.
  const bool joins = dst.sizes.back() < tuned::kShortRow && dst.sizes[0] * dst.sizes[1] >= tuned::kManyMaps;
  Tensor joined;
  for (int d = first; d < last; ++d) {
    const Tensor offsets = temporary_tensor({dst.sizes[d]}, DType::Int32);
    nearest_offsets(resizings[d], src.step(d), offsets.data<Step>());
    if (joins) {
      joined = d == first ? offsets : add(unsqueeze(joined, -1), offsets);
    } else {
      selection.add_offsets(offsets, src.rank() - 1 - d);
    }
  }
  if (joins) selection.add_offsets(joined, src.rank() - last);
  selection.gather(dst);
}

void resize_nearest(const Tensor& result, const Tensor& input, const Resizing* resizings) {
  const int last = input.rank() - 1;
  const bool repeats_rows = last != kFirstSpatial &&
                            result.sizes[last - 1] >= tuned::kRepeatedRows * input.sizes[last - 1] &&
                            result.sizes[last] >= tuned::kShortRow;
  if (chosen(repeats_rows ? Strategy::NearestRowsFirst : Strategy::NearestGather) == Strategy::NearestGather)
    return gather_nearest(result, input, resizings, kFirstSpatial, last + 1);
  const Tensor rows = resized_temporary(input, last, result.sizes[last], result);
  gather_nearest(rows, input, resizings, last, last + 1);
  gather_nearest(result, rows, resizings, kFirstSpatial, last);
}

/// If a filter reads at most half of a dim, copies that part, and points the filter's windows at the copy.
void drop_unread(Tensor& image, int dim, const Filter& filter, uint32_t outputs) {
  const std::span windows(filter.windows, outputs);
  uint64_t count = 0;
  for (const Window& window : windows) count += window.count;
  if (2 * count > static_cast<uint64_t>(image.sizes[dim])) return;
  chosen(Strategy::ResampleCropped);
  const Tensor part = resized_temporary(image, dim, count, image);
  const Tensor offsets = temporary_tensor({part.sizes[dim]}, DType::Int32);
  uint32_t kept = 0;
  for (Window& window : windows) {
    const uint32_t first = std::exchange(window.first, kept);
    for (uint32_t i = 0; i < window.count; ++i) offsets.data<Step>()[kept++] = times(first + i, image.step(dim));
  }
  Dims strides = image.strides;
  strides[dim] = 0;
  Selection selection(image, part.sizes, strides);
  selection.add_offsets(offsets, image.rank() - 1 - dim);
  selection.gather(part);
  image = part;
}

bool has_dense_dim(const Tensor& image) {
  for (int d = 0; d < image.rank(); ++d) {
    if (image.strides[d] == 1 && image.sizes[d] > 1) return true;
  }
  return false;
}

/// Makes the filter of a dim, and narrows the image to the part that it reads. `copies` says that this part is going to
/// be copied, and so should hold little that is never read.
Filter prepare_dim(Tensor& image, int dim, const Resizing& resizing, DType dtype, bool copies, int shift = 0) {
  if (is_identity(resizing, dtype)) return {};
  const Filter filter = make_filter(resizing, dtype, shift);
  const std::span windows(filter.windows, resizing.outputs);
  const uint32_t first = windows.front().first;
  image.narrow_dim(dim, first, windows.back().end() - first);
  for (Window& window : windows) window.first -= first;
  if (copies) drop_unread(image, dim, filter, resizing.outputs);
  return filter;
}

void resize_floats(const Tensor& result, const Tensor& input, const Resizing* resizings) {
  const DType dtype = is_half(input.dtype) ? DType::Float32 : input.dtype;
  const int last = input.rank() - 1;
  Tensor image = input;
  // RGB within RGBA is widened to RGBA until the last dim is filtered, so that its rows have no gaps.
  if (image.strides[1] == 1 && image.sizes[1] == 3 && image.strides[last] == 4) image.sizes[1] = 4;

  const bool is_scattered = !has_dense_dim(image);
  Filter filters[kMostResizedDims];
  for (int d = kFirstSpatial; d <= last; ++d)
    filters[d] = prepare_dim(image, d, resizings[d], dtype, is_scattered || dtype != input.dtype);
  if (image.dtype != dtype || (is_scattered && image.storage == input.storage))
    image = copy_of(image, dtype, MemoryFormat::Preserve);

  // Filtering the last dim costs the most, so it comes after the dims that shrink and before those that grow.
  int order[kMostResizedDims];
  int passes = 0;
  int early = 0;
  for (int d = last; d >= kFirstSpatial; --d) {
    if (filters[d].windows == nullptr) continue;
    order[passes++] = d;
    if (d != last && resizings[d].outputs < resizings[d].inputs) std::swap(order[passes - 1], order[early++]);
  }
  ResamplePass plan[kMostResizedDims - kFirstSpatial];
  for (int i = 0; i < passes; ++i) {
    const int d = order[i];
    if (i >= early) image.sizes[1] = input.sizes[1];
    const bool is_final = i == passes - 1 && dtype == result.dtype && image.sizes[1] == input.sizes[1];
    plan[i] = {is_final ? result : resized_temporary(image, d, result.sizes[d], d == last ? result : image), image, d,
               filters[d]};
    image = plan[i].dst;
  }
  resample({plan, static_cast<size_t>(passes)});
  image.sizes[1] = input.sizes[1];
  assign(result, image);
}

Tensor as_image(const Tensor& picture) { return unsqueeze(permute(picture, {{2, 0, 1}}), 0); }
Tensor as_pixels(const Tensor& image) { return permute(select(image, 0, 0), {{1, 2, 0}}); }

/// PyTorch and Pillow round and clamp between the passes, so their bytes depend on the order. OpenCV's do not.
BytePlan arithmetic_of(const Resizing& down, const Resizing& across) {
  if (down.library == Library::PyTorch) return {.pass = BytePass::Coarse, .order = PassOrder::AcrossFirst};
  if (down.library == Library::Pillow) {
    const bool is_tall = down.inputs > uint64_t{100} * across.inputs && down.outputs < down.inputs;
    return {.pass = BytePass::Fine, .order = is_tall ? PassOrder::DownFirst : PassOrder::AcrossFirst};
  }
  const bool is_long = std::max(longest_window(down), longest_window(across)) >= tuned::kLongWindow;
  return {.pass = is_long ? BytePass::Fine : BytePass::Widening, .order = PassOrder::Cheapest};
}

/// Whether each output is the plain mean of two inputs, rounded once with those of the other dim.
bool halves(const Resizing& r) {
  return r.library == Library::OpenCV && r.kind < FilterKind::Cubic && r.factor == 0.5 && r.inputs == 2 * r.outputs;
}

void resize_bytes(const Tensor& result, Tensor image, const Resizing& down, const Resizing& across, bool has_alpha) {
  if (halves(down) && halves(across) && image.sizes[1] <= 4)
    return halve_bytes(as_pixels(result), with_dense_rows(as_pixels(image)));
  BytePlan plan = arithmetic_of(down, across);
  const int shift = plan.pass == BytePass::Coarse ? 0 : (plan.pass == BytePass::Fine ? kFineBits : kWideBits);
  const bool copies = !has_byte_rows(image);
  plan.down = prepare_dim(image, 2, down, DType::UInt8, copies, shift);
  plan.across = prepare_dim(image, 3, across, DType::UInt8, copies, shift);
  if (plan.down.windows == nullptr && plan.across.windows == nullptr) return copy_elements(result, image);
  if (has_alpha) {
    const Tensor pixels = with_dense_rows(as_pixels(image));
    const Tensor weighted = temporary_tensor(pixels.sizes, DType::UInt8);
    apply_alpha(weighted, pixels, Alpha::Multiply);
    image = as_image(weighted);
  }
  resample_bytes(result, image, plan);
  if (has_alpha) apply_alpha(as_pixels(result), as_pixels(result), Alpha::Divide);
}

}  // namespace

void resize_dims(const Tensor& result, const Tensor& input, const Resizing* resizings, bool has_alpha) {
  if (is_nearest(resizings[kFirstSpatial].kind)) return resize_nearest(result, input, resizings);
  if (input.dtype == DType::UInt8) return resize_bytes(result, input, resizings[2], resizings[3], has_alpha);
  resize_floats(result, input, resizings);
}

Tensor resize_picture(const Tensor& picture, const Resizing& down, const Resizing& across, bool has_alpha) {
  Tensor result = new_tensor({down.outputs, across.outputs, picture.sizes[2]}, picture.dtype);
  const Resizing resizings[] = {{}, {}, down, across};
  resize_dims(as_image(result), as_image(picture), resizings, has_alpha);
  return result;
}

}  // namespace sw::ops
