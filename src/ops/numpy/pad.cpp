#include "ops/numpy/pad.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "ops/copy/copy.h"

namespace sw::ops {
namespace {

enum class Mode : uint8_t { Constant, Edge, Reflect, Symmetric, Wrap };

/// The entry for one side of a dim, in numbers that broadcast to `[rank, 2]`.
const Value& entry_for(const Value& pairs, int rank, int dim, int side) {
  const Value* entry = &pairs;
  const auto descend = [&](size_t count, size_t position) {
    if (!entry->is_list()) return;
    if (entry->item_count != 1 && entry->item_count != count)
      fail(Error::Shape, "{} must be a number, [before, after], or such a pair for each dim",
           Parameter{pairs.position});
    entry = &entry->items()[entry->item_count == 1 ? 0 : position];
  };
  if (pairs.item_count != 0 && pairs.items()[0].is_list()) descend(rank, dim);
  descend(2, side);
  return *entry;
}

/// The padding on one side of a dim. Positions count from the array's edge: the padding's from 0 outwards, and the
/// array's from -1 inwards.
struct Margin {
  const Tensor& padded;
  int dim;
  bool is_after;
  int64_t width;
  /// That of the array.
  int64_t size;

  Tensor part(int64_t from, int64_t length) const {
    Tensor view = padded;
    view.narrow_dim(dim, is_after ? padded.sizes[dim] - width + from : width - from - length, length);
    return view;
  }

  void extend(Mode mode) const {
    if (mode == Mode::Edge || size == 1) return copy_elements(part(0, width), part(-1, 1));
    const int64_t skipped = mode == Mode::Reflect ? 1 : 0;
    int64_t period = size;
    int64_t done = 0;
    if (mode != Mode::Wrap) {
      period = 2 * (size - skipped);
      done = std::min(width, size - skipped);
      Tensor mirror = part(-skipped - done, done);
      mirror.offset += (done - 1) * mirror.strides[dim];
      mirror.strides[dim] *= -1;
      copy_elements(part(0, done), mirror);
    }
    // All further padding repeats what is there, so each copy may be twice as long as the last.
    while (done < width) {
      const int64_t shift = (size + done) / period * period;
      const int64_t length = std::min(shift, width - done);
      copy_elements(part(done, length), part(done - shift, length));
      done += length;
    }
  }
};

}  // namespace

Tensor numpy_pad(const Tensor& array, const Value& pad_width, const Value& mode, const Value& constant_values) {
  const auto chosen = static_cast<Mode>(mode.to_choice("constant, edge, reflect, symmetric, wrap", 0));
  if (chosen != Mode::Constant && !constant_values.is_none())
    fail(Error::Argument, "only constant padding takes constantValues");
  const int rank = array.rank();
  Dims widths[2];
  Dims sizes = array.sizes;
  for (int d = 0; d < rank; ++d) {
    for (const int side : {0, 1}) {
      const int64_t width = entry_for(pad_width, rank, d, side).to_int();
      if (width < 0) fail(Error::Argument, "padWidth must not be negative, but has {}", width);
      widths[side].push_back(width);
      sizes[d] = checked_add(sizes[d], width);
    }
    if (chosen != Mode::Constant && array.sizes[d] == 0 && sizes[d] != 0)
      fail(Error::Shape, "only a constant can pad dim {} of shape {}, which is empty", d, array.sizes);
  }
  Tensor result = new_tensor(sizes, array.dtype);
  if (result.empty()) return result;

  // What is written grows by one dim at a time, so later dims fill the corners.
  Tensor written = result;
  for (int d = 0; d < rank; ++d) written.narrow_dim(d, widths[0][d], array.sizes[d]);
  copy_elements(written, array);
  for (int d = 0; d < rank; ++d) {
    written.offset -= widths[0][d] * written.strides[d];
    written.sizes[d] = sizes[d];
    for (const int side : {0, 1}) {
      const Margin margin{written, d, side == 1, widths[side][d], array.sizes[d]};
      if (margin.width == 0) continue;
      if (chosen != Mode::Constant) {
        margin.extend(chosen);
      } else if (constant_values.is_none()) {
        fill(margin.part(0, margin.width), 0);
      } else {
        const Operand& value = entry_for(constant_values, rank, d, side).to_operand();
        copy_elements(margin.part(0, margin.width), fill_value(value, array.dtype));
      }
    }
  }
  return result;
}

}  // namespace sw::ops
