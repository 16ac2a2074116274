#include "ops/join/pad.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/join/segment_copy.h"
#include "ops/common/whole_numbers.h"
#include "ops/join/cat.h"

namespace sw::ops {
namespace {

enum class Mode : uint8_t { Constant, Reflect, Replicate, Circular };

/// Why a dim cannot be padded by these amounts, or null.
const char* objection(Mode mode, int64_t size, int64_t before, int64_t after) {
  const int64_t kept = size + std::min<int64_t>(before, 0) + std::min<int64_t>(after, 0);
  const int64_t widest = std::max(before, after);
  if (mode == Mode::Constant) return kept < 0 ? "it would crop more than there is" : nullptr;
  if (size + before + after < 0) return "it would crop more than there is";
  if (mode == Mode::Circular) return widest > kept ? "it would wrap around more than once" : nullptr;
  return mode == Mode::Reflect && widest >= size ? "a reflection must be shorter than the dim" : nullptr;
}

/// The result covers the positions from `-before` up to `size + after` of the input's dim.
void add_runs(SegmentCopy& segments, int dim, Mode mode, int64_t size, int64_t before, int64_t after) {
  const int64_t end = size + after;
  const int64_t first_kept = std::max<int64_t>(-before, 0);
  const int64_t end_kept = std::min(end, size);
  const int64_t first_after = std::max(-before, size);
  SegmentCopy::Run left{0, std::min<int64_t>(end, 0) + before, mode == Mode::Constant ? SegmentCopy::kFiller : 0};
  SegmentCopy::Run right{size - 1, end - first_after, left.step};
  if (mode == Mode::Reflect) {
    left = {before, left.length, -1};
    right = {2 * (size - 1) - first_after, right.length, -1};
  } else if (mode == Mode::Circular) {
    left = {end_kept - before, before, 1};
    right = {first_kept, after, 1};
  }
  segments.add(dim, left);
  segments.add(dim, {first_kept, end_kept - first_kept, 1});
  segments.add(dim, right);
}

Tensor padded(const Tensor& input, IntList pads, Mode mode, const Scalar& value, const Out& out) {
  const int rank = input.rank();
  const auto count = static_cast<int>(pads.size() / 2);
  if (pads.size() % 2 != 0 || count > rank) {
    fail(Error::Shape, "pad {} must have two entries for each of the last dims of shape {}", pads, input.sizes);
  }
  if (mode != Mode::Constant) {
    const int batch_dims = rank - count - 1;
    if (count >= 1 && count <= 3 && batch_dims < 0) {
      fail(Error::Shape,
           "this mode needs a dim before those that it pads, which shape {} lacks for pad {}; "
           "write pad(x.unsqueeze(0), ...).squeeze(0)",
           input.sizes, pads);
    }
    if (count < 1 || count > 3 || batch_dims < 0 || batch_dims > 1) {
      fail(Error::Shape, "this mode pads 1 to 3 dims that follow 1 or 2 others, which pad {} of shape {} does not",
           pads, input.sizes);
    }
    if (mode != Mode::Circular && product(input.sizes.range(batch_dims, rank)) == 0) {
      fail(Error::Shape, "only the batch may be empty, but the shape is {}", input.sizes);
    }
  }
  Dims sizes = input.sizes;
  SegmentCopy segments;
  bool grows = false;
  for (int i = 0; i < count; ++i) {
    const int d = rank - 1 - i;
    const int64_t before = pads[2 * i];
    const int64_t after = pads[2 * i + 1];
    sizes[d] = checked_add(checked_add(sizes[d], before), after);
    if (const char* reason = objection(mode, input.sizes[d], before, after)) {
      fail(Error::Shape, "cannot pad dim {} with size {} by {} and {}: {}", d, input.sizes[d], before, after, reason);
    }
    add_runs(segments, d, mode, input.sizes[d], before, after);
    grows |= before > 0 || after > 0;
  }
  if ((mode == Mode::Reflect || mode == Mode::Replicate) && std::ranges::max(sizes.range(rank - count, rank)) == 0) {
    fail(Error::Shape, "pad {} would leave nothing of shape {}", pads, input.sizes);
  }
  if (grows) check_no_fraction(value, input.dtype);
  const Tensor filler = scalar_tensor(grows ? value : 0, input.dtype);
  Tensor result = result_in_format(sizes, input.dtype, nearest_format(input), out);
  segments.copy(result, input, &filler);
  return result;
}

}  // namespace

Tensor pad(const Tensor& input, IntList pad, const Value& mode, std::optional<Scalar> value, const Out& out) {
  const auto chosen = static_cast<Mode>(mode.to_choice("constant, reflect, replicate, circular", 0));
  const Scalar filler = value.value_or(0);
  if (chosen != Mode::Constant && filler.real != 0) fail(Error::Argument, "only constant padding takes a value");
  return padded(input, pad, chosen, filler, out);
}

Tensor constant_pad_nd(const Tensor& input, IntList pad, std::optional<Scalar> value, const Out& out) {
  return padded(input, pad, Mode::Constant, value.value_or(0), out);
}

}  // namespace sw::ops
