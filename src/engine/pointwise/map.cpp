#include "engine/pointwise/map.h"

#include <algorithm>
#include <bit>

#include "core/overlap.h"
#include "engine/copy/copy.h"
#include "engine/fusion/fusion.h"
#include "engine/loop.h"
#include "engine/pointwise/tuning.h"
#include "engine/strategy.h"
#include "kernels/copy/convert.h"

namespace sw {
namespace {

namespace tuned = tuning::pointwise;

/// An operand's buffer, which remembers what it holds: a broadcast operand is the same in block after block.
struct Stage {
  char* buffer;
  const char* source = nullptr;
  size_t rows;
  size_t cols;

  void load(DType to, const Plane& plane, DType from, size_t new_rows, size_t new_cols) {
    if (plane.data == source && new_cols == cols && new_rows <= rows) return;
    source = plane.data;
    rows = new_rows;
    cols = new_cols;
    read_plane(buffer, to, plane, from, rows, cols);
  }

  /// Loads a group of copies of one element.
  const char* hold(DType to, const char* element, DType from) {
    if (std::exchange(source, element) != element) {
      const Vec value = splat_element(to, element, from);
      // Through the member, each store would load the pointer again.
      char* const group = buffer;
      SW_UNROLL for (size_t i = 0; i < kGroup * 4; i += 16) store(group + i, value);
      for (size_t i = kGroup * 4; i < kGroup * width_of(to); i += 16) store(group + i, value);
    }
    return buffer;
  }
};

/// A mapping with what the operands really are. Operand 0 is the output.
struct Plan {
  DenseCall call;
  int operands;
  DType stored[1 + kMaxInputs];
  DType wanted[1 + kMaxInputs];
  bool staged[1 + kMaxInputs];
  Strategy strategy;
  size_t row_length;
  unsigned scalar_inputs;

  bool is_scalar(int operand) const { return ((scalar_inputs << 1 >> operand) & 1) != 0; }

  /// Whether the kernel can read the rows of an operand where they lie.
  bool has_direct_rows(const Loop& loop, int i) const {
    return same_bits(wanted[i], stored[i]) && has_dense_rows(loop.plane_of(i), loop.axis(0).size, width_of(wanted[i]));
  }

  bool has_direct_blocks(const Loop& loop, int i) const {
    return has_direct_rows(loop, i) &&
           is_dense(loop.plane_of(i), loop.axis(1).size, loop.axis(0).size, width_of(wanted[i]));
  }

  /// A call for each row pays if rows are long, and it spares some operand its buffer. Adding a float32 [1000, 1] to a
  /// [1000, 200] is PointwiseRows. With 20 columns it is PointwiseBlocks, and each value is staged 20 times.
  Strategy choose_strategy(const Loop& loop, bool crosses, bool takes_scalars) const {
    const size_t cols = loop.axis(0).size;
    bool by_rows = crosses && cols >= kLongRow;
    for (int i = 0; i < operands; ++i) {
      const Plane plane = loop.plane_of(i);
      const size_t width = width_of(wanted[i]);
      if (has_direct_rows(loop, i)) {
        // A repeated row is staged only once, so that pays for longer rows.
        by_rows |= cols >= (plane.row != 0 ? kLongRow : tuned::kLongRepeatedRow / width) && !has_direct_blocks(loop, i);
      } else if (takes_scalars && plane.col == 0 && plane.row != 0) {
        by_rows |= cols >= tuned::kLongScalarRow / width;
      }
    }
    return by_rows ? Strategy::PointwiseRows : Strategy::PointwiseBlocks;
  }

  /// Decides how the kernel reaches each operand: where it lies, through a buffer, or as one value.
  void choose_staging(const Loop& loop, bool takes_scalars) {
    const bool by_rows = strategy == Strategy::PointwiseRows;
    row_length = loop.axis(0).size;
    for (int i = 0; i < operands; ++i) {
      const Plane plane = loop.plane_of(i);
      if (takes_scalars && i > 0 && plane.col == 0 && (by_rows || plane.row == 0)) {
        scalar_inputs |= 1U << (i - 1);
        call.in_widths[i - 1] = 0;
      } else {
        staged[i] = !(by_rows ? has_direct_rows(loop, i) : has_direct_blocks(loop, i));
      }
    }
  }

