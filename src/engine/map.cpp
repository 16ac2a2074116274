#include "engine/map.h"

#include <algorithm>

#include "core/overlap.h"
#include "engine/copy.h"
#include "engine/loop.h"
#include "kernels/convert.h"

namespace sw {
namespace {

constexpr size_t kStageBytes = 8 << 10;

/// From this length on, a call for each row is cheaper than packing the rows together.
constexpr size_t kLongRow = 64;

/// From this many bytes on, a call for each row is cheaper than filling a buffer with each row's one value.
constexpr size_t kLongStillRow = 512;

bool has_dense_rows(const Plane& plane, size_t cols, size_t width) {
  return cols == 1 || plane.col == static_cast<Step>(width);
}

bool is_dense(const Plane& plane, size_t rows, size_t cols, size_t width) {
  return has_dense_rows(plane, cols, width) && (rows == 1 || plane.row == static_cast<Step>(cols * width));
}

/// Converts between planes with contiguous rows.
void convert_rows(const Plane& dst, DType to, const Plane& src, DType from, size_t rows, size_t cols) {
  if (is_dense(dst, rows, cols, width_of(to)) && is_dense(src, rows, cols, width_of(from)))
    cols *= std::exchange(rows, 1);
  for (size_t r = 0; r < rows; ++r) convert(dst.at(r), to, src.at(r), from, cols);
}

/// Converts the one value of each row before repeating it.
void convert_and_spread(const Plane& dst, DType to, const Plane& src, DType from, size_t rows, size_t cols) {
  constexpr size_t kRows = 512;
  alignas(16) char values[kRows * 8 + kReadSlack];
  for (size_t r = 0; r < rows; r += kRows) {
    const size_t height = std::min(kRows, rows - r);
    const bool is_one_value = src.row == 0;
    read_plane(values, to, src.from(r).transposed(), from, 1, is_one_value ? 1 : height);
    const Plane converted{values, 0, is_one_value ? 0 : static_cast<Step>(width_of(to))};
    move_plane(dst.from(r), converted, height, cols, width_of(to));
  }
}

/// Copies any plane to any other, through a buffer on each side that is too scattered to convert where it lies.
void convert_plane(const Plane& dst, DType to, const Plane& src, DType from, size_t rows, size_t cols) {
  const size_t to_width = width_of(to);
  const size_t from_width = width_of(from);
  if (same_bits(to, from)) return move_plane(dst, src, rows, cols, to_width);
  if (src.col == 0 && cols > 1) return convert_and_spread(dst, to, src, from, rows, cols);
  const auto is_direct = [&](const Plane& plane, size_t width) {
    return cols >= kLongRow ? has_dense_rows(plane, cols, width) : is_dense(plane, rows, cols, width);
  };
  const bool packs = !is_direct(src, from_width);
  const bool spreads = !is_direct(dst, to_width);
  if (!packs && !spreads) return convert_rows(dst, to, src, from, rows, cols);

  alignas(16) char packed[kStageBytes + kReadSlack];
  alignas(16) char converted[kStageBytes + kReadSlack];
  const size_t room = kStageBytes / std::max(packs ? from_width : 1, spreads ? to_width : 1);
  for (size_t r = 0, height = 0; r < rows; r += height) {
    height = std::clamp<size_t>(room / cols, 1, rows - r);
    for (size_t c = 0, length = 0; c < cols; c += length) {
      length = std::min(room, cols - c);
      const Plane source = packs ? dense_plane(packed, length, from_width) : src.from(r, c);
      const Plane target = spreads ? dense_plane(converted, length, to_width) : dst.from(r, c);
      if (packs) move_plane(source, src.from(r, c), height, length, from_width);
      convert_rows(target, to, source, from, height, length);
      if (spreads) move_plane(dst.from(r, c), target, height, length, to_width);
    }
  }
}

/// An operand's buffer, which remembers what it holds: a broadcast operand is the same in block after block.
struct Stage {
  const char* source = nullptr;
  size_t rows = 0;
  size_t cols = 0;
  alignas(16) char buffer[kStageBytes + kReadSlack];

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
      SW_UNROLL for (size_t i = 0; i < kGroup * 8; i += 16) store(buffer + i, value);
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
  /// Whether the kernel runs once for each row of a block, and not once for the block.
  bool by_rows;
  unsigned still_inputs;

  bool is_still(int operand) const { return ((still_inputs << 1 >> operand) & 1) != 0; }

