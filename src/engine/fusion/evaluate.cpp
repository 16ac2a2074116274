#include "engine/fusion/evaluate.h"

#include <algorithm>
#include <array>

#include "engine/copy/copy.h"
#include "engine/fusion/tuning.h"
#include "engine/pointwise/map.h"
#include "engine/pointwise/tuning.h"
#include "engine/strategy.h"
#include "kernels/pointwise/where.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

/// From a shorter run, loading an accumulator would read past the slack of an allocation.
constexpr size_t kShortestDirect = kTapeLanes - kReadSlack / 4;

/// The root, without a last rounding that storing it does anyway.
int stored_term(const Expression& expression, DType dtype) {
  const Term& root = expression.terms[expression.root];
  const bool is_implied = (root.formula == Formula::ToUInt8 && dtype == DType::UInt8) ||
                          (root.formula == Formula::ToFloat16 && dtype == DType::Float16) ||
                          (root.formula == Formula::ToBFloat16 && dtype == DType::BFloat16);
  return is_implied ? root.inputs[0] : expression.root;
}

Tensor tensor_at(const Expression& expression, const Place& place) {
  Tensor tensor{place.data, 0, Tensor::kTemporary, place.dtype};
  for (int d = expression.rank - 1; d >= 0; --d) {
    tensor.sizes.push_back(expression.sizes[d]);
    tensor.strides.push_back(place.steps[d] / static_cast<Step>(tensor.width()));
  }
  return tensor;
}

bool is_tripled(size_t cols, const Plane& plane, DType dtype) {
  return cols == 3 && plane.col == 0 && plane.row == 4 && dtype == DType::Float32;
}

/// Does a lone op with its eager kernel, which is faster unless the tape can spare an operand its buffer.
bool try_eagerly(const Expression& expression, const Tensor& out) {
  const Term& root = expression.terms[stored_term(expression, out.dtype)];
  const int count = inputs_of(root.formula) - numbers_of(root.formula);
  const bool selects = root.formula == Formula::Where;
  if (!selects && static_cast<size_t>(root.formula) >= std::size(kFunctors)) return false;
  math::Arguments arguments;
  Mapping mapping{select_kernel(4), DType::Float32, {DType::Float32, DType::Float32, DType::Float32}};
  Tensor inputs[kMaxInputs];
  for (int i = 0; i < inputs_of(root.formula); ++i) {
    const Term& term = expression.terms[root.inputs[i]];
    const Place& place = term.place;
    if (term.formula != Formula::Load) return false;
    if (selects && i == 0) {
      mapping.inputs[0] = is_mask(place.dtype) && !term.is_constant() ? place.dtype : DType::Bool;
    } else if (place.steps[0] == 0) {
      if (is_tripled(expression.sizes[0], {nullptr, 0, place.steps[1]}, place.dtype)) return false;
    } else if (is_mask(place.dtype) || (place.steps[0] != 4 && i > 0 && root.inputs[i] == root.inputs[i - 1])) {
      return false;
    }
    if (i >= count)
      arguments.numbers[i - count] =
          splat_element(DType::Float32, reinterpret_cast<const char*>(&term.value), DType::Float32);
    inputs[i] = term.is_constant() ? Tensor{reinterpret_cast<char*>(const_cast<float*>(&term.value)), 4,
                                            Tensor::kTemporary, DType::Float32}
                                   : tensor_at(expression, place);
  }
  if (!selects) {
    const math::Functor& functor = *kFunctors[static_cast<size_t>(root.formula)];
    mapping.kernel = functor.kernels[math::narrowest_kernel(DType::Float32)];
    if (functor.gives_bool) mapping.result = DType::Bool;
    mapping.params = &arguments;
    mapping.cost = functor.cost;
    mapping.scalar_inputs = &arguments.scalar_inputs;
  }
  const Tensor* const pointers[] = {inputs, inputs + 1, inputs + 2};
  map_apart(out, {pointers, static_cast<size_t>(count)}, mapping);
  return true;
}

/// Whether more bytes lie in order down the columns of a block than along its rows. From CHW floats to HWC bytes, the
/// tape then runs along each channel, and only bytes change places.
bool runs_down_columns(const Block& block, Operands operands) {
  int balance = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Plane& plane = block.planes[i];
    const auto width = static_cast<Step>(operands[i]->width());
    if (plane.col != 0 && plane.row != 0) balance += plane.row == width ? width : (plane.col == width ? -width : 0);
  }
  return block.rows >= tuned::kLongRow && balance >= (block.cols < tuned::kLongRow ? 0 : 1);
}

void transpose(Block& block) {
  std::swap(block.rows, block.cols);
  for (Plane& plane : block.planes) plane = plane.transposed();
}

}  // namespace