  void run(const Block& block, Stage* stages) const {
    // Rows that follow each other no longer do once threads have cut them.
    const bool by_rows = strategy == Strategy::PointwiseRows || block.cols != row_length;
    Plane planes[1 + kMaxInputs] = {};
    for (int i = 0; i < operands; ++i) {
      planes[i] = block.planes[i];
      if (!staged[i]) continue;
      const bool one_row = by_rows && i > 0 && planes[i].row == 0;
      if (i > 0) stages[i].load(wanted[i], planes[i], stored[i], one_row ? 1 : block.rows, block.cols);
      planes[i] = dense_plane(stages[i].buffer, one_row ? 0 : block.cols, width_of(wanted[i]));
    }
    const size_t calls = by_rows ? block.rows : 1;
    const size_t count = by_rows ? block.cols : block.rows * block.cols;
    // A row needs no exact end if the next one overwrites the excess, and reads none of it.
    bool may_overrun = planes[0].row == static_cast<Step>(count * call.out_width);
    for (int i = 1; i < operands; ++i) may_overrun &= block.planes[i].data != planes[0].data;
    for (size_t r = 0; r < calls; ++r) {
      const char* in[kMaxInputs] = {};
      for (int i = 1; i < operands; ++i)
        in[i - 1] = is_scalar(i) ? stages[i].hold(wanted[i], planes[i].at(r), stored[i]) : planes[i].at(r);
      if (may_overrun && count >= kGroup && r + 1 < calls) {
        call.kernel(planes[0].at(r), in, count, call.params);
      } else {
        call.run_exact(planes[0].at(r), in, count);
      }
    }
    if (staged[0]) write_plane(block.planes[0], stored[0], stages[0].buffer, wanted[0], block.rows, block.cols);
  }
};

/// Does a small job whose operands are contiguous or 0-d, where planning would cost more than the work.
bool try_at_once(const Tensor& out, Operands inputs, const Mapping& mapping, int64_t count) {
  if (count > static_cast<int64_t>(kStageBytes / 8) || mapping.kernel == nullptr || !out.is_contiguous()) return false;
  if (mapping.result == DType::Complex128 || mapping.inputs[0] == DType::Complex128) return false;
  DenseCall call{mapping.kernel, mapping.params, width_of(mapping.result), {}};
  Stage stages[1 + kMaxInputs];
  alignas(16) char buffers[1 + kMaxInputs][kStageBytes + kReadSlack];
  const char* in[kMaxInputs] = {};
  unsigned scalar_inputs = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Tensor& input = *inputs[i];
    const DType wanted = mapping.inputs[i];
    Stage& stage = stages[i + 1];
    stage.buffer = buffers[i + 1];
    if (input.rank() == 0 && mapping.scalar_inputs != nullptr) {
      scalar_inputs |= 1U << i;
      in[i] = stage.hold(wanted, input.data(), input.dtype);
      continue;
    }
    if (input.numel() != count || !input.is_contiguous()) return false;
    call.in_widths[i] = width_of(wanted);
    in[i] = input.dtype == wanted ? input.data() : stage.buffer;
    if (input.dtype != wanted) convert(stage.buffer, wanted, input.data(), input.dtype, count);
  }
  if (mapping.scalar_inputs != nullptr) *mapping.scalar_inputs = scalar_inputs;
  chosen(Strategy::PointwiseContiguous);
  call.run_exact(out.dtype == mapping.result ? out.data() : buffers[0], in, count);
  if (out.dtype != mapping.result) convert(out.data(), out.dtype, buffers[0], mapping.result, count);
  return true;
}

}  // namespace

int arrange_blocks(Loop& loop, int operands) {
  int crossing = 0;
  for (int i = 1; i < operands && crossing == 0 && loop.axis(1).size > 1; ++i) {
    // A row that is repeated is staged once for many, however scattered it is.
    const bool is_repeated = loop.axis(1).steps[i] == 0 && loop.axis(1).size >= kGroup && loop.axis(0).size < kLongRow;
    if (!is_repeated && loop.pair_with_fastest_axis(i)) crossing = i;
  }
  if (loop.rank() > 2) loop.avoid_tiny_blocks();
  return crossing;
}

