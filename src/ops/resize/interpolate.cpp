#include "ops/resize/interpolate.h"

#include <algorithm>

#include "ops/resize/passes.h"

namespace sw::ops {
namespace {

struct Mode {
  FilterKind kind;
  /// The rank that it needs, or 0 for any.
  uint8_t rank;
};

constexpr std::string_view kModeNames = "nearest, nearest-exact, area, linear, bilinear, trilinear, bicubic, lanczos";
constexpr Mode kModes[] = {{FilterKind::Nearest, 0}, {FilterKind::NearestExact, 0}, {FilterKind::Area, 0},
                           {FilterKind::Linear, 3},  {FilterKind::Linear, 4},       {FilterKind::Linear, 5},
                           {FilterKind::Cubic, 4},   {FilterKind::Lanczos, 4}};

void check_mode(const Tensor& input, const Mode& mode, std::string_view name, std::optional<bool> align_corners,
                bool antialias) {
  if (input.rank() <= kFirstSpatial || input.rank() > kMostResizedDims ||
      (mode.rank != 0 && mode.rank != input.rank())) {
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

/// PyTorch has a second kernel for small images and many channels, which rounds positions in its own way.
void follow_nearest_kernel(Resizing* resizings, const Tensor& result, const Tensor& input) {
  const bool is_small = input.rank() == 4 && result.sizes[2] + result.sizes[3] <= 128;
  if (is_small || (input.rank() > 3 && input.sizes[1] > 3 && is_channels_last(input) &&
                   input.strides == strides_in_order(input.sizes, dim_order(input)))) {
    for (Resizing& r : std::span(resizings + kFirstSpatial, resizings + input.rank())) {
      r.is_single = true;
      if (r.kind == FilterKind::Nearest && (r.outputs == r.inputs || r.outputs == 2 * r.inputs)) r.factor = 0;
    }
  }
}

}  // namespace

void resize_by_area(const Tensor& result, const Tensor& input) {
  Resizing resizings[kMostResizedDims];
  for (int d = kFirstSpatial; d < input.rank(); ++d) {
    resizings[d] = {.kind = FilterKind::Area,
                    .inputs = static_cast<uint32_t>(input.sizes[d]),
                    .outputs = static_cast<uint32_t>(result.sizes[d])};
  }
  resize_dims(result, input, resizings);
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
  Resizing resizings[kMostResizedDims];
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
  if (result.origin == Tensor::kFresh && input.rank() != (is_area ? kMostResizedDims : 3) &&
      is_channels_last(signals_as_images(input))) {
    result.strides = channels_last_strides(sizes);
  }
  if (is_nearest(traits.kind)) follow_nearest_kernel(resizings, result, input);
  resize_dims(result, input, resizings);
  return result;
}

}  // namespace sw::ops