Evaluator::Evaluator(const Expression& expression, const Block& whole, DType result)
    : expression_(expression), by_rows_(whole.cols >= tuned::kLongRow) {
  operands_[0].stored = result;
  for (int t = 0; t < expression.count; ++t) {
    const Term& term = expression.terms[t];
    for (int i = 0; i < inputs_of(term.formula); ++i) ++uses_[term.inputs[i]];
    if (term.reads_memory()) operands_[operand_of_term_[t] = operand_count_++].stored = term.place.dtype;
  }
  size_t staged_width = 0;
  for (int i = 0; i < operand_count_; ++i) {
    Operand& operand = operands_[i];
    operand.is_scalar = i > 0 && whole.planes[i].col == 0 && (by_rows_ || whole.planes[i].row == 0);
    operand.wanted = is_mask(operand.stored) && !operand.is_scalar ? operand.stored : DType::Float32;
    operand.is_tripled = i > 0 && is_tripled(whole.cols, whole.planes[i], operand.stored);
    operand.source = nullptr;
    if (!is_direct(i, whole)) staged_width += width_of(operand.wanted);
  }
  static_assert(tuned::kDirectBlock / tuned::kLongRow * kShortestDirect <= kMostStaged, "a short last block is staged");
  room_ = by_rows_ && staged_width == 0 ? tuned::kDirectBlock : (staged_width > 3 ? kMostStaged / 2 : kMostStaged);
  // A load that is used twice is spilled first, so that all its users find it in memory.
  for (int t = 0; t < expression.count; ++t) {
    if (uses_[t] > 1 && expression.terms[t].reads_memory()) spill(t);
  }
  compute(stored_term(expression, result));
  const Formula store =
      !is_mask(result) ? Formula::Store : (result == DType::Bool ? Formula::StoreBool : Formula::StoreUInt8);
  steps_[step_count_] = {TapeStep::code_of(store), nullptr, SIZE_MAX};
}

bool Evaluator::is_direct(int operand, const Block& block) const {
  const Operand& of = operands_[operand];
  if (of.stored != of.wanted) return false;
  if (of.is_scalar || of.is_tripled) return true;
  const size_t rows = by_rows_ ? 1 : block.rows;
  return rows * block.cols >= kShortestDirect && is_dense(block.planes[operand], rows, block.cols, width_of(of.wanted));
}

bool Evaluator::is_scalar(int term) const {
  if (expression_.terms[term].formula != Formula::Load) return false;
  return operand_of_term_[term] == 0 || operands_[operand_of_term_[term]].is_scalar;
}

/// Whether a step can take the term as its operand.
bool Evaluator::is_in_memory(int term) const {
  if (is_spilled_[term] || is_scalar(term)) return true;
  const int operand = operand_of_term_[term];
  return operand != 0 && operands_[operand].wanted == DType::Float32 && !operands_[operand].is_tripled;
}

/// Whether a step that adds the term can also do its multiplying.
bool Evaluator::is_simple_product(int term) const {
  const Term& product = expression_.terms[term];
  return product.formula == Formula::Mul && uses_[term] == 1 && is_in_memory(product.inputs[0]) &&
         is_in_memory(product.inputs[1]);
}

void Evaluator::emit(Formula formula, unsigned flags, int term) {
  const int operand = is_spilled_[term] ? 0 : operand_of_term_[term];
  const float* data = is_spilled_[term] ? spills_[term] : &expression_.terms[term].value;
  operand_of_step_[step_count_] = operand;
  steps_[step_count_++] = {TapeStep::code_of(formula, flags | (is_scalar(term) ? TapeStep::kScalar : 0)),
                           reinterpret_cast<char*>(const_cast<float*>(data)), operand != 0 ? SIZE_MAX : 0};
}

void Evaluator::spill(int term) {
  if (is_in_memory(term)) return;
  compute(term);
  if (!std::exchange(is_spilled_[term], true)) emit(Formula::Spill, 0, term);
}

/// Adds the steps that bring a term into the accumulator.
void Evaluator::compute(int term) {
  if (held_ == term) return;
  Formula formula = expression_.terms[term].formula;
  const uint8_t* inputs = expression_.terms[term].inputs;
  auto [first, second, third] = std::array{inputs[0], inputs[1], inputs[2]};
  if (formula == Formula::Add && !is_in_memory(term)) {
    if (is_simple_product(first) && !is_simple_product(second)) std::swap(first, second);
    if (is_simple_product(second)) {
      formula = Formula::AddScaled;
      third = expression_.terms[second].inputs[1];
      second = expression_.terms[second].inputs[0];
    }
  }
  if (is_in_memory(term)) {
    emit(Formula::Load, 0, term);
  } else if (formula == Formula::Load) {
    const DType dtype = expression_.terms[term].place.dtype;
    emit(!is_mask(dtype) ? Formula::LoadTripled : (dtype == DType::Bool ? Formula::LoadBool : Formula::LoadUInt8), 0,
         term);
  } else if (inputs_of(formula) == 1) {
    compute(first);
    emit(formula, 0, term);
  } else if (inputs_of(formula) == 3) {
    spill(third);
    spill(second);
    compute(first);
    emit(formula, is_scalar(third) ? TapeStep::kLastScalar : 0, second);
    emit(formula, 0, third);
  } else if (is_in_memory(first) && (!is_in_memory(second) || held_ == second || is_scalar(first))) {
    compute(second);
    emit(formula, commutes(formula) ? 0 : TapeStep::kReversed, first);
  } else {
    spill(second);
    compute(first);
    emit(formula, 0, second);
  }
  held_ = term;
  if (uses_[term] > 1) spill(term);
}