  void run(const Block& block, Stage* stages) const {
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
        in[i - 1] = is_still(i) ? stages[i].hold(wanted[i], planes[i].at(r), stored[i]) : planes[i].at(r);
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
  DenseCall call{mapping.kernel, mapping.params, width_of(mapping.result), {}};
  Stage stages[1 + kMaxInputs];
  const char* in[kMaxInputs] = {};
  unsigned still_inputs = 0;
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Tensor& input = *inputs[i];
    const DType wanted = mapping.inputs[i];
    Stage& stage = stages[i + 1];
    if (input.rank() == 0 && mapping.still_inputs != nullptr) {
      still_inputs |= 1U << i;
      in[i] = stage.hold(wanted, input.data(), input.dtype);
      continue;
    }
    if (input.numel() != count || !input.is_contiguous()) return false;
    call.in_widths[i] = width_of(wanted);
    in[i] = input.dtype == wanted ? input.data() : stage.buffer;
    if (input.dtype != wanted) convert(stage.buffer, wanted, input.data(), input.dtype, count);
  }
  if (mapping.still_inputs != nullptr) *mapping.still_inputs = still_inputs;
  call.run_exact(out.dtype == mapping.result ? out.data() : stages[0].buffer, in, count);
  if (out.dtype != mapping.result) convert(out.data(), out.dtype, stages[0].buffer, mapping.result, count);
  return true;
}

}  // namespace

Vec splat_element(DType to, const char* src, DType from) {
  // Most are plain numbers on their way to float32.
  if (to == DType::Float32 && from == DType::Float64) return wasm_f32x4_splat(static_cast<float>(read<double>(src)));
  if (to == DType::Float32 && from == DType::Int64) return wasm_f32x4_splat(static_cast<float>(read<int64_t>(src)));
  alignas(16) char converted[16];
  if (to != from) convert(converted, to, src, from, 1);
  const char* element = to != from ? converted : src;
  switch (width_of(to)) {
    case 1: return wasm_v128_load8_splat(element);
    case 2: return wasm_v128_load16_splat(element);
    case 4: return wasm_v128_load32_splat(element);
    default: return wasm_v128_load64_splat(element);
  }
}

void read_plane(char* dst, DType to, const Plane& src, DType from, size_t rows, size_t cols) {
  convert_plane(dense_plane(dst, cols, width_of(to)), to, src, from, rows, cols);
}

void write_plane(const Plane& dst, DType to, const char* src, DType from, size_t rows, size_t cols) {
  convert_plane(dst, to, dense_plane(const_cast<char*>(src), cols, width_of(from)), from, rows, cols);
}

void map_apart(const Tensor& out, Operands inputs, const Mapping& mapping) {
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
  bool crosses = false;
  for (int i = 1; i < plan.operands && !crosses && loop.axis(1).size > 1; ++i) crosses = loop.pair_with_fastest_axis(i);
  if (loop.rank() > 2) loop.avoid_tiny_blocks();

  const size_t cols = loop.axis(0).size;
  const size_t rows = loop.axis(1).size;
  const auto plane = [&](int i) { return Plane{nullptr, loop.axis(0).steps[i], loop.axis(1).steps[i]}; };
  const auto is_usable = [&](int i, size_t height) {
    return same_bits(plan.wanted[i], plan.stored[i]) && is_dense(plane(i), height, cols, width_of(plan.stored[i]));
  };
  for (int i = 0; i < plan.operands; ++i) {
    plan.by_rows |=
        cols >= kLongRow && is_usable(i, 1) && !is_usable(i, rows) && (plane(i).row != 0 || cols > 4 * kLongRow);
  }
  plan.by_rows |= crosses && cols >= kLongRow;
  for (int i = 1; i < plan.operands && mapping.still_inputs != nullptr; ++i) {
    if (plane(i).col != 0 || (plane(i).row != 0 && cols < kLongStillRow / width_of(plan.wanted[i]))) continue;
    plan.still_inputs |= 1U << (i - 1);
    plan.call.in_widths[i - 1] = 0;
    plan.by_rows |= plane(i).row != 0;
  }
  if (mapping.still_inputs != nullptr) *mapping.still_inputs = plan.still_inputs;
  size_t widest_staged = 0;
  Work cost = mapping.cost;
  for (int i = 0; i < plan.operands; ++i) {
    plan.staged[i] = !plan.is_still(i) && !is_usable(i, plan.by_rows ? 1 : rows);
    if (plan.staged[i]) widest_staged = std::max(widest_staged, width_of(plan.wanted[i]));
    cost += width_of(plan.stored[i]);
  }

  size_t max_rows = SIZE_MAX;
  size_t max_cols = SIZE_MAX;
  if (widest_staged != 0 && (mapping.kernel != nullptr || crosses)) {
    const size_t room = kStageBytes / (mapping.kernel != nullptr ? widest_staged : width_of(plan.stored[1]));
    constexpr size_t kCrossingRows = 16;
    max_cols = crosses ? __builtin_align_down(room / std::min(rows, kCrossingRows), kGroup) : room;
    max_rows = room / std::min(cols, max_cols);
    // Whole groups spare the kernel a tail in every block.
    if (max_rows > kGroup) max_rows -= max_rows % kGroup;
  }
  loop.in_parts(writes_may_race(out, cost * loop.count()) ? 0 : cost, [&](const Loop& part) {
    Stage stages[1 + kMaxInputs];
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
