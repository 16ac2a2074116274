// Resizing, one dim at a time: the nearest modes gather, and all the others filter.
#include "ops/resize/interpolate.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/index/selection.h"
#include "engine/resize/resample.h"
#include "engine/resize/tuning.h"
#include "engine/strategy.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/resize/weights.h"
#include "ops/view/views.h"

namespace sw::ops {
namespace {

namespace tuned = tuning::resize;

constexpr int kFirstSpatial = 2;
constexpr int kMostDims = 5;

struct Mode {
  FilterKind kind;
  /// The rank that it needs, or 0 for any.
  uint8_t rank;
};

constexpr std::string_view kModeNames = "nearest, nearest-exact, area, linear, bilinear, trilinear, bicubic, lanczos";
constexpr Mode kModes[] = {{FilterKind::Nearest, 0}, {FilterKind::NearestExact, 0}, {FilterKind::Area, 0},
                           {FilterKind::Linear, 3},  {FilterKind::Linear, 4},       {FilterKind::Linear, 5},
                           {FilterKind::Cubic, 4},   {FilterKind::Lanczos, 4}};

bool is_nearest(FilterKind kind) { return kind <= FilterKind::NearestExact; }

void check_mode(const Tensor& input, const Mode& mode, std::string_view name, std::optional<bool> align_corners,
                bool antialias) {
  if (input.rank() <= kFirstSpatial || input.rank() > kMostDims || (mode.rank != 0 && mode.rank != input.rank())) {
    constexpr const char* kRanks[] = {"3 to 5", "", "", "3", "4", "5"};
    fail(Error::Shape, "mode '{}' needs {} dims, batch and channels first, not shape {}{}", name, kRanks[mode.rank],
         input.sizes, input.rank() < std::max<int>(mode.rank, 3) ? "; unsqueeze(0) adds a missing one" : "");
  }
  const bool is_lanczos = mode.kind == FilterKind::Lanczos;
  if ((align_corners && mode.rank == 0) || (is_lanczos && align_corners == true))
    fail(Error::Argument, "mode '{}' does not take alignCorners", name);
  if (antialias ? mode.rank != 4 : is_lanczos)
    fail(Error::Argument, "mode '{}' {} antialias", name, antialias ? "does not take" : "needs");
  const bool takes_bytes = is_nearest(mode.kind) || mode.rank == 4;
  if (input.dtype == DType::UInt8 ? !takes_bytes : !is_floating(input.dtype) || (antialias && is_half(input.dtype)))
    fail(Error::DType, "mode '{}'{} does not take {}", name, antialias ? " with antialias" : "", input.dtype);
}

/// The entry for one dim of an argument that has one for each spatial dim, or one for all.
Value entry_for(const Value& value, const Tensor& input, int dim) {
  if (!value.is_list()) return value;
  if (static_cast<int>(value.item_count) != input.rank() - kFirstSpatial) {
    fail(Error::Shape,
         "{} has {} entries, but shape {} has {} dims to resize, after batch and channels; unsqueeze(0) adds a missing "
         "one",
         Parameter{value.position}, value.item_count, input.sizes, input.rank() - kFirstSpatial);
  }
  return value.items()[dim - kFirstSpatial];
}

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

void resize_nearest(const Tensor& result, const Tensor& input, Resizing* resizings) {
  const int last = input.rank() - 1;
  // PyTorch has a second kernel for small images and many channels, which rounds positions in its own way.
  const bool is_small = input.rank() == 4 && result.sizes[2] + result.sizes[3] <= 128;
  if (is_small || (input.rank() > 3 && input.sizes[1] > 3 && is_channels_last(input) &&
                   input.strides == strides_in_order(input.sizes, dim_order(input)))) {
    for (Resizing& r : std::span(resizings + kFirstSpatial, resizings + input.rank())) {
      r.is_single = true;
      if (r.kind == FilterKind::Nearest && (r.outputs == r.inputs || r.outputs == 2 * r.inputs)) r.factor = 0;
    }
  }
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

/// The dims that are filtered, in order.
struct PassOrder {
  int dims[kMostDims];
  int count = 0;
  /// How many of them come before the last dim.
  int early = 0;
};

/// Filtering the last dim costs the most, so it comes after the dims that shrink and before those that grow. uint8 is
/// rounded after each dim, and must take them in PyTorch's order. Shrinking an image gives the dims 2, 3 in float32,
/// and 3, 2 in uint8.
PassOrder order_passes(const Resizing* resizings, int last, DType dtype) {
  PassOrder order;
  for (int d = last; d >= kFirstSpatial; --d) {
    const Resizing& r = resizings[d];
    const bool follows_factor = r.kind == FilterKind::Cubic && !r.antialias && dtype != DType::UInt8 && r.factor > 1;
    if (r.inputs == r.outputs && !follows_factor) continue;
    const bool is_early = d != last && r.outputs < r.inputs && dtype != DType::UInt8;
    order.dims[order.count++] = d;
    if (is_early) std::swap(order.dims[order.count - 1], order.dims[order.early++]);
  }
  return order;
}

void resize_filtered(const Tensor& result, const Tensor& input, const Resizing* resizings) {
  const DType dtype = is_half(input.dtype) ? DType::Float32 : input.dtype;
  const int last = input.rank() - 1;
  Tensor image = input;
  // RGB within RGBA is widened to RGBA until the last dim is filtered, so that its rows have no gaps.
  if (image.strides[1] == 1 && image.sizes[1] == 3 && image.strides[last] == 4) image.sizes[1] = 4;

  const auto [order, passes, early] = order_passes(resizings, last, dtype);
  Filter filters[kMostDims] = {};
  for (const int d : std::span(order, passes)) filters[d] = make_filter(resizings[d], dtype);

  // What is copied or filtered whole should hold little that is never read.
  const bool is_scattered = !has_dense_dim(image);
  const bool is_copied = is_scattered || dtype != input.dtype;
  for (int d = kFirstSpatial; d <= last; ++d) {
    if (filters[d].windows != nullptr && (is_copied || (dtype == DType::UInt8 && d != last)))
      drop_unread(image, d, filters[d], resizings[d].outputs);
  }
  if (image.dtype != dtype || (is_scattered && image.storage == input.storage))
    image = copy_of(image, dtype, MemoryFormat::Preserve);

  ResamplePass plan[kMostDims - kFirstSpatial];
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

}  // namespace

void resize_by_area(const Tensor& result, const Tensor& input) {
  Resizing resizings[kMostDims];
  for (int d = kFirstSpatial; d < input.rank(); ++d) {
    resizings[d] = {.kind = FilterKind::Area,
                    .inputs = static_cast<uint32_t>(input.sizes[d]),
                    .outputs = static_cast<uint32_t>(result.sizes[d])};
  }
  resize_filtered(result, input, resizings);
}

Tensor interpolate(const Tensor& input, const Value& size, const Value& scale_factor, const Value& mode,
                   std::optional<bool> align_corners, std::optional<bool> recompute_scale_factor,
                   std::optional<bool> antialias, const Out& out) {
  if (scale_factor.is_text()) {
    fail(Error::Argument, "the third argument is scaleFactor, not mode; write { mode: '{}' }", scale_factor.text);
  }
  const Mode& traits = kModes[mode.to_choice(kModeNames, 0)];
  check_mode(input, traits, mode.is_none() ? "nearest" : mode.text, align_corners, antialias == true);
  if (size.is_none() == scale_factor.is_none()) fail(Error::Argument, "give exactly one of size and scaleFactor");
  if (!size.is_none() && recompute_scale_factor == true)
    fail(Error::Argument, "recomputeScaleFactor needs scaleFactor, not size");

  const bool is_area = traits.kind == FilterKind::Area;
  const bool is_single = input.dtype != DType::Float64 && (input.dtype != DType::UInt8 || is_nearest(traits.kind));
  Dims sizes = input.sizes;
  Resizing resizings[kMostDims];
  bool has_gap = !is_area && sizes[1] == 0;
  for (int d = kFirstSpatial; d < input.rank(); ++d) {
    const double factor = size.is_none() ? entry_for(scale_factor, input, d).to_double() : 0;
    sizes[d] = size.is_none() ? Scalar(factor * input.sizes[d]).integer : entry_for(size, input, d).to_int();
    has_gap |= input.sizes[d] == 0 || sizes[d] < (is_area ? 0 : 1) || factor != factor;
    resizings[d] = {traits.kind,
                    align_corners == true,
                    antialias == true,
                    is_single,
                    static_cast<uint32_t>(input.sizes[d]),
                    static_cast<uint32_t>(sizes[d]),
                    is_area || recompute_scale_factor == true ? 0 : factor};
  }
  if (has_gap) fail(Error::Shape, "cannot resize shape {} to {}: only the batch may be empty", input.sizes, sizes);
  check_visitable(input.sizes);

  Tensor result = out.strided(sizes, input.dtype);
  if (result.empty()) return result;
  // PyTorch keeps channels last, except for volumes by area and for signals by the other modes.
  if (result.origin == Tensor::kFresh && input.rank() != (is_area ? kMostDims : 3) &&
      is_channels_last(signals_as_images(input))) {
    result.strides = channels_last_strides(sizes);
  }
  if (is_nearest(traits.kind)) {
    resize_nearest(result, input, resizings);
  } else {
    resize_filtered(result, input, resizings);
  }
  return result;
}

}  // namespace sw::ops