void map_apart(const Tensor& out, Operands inputs, const Mapping& mapping) {
  if (fusion::applies_to(out) && fusion::fuse(out, inputs, mapping)) return;
  if (const int64_t count = out.numel(); count == 0 || try_at_once(out, inputs, mapping, count)) return;
  Plan plan{{mapping.kernel, mapping.params, width_of(mapping.result), {}}, 1 + static_cast<int>(inputs.size())};
  const Tensor* operands[1 + kMaxInputs];
  for (int i = 0; i < plan.operands; ++i) {
    operands[i] = i == 0 ? &out : inputs[i - 1];
    plan.stored[i] = operands[i]->dtype;
    plan.wanted[i] = i == 0 ? mapping.result : mapping.inputs[i - 1];
    if (i > 0) plan.call.in_widths[i - 1] = width_of(plan.wanted[i]);
  }
  Loop loop(out.sizes, {operands, static_cast<size_t>(plan.operands)});
  const int crossing = arrange_blocks(loop, plan.operands);

  const size_t cols = loop.axis(0).size;
  const size_t rows = loop.axis(1).size;
  const bool takes_scalars = mapping.scalar_inputs != nullptr;
  plan.strategy = chosen(plan.choose_strategy(loop, crossing != 0, takes_scalars));
  plan.choose_staging(loop, takes_scalars);
  if (takes_scalars) *mapping.scalar_inputs = plan.scalar_inputs;
  size_t widest_staged = 0;
  size_t staged_count = 0;
  Work cost = mapping.cost;
  for (int i = 0; i < plan.operands; ++i) {
    if (plan.staged[i]) widest_staged = std::max(widest_staged, width_of(plan.wanted[i]));
    staged_count += plan.staged[i] ? 1 : 0;
    cost += width_of(plan.stored[i]);
  }

  size_t max_rows = SIZE_MAX;
  size_t max_cols = SIZE_MAX;
  size_t stage_bytes = kStageBytes;
  if (widest_staged != 0 && (mapping.kernel != nullptr || crossing != 0)) {
    size_t height = std::min(rows, tuned::kCrossingRows);
    if (crossing != 0 && mapping.kernel != nullptr && std::min(rows, cols) > kGroup) {
      stage_bytes = tuned::kCrossingBytes / std::bit_ceil(staged_count);
      if (loop.plane_of(crossing).col % tuned::kAliasingStep == 0) {
        height = std::min(rows, 4 * height);
        stage_bytes /= 2;
      }
    }
    const size_t room = stage_bytes / (mapping.kernel != nullptr ? widest_staged : width_of(plan.stored[1]));
    max_cols = crossing != 0 ? std::max(__builtin_align_down(room / height, kGroup), kGroup) : room;
    max_rows = room / std::min(cols, max_cols);
    // Whole groups spare the kernel a tail in every block.
    if (max_rows > kGroup) max_rows -= max_rows % kGroup;
  }
  loop.in_parts(writes_may_race(out, cost * loop.count()) ? 0 : cost, [&](const Loop& part) {
    Stage stages[1 + kMaxInputs];
    alignas(16) char buffers[tuned::kCrossingBytes + (1 + kMaxInputs) * (kGroup * kMaxWidth + kReadSlack)];
    for (size_t i = 0, used = 0; i <= kMaxInputs; ++i) {
      stages[i].buffer = buffers + used;
      used += (plan.staged[i] ? stage_bytes : kGroup * kMaxWidth) + kReadSlack;
    }
    part.for_each_block(max_rows, max_cols, [&](const Block& block) {
      if (mapping.kernel != nullptr) return plan.run(block, stages);
      convert_plane(block.planes[0], plan.stored[0], block.planes[1], plan.stored[1], block.rows, block.cols);
    });
  });
}

void map(const Tensor& out, Operands inputs, const Mapping& mapping) {
  if (out.origin == Tensor::kFresh &&
      std::ranges::none_of(inputs, [&](auto* in) { return in->storage == out.storage; })) {
    return map_apart(out, inputs, mapping);
  }
  check_writable(out);
  Tensor copies[kMaxInputs];
  const Tensor* safe[kMaxInputs];
  for (size_t i = 0; i < inputs.size(); ++i) {
    safe[i] = inputs[i];
    if (!may_overlap(out, *inputs[i]) || (same_elements(out, *inputs[i]) && !may_overlap_itself(out))) continue;
    copies[i] = apart_from(*inputs[i], out);
    safe[i] = &copies[i];
  }
  map_apart(out, {safe, inputs.size()}, mapping);
}

}  // namespace sw