void Evaluator::run(const Block& block) {
  Plane planes[kMaxOperands];
  bool is_in_place = false;
  for (int i = 0; i < operand_count_; ++i) {
    const Plane& plane = planes[i] = block.planes[i];
    is_in_place |= i > 0 && plane.data == planes[0].data;
    if (is_direct(i, block)) continue;
    Operand& operand = operands_[i];
    const bool is_one_row = i > 0 && plane.row == 0 && (by_rows_ || operand.is_scalar);
    const size_t rows = is_one_row ? 1 : block.rows;
    const size_t cols = operand.is_scalar ? 1 : block.cols;
    if (i > 0 && (plane.data != operand.source || cols != operand.cols || rows > operand.rows)) {
      operand.source = plane.data;
      operand.rows = rows;
      operand.cols = cols;
      read_plane(operand.buffer, operand.wanted, plane, operand.stored, rows, cols);
    }
    planes[i] = dense_plane(operand.buffer, is_one_row ? 0 : cols, width_of(operand.wanted));
  }
  for (int s = 0; s <= step_count_; ++s) {
    const int operand = s < step_count_ ? operand_of_step_[s] : 0;
    if (operand == 0 && s < step_count_) continue;
    steps_[s].data = planes[operand].data;
    steps_[s].row = planes[operand].row;
  }
  run_tape(steps_, steps_ + step_count_, by_rows_ ? block.rows : 1, by_rows_ ? block.cols : block.rows * block.cols,
           is_in_place);
  const Operand& out = operands_[0];
  if (planes[0].data == out.buffer)
    write_plane(block.planes[0], out.stored, out.buffer, out.wanted, block.rows, block.cols);
}

void evaluate(const Expression& expression) {
  const DType dtype = expression.target.dtype;
  Tensor tensors[kMaxOperands] = {tensor_at(expression, expression.target)};
  const Tensor* pointers[kMaxOperands] = {tensors};
  size_t count = 1;
  for (const Term& term : expression.used()) {
    if (!term.reads_memory()) continue;
    pointers[count] = &(tensors[count] = tensor_at(expression, term.place));
    ++count;
  }
  // A lone conversion is the copy engine's, unless passing through float32 could show.
  if (expression.terms[stored_term(expression, dtype)].reads_memory() &&
      (dtype == DType::Float32 || tensors[1].dtype == DType::Float32 || tensors[1].dtype == DType::UInt8))
    return copy_elements(tensors[0], tensors[1]);
  if (try_eagerly(expression, tensors[0])) return;

  const Operands operands{pointers, count};
  Loop loop(tensors[0].sizes, operands);
  const bool crosses = arrange_blocks(loop, static_cast<int>(count)) != 0;
  Block whole{loop.axis(1).size, loop.axis(0).size};
  Work cost = expression.cost();
  for (size_t i = 0; i < count; ++i) {
    whole.planes[i] = loop.plane_of(static_cast<int>(i));
    cost += tensors[i].width();
  }
  const bool transposes = crosses && runs_down_columns(whole, operands);
  if (transposes) transpose(whole);
  chosen(transposes ? Strategy::FusedColumns
                    : (whole.cols >= tuned::kLongRow ? Strategy::FusedRows : Strategy::FusedBlocks));

  loop.in_parts(cost, [&](const Loop& part) {
    Evaluator evaluator(expression, whole, dtype);
    const size_t fewest_rows = crosses ? std::min(whole.rows, tuning::pointwise::kCrossingRows) : 1;
    const size_t room = crosses ? Evaluator::kMostStaged : evaluator.room();
    size_t cols = std::min(whole.cols, room / fewest_rows / kTapeLanes * kTapeLanes);
    size_t rows = room / cols;
    // Whole accumulators spare the tape a tail in every block.
    if (rows > kTapeLanes) rows -= rows % kTapeLanes;
    if (transposes) std::swap(rows, cols);
    part.for_each_block(rows, cols, [&](Block block) {
      if (transposes) transpose(block);
      evaluator.run(block);
    });
  });
}

}  // namespace sw::fusion
