#include "engine/fusion/evaluate.h"

#include <algorithm>
#include <bit>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/pointwise/map.h"
#include "kernels/copy/convert.h"

namespace sw::fusion {
namespace {

using Home = Schedule::Home;

void describe(Tensor& tensor, const Expression& expression, const Place& place) {
  tensor.storage = place.data;
  tensor.origin = Tensor::kTemporary;
  tensor.dtype = place.dtype;
  for (int d = expression.rank - 1; d >= 0; --d) {
    tensor.sizes.push_back(expression.sizes[d]);
    tensor.strides.push_back(place.steps[d] / static_cast<Step>(tensor.width()));
  }
}

math::Arguments arguments_of(const Expression& expression, const Term& op) {
  math::Arguments arguments;
  arguments.scalar_inputs = 0;
  for (int i = op.tensors; i < op.arity; ++i)
    write(&arguments.numbers[i - op.tensors], expression.terms[op.inputs[i]].value);
  return arguments;
}

/// The only functor of an expression that one eager call can compute, or else null.
const Term* lone_op(const Expression& expression) {
  const Term* op = &expression.root();
  if (op->kind == Kind::Convert) op = &expression.terms[op->inputs[0]];
  const auto is_leaf = [&](int input) { return expression.terms[input].is_leaf(); };
  return op->kernel != nullptr && std::all_of(op->inputs, op->inputs + op->arity, is_leaf) ? op : nullptr;
}

void run_eagerly(const Expression& expression, const Term& op, const Tensor& out) {
  math::Arguments arguments = arguments_of(expression, op);
  Mapping mapping{.kernel = op.kernel, .result = op.dtype, .params = &arguments, .cost = op.cost};
  if (op.kind != Kind::Select) mapping.scalar_inputs = &arguments.scalar_inputs;
  Tensor inputs[kMaxInputs];
  for (int i = 0; i < op.tensors; ++i) {
    const Term& leaf = expression.terms[op.inputs[i]];
    mapping.inputs[i] = leaf.dtype;
    if (leaf.reads_memory()) {
      describe(inputs[i], expression, leaf.place);
    } else {
      inputs[i] = {leaf.value_plane().data, sizeof leaf.value, Tensor::kTemporary, leaf.dtype};
    }
  }
  const Tensor* const pointers[] = {inputs, inputs + 1, inputs + 2};
  map_apart(out, {pointers, op.tensors}, mapping);
}

/// Whether the eager kernel of a lone op would need no buffer, so that a loop has nothing to gain.
bool is_plain(const Expression& expression, const Term& op) {
  return expression.rank == 1 && &op == &expression.root() &&
         std::ranges::all_of(expression.used(), [](const Term& term) {
           return !term.reads_memory() ||
                  (term.place.dtype == term.dtype && term.place.steps[0] == static_cast<Step>(width_of(term.dtype)));
         });
}

/// A length of at most `most` that cuts `size` into nearly equal parts, of whole steps if there is room for one.
size_t part_length(size_t size, size_t most) {
  if (size <= most || most < kStepPixels) return std::min(size, most);
  return __builtin_align_up(ceil_div(size, ceil_div(size, most - most % kStepPixels)), kStepPixels);
}

}  // namespace

Evaluator::Evaluator(const Schedule& schedule) : schedule_(schedule) {
  for (int t = 0; t < schedule.expression.count; ++t) staged_[t].source = nullptr;
}

Block Evaluator::part_of(const Block& block, size_t row, size_t col, size_t rows, size_t cols) const {
  Block part;
  part.rows = rows;
  part.cols = cols;
  for (int i = 0; i < schedule_.operands; ++i) part.planes[i] = block.planes[i].from(row, col);
  return part;
}

void Evaluator::run(const Block& block) {
  if (block.rows * block.cols <= schedule_.room) return run_tile(block);
  const size_t cols = part_length(block.cols, schedule_.room / std::min(block.rows, schedule_.height));
  const size_t rows = part_length(block.rows, schedule_.room / cols);
  for (size_t r = 0; r < block.rows; r += rows) {
    for (size_t c = 0; c < block.cols; c += cols)
      run_tile(part_of(block, r, c, std::min(rows, block.rows - r), std::min(cols, block.cols - c)));
  }
}

/// Leaves to the kernels what the loops cannot take.
void Evaluator::run_tile(const Block& tile) {
  const Strategy strategy = schedule_.strategy;
  if (strategy == Strategy::FusedKernels) return run_terms(tile);
  const bool by_rows = strategy == Strategy::FusedRows;
  const size_t length = by_rows ? tile.cols : tile.rows;
  const size_t pixels = strategy == Strategy::FusedBlocks ? tile.rows * tile.cols : length;
  if (pixels < kStepPixels || (!by_rows && tile.cols != schedule_.cols)) return run_kernels(tile);
  if (pixels % kStepPixels == 0 || !schedule_.expression.is_in_place) return run_terms(tile);
  const size_t rest = length % kStepPixels;
  const size_t whole = length - rest;
  if (whole != 0) run_terms(by_rows ? part_of(tile, 0, 0, tile.rows, whole) : part_of(tile, 0, 0, whole, tile.cols));
  run_kernels(by_rows ? part_of(tile, 0, whole, tile.rows, rest) : part_of(tile, whole, 0, rest, tile.cols));
}

[[gnu::noinline]] void Evaluator::run_kernels(const Block& tile) const {
  const Schedule kernels(schedule_.expression);
  Evaluator(kernels).run(tile);
}

void Evaluator::run_terms(const Block& tile) {
  const Expression& expression = schedule_.expression;
  const int root = expression.count - 1;
  for (int t = 0; t < root; ++t) {
    const Schedule::Slot& slot = schedule_.slots[t];
    if (expression.terms[t].is_leaf()) {
      planes_[t] = find_leaf(t, tile);
    } else if (slot.home == Home::Dense) {
      compute(t, planes_[t] = dense_plane(buffers_ + slot.buffer, tile.cols, width_of(expression.terms[t].dtype)),
              tile);
    }
  }
  const Schedule::Slot& slot = schedule_.slots[root];
  const Plane& out = tile.planes[0];
  const DType dtype = expression.target.dtype;
  if (expression.root().is_leaf()) {
    planes_[root] = tile.planes[1];
    if (slot.loop == nullptr)
      return convert_plane(out, dtype, planes_[root], expression.root().place.dtype, tile.rows, tile.cols);
  }
  const bool by_rows = slot.loop != nullptr && schedule_.strategy == Strategy::FusedRows;
  if (is_dense(out, by_rows ? 1 : tile.rows, tile.cols, width_of(dtype))) return compute(root, out, tile);
  compute(root, dense_plane(buffers_ + slot.buffer, tile.cols, width_of(dtype)), tile);
  write_plane(out, dtype, buffers_ + slot.buffer, dtype, tile.rows, tile.cols);
}

Plane Evaluator::find_leaf(int term, const Block& tile) {
  const Term& leaf = schedule_.expression.terms[term];
  const Schedule::Slot& slot = schedule_.slots[term];
  const Plane source = leaf.reads_memory() ? tile.planes[slot.operand] : leaf.value_plane();
  if (slot.home == Home::InPlace) return source;
  const DType stored = leaf.reads_memory() ? leaf.place.dtype : leaf.dtype;
  const size_t width = width_of(leaf.dtype);
  const size_t cols = slot.home == Home::Column ? 1 : tile.cols;
  if (same_bits(leaf.dtype, stored) && is_dense(source, tile.rows, cols, width))
    return dense_plane(source.data, cols, width);
  char* const buffer = buffers_ + slot.buffer;
  if (Staged& staged = staged_[term]; source.data != staged.source || cols != staged.cols || tile.rows > staged.rows) {
    staged = {source.data, tile.rows, cols};
    read_plane(buffer, leaf.dtype, source, stored, tile.rows, cols);
  }
  return dense_plane(buffer, cols, width);
}

void Evaluator::compute(int term, const Plane& result, const Block& tile) const {
  const Expression& expression = schedule_.expression;
  const Schedule::Slot& slot = schedule_.slots[term];
  const size_t count = tile.rows * tile.cols;
  if (slot.loop != nullptr) {
    Plane operands[1 + kMostTerms];
    Plane* next = operands;
    *next++ = result;
    for (Terms rest = slot.leaves; rest != 0; rest &= rest - 1) *next++ = planes_[std::countr_zero(rest)];
    if (schedule_.strategy == Strategy::FusedRows) return slot.loop(operands, tile.rows, tile.cols);
    return slot.loop(operands, 1, schedule_.strategy == Strategy::FusedChannels ? tile.rows : count);
  }
  const Term& op = expression.terms[term];
  if (op.kind == Kind::Convert)
    return convert(result.data, op.dtype, planes_[op.inputs[0]].data, expression.terms[op.inputs[0]].dtype, count);
  const math::Arguments arguments = arguments_of(expression, op);
  DenseCall call{op.kernel, &arguments, width_of(op.dtype), {}};
  const char* inputs[kMaxInputs] = {};
  for (int i = 0; i < op.tensors; ++i) {
    inputs[i] = planes_[op.inputs[i]].data;
    call.in_widths[i] = width_of(expression.terms[op.inputs[i]].dtype);
  }
  call.run_exact(result.data, inputs, count);
}

void evaluate(const Expression& expression) {
  Tensor tensors[kMaxOperands];
  const Tensor* pointers[kMaxOperands] = {tensors};
  describe(tensors[0], expression, expression.target);
  const Term* const lone = lone_op(expression);
  if (lone != nullptr && is_plain(expression, *lone)) return run_eagerly(expression, *lone, tensors[0]);
  size_t count = 1;
  for (const Term& term : expression.used()) {
    if (!term.reads_memory()) continue;
    describe(tensors[count], expression, term.place);
    pointers[count] = tensors + count;
    ++count;
  }
  if (expression.root().reads_memory()) return copy_elements(tensors[0], tensors[1]);

  Loop loop(tensors[0].sizes, {pointers, count});
  arrange_blocks(loop, static_cast<int>(count));
  Block whole{loop.axis(1).size, loop.axis(0).size};
  Work cost = expression.cost();
  for (size_t i = 0; i < count; ++i) {
    whole.planes[i] = loop.plane_of(static_cast<int>(i));
    cost += tensors[i].width();
  }
  const Schedule schedule(expression, whole, loop.count());
  if (lone != nullptr && !schedule.is_one_loop) return run_eagerly(expression, *lone, tensors[0]);
  chosen(schedule.strategy);
  loop.in_parts(cost, [&](const Loop& part) {
    Evaluator evaluator(schedule);
    part.for_each_block(SIZE_MAX, SIZE_MAX, [&](const Block& block) { evaluator.run(block); });
  });
}

}  // namespace sw::fusion
