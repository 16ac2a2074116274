#include "engine/fusion/expression.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "engine/fusion/tuning.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

/// A factor for which `byte * factor * (1 / (factor * divisor))` is `byte / divisor` for every byte, or else 0.
/// For 255 it is 3.
float exact_factor(float divisor) {
  constexpr int kMostFactor = 15;
  for (int odd = 1; odd <= kMostFactor; odd += 2) {
    const auto factor = static_cast<float>(odd);
    const float rest = 1 / (factor * divisor);
    float byte = 255;
    while (byte >= 0 && byte * factor * rest == byte / divisor) --byte;
    if (byte < 0) return factor;
  }
  return 0;
}

}  // namespace

bool Expression::reads(const char* storage) const {
  return std::ranges::any_of(used(),
                             [&](const Term& term) { return term.reads_memory() && term.place.storage == storage; });
}

int Expression::cost_of(const Place& load, int rows) const {
  const auto width = static_cast<Step>(width_of(load.dtype));
  const bool has_long_rows = rank == 1 || sizes[0] >= tuned::kLongRow;
  const bool is_repeated = load.steps[has_long_rows ? 0 : rows] == 0;
  const bool is_dense = load.steps[0] == width && (has_long_rows || load.steps[rows] == times(sizes[0], width));
  int cost = is_repeated || load.dtype == DType::Float32 ? 1 : (width == 1 ? 2 : 4);
  if (!is_dense && !is_repeated) cost += width == 1 ? tuned::kStagingCost / 2 : tuned::kStagingCost;
  if (rank <= 2) return cost;
  return cost + static_cast<int>(std::min<size_t>(tuned::kBlockCost / sizes[0] / sizes[rows], tuned::kStagingCost));
}

int Expression::cost() const {
  // A load that runs across the target makes its own fastest dim the rows of every block.
  int rows = 1;
  for (const Term& term : used()) {
    const Step* steps = term.place.steps;
    for (int d = 2; d < rank && term.reads_memory() && steps[1] != 0; ++d) {
      if (steps[d] != 0 && std::abs(steps[d]) < std::min(std::abs(steps[0]), std::abs(steps[1]))) rows = d;
    }
  }
  int total = 0;
  for (const Term& term : used()) {
    if (term.reads_memory()) {
      total += cost_of(term.place, rows);
    } else if (term.formula != Formula::Load) {
      total += term.formula < Formula::Lerp ? 1 : (term.formula == Formula::ToFloat16 ? 12 : 3);
    }
  }
  return total;
}

Builder::Builder(Expression& expression, const Tensor& out) : expression_(expression) {
  int& rank = expression.rank;
  rank = expression.count = 0;
  const auto stride = [&](int from_end) { return std::abs(out.strides[out.rank() - from_end]); };
  for (int from_end = 1; from_end <= out.rank(); ++from_end) {
    if (out.sizes[out.rank() - from_end] == 1) continue;
    has_failed_ |= rank == kMostDims;
    if (has_failed_) break;
    int d = rank++;
    for (; d > 0 && stride(dims_[d - 1]) > stride(from_end); --d) dims_[d] = dims_[d - 1];
    dims_[d] = from_end;
  }
  for (int d = 0; d < rank; ++d) expression.sizes[d] = out.sizes[out.rank() - dims_[d]];
  expression.target = place_of(out);
}

Builder::Builder(Expression& expression, const Expression& model) : expression_(expression) {
  expression = model;
  expression.count = 0;
}

Place Builder::place_of(const Tensor& tensor) const {
  Place place{tensor.storage, tensor.data(), {}, tensor.dtype};
  for (int d = 0; d < expression_.rank; ++d) {
    const int dim = tensor.rank() - dims_[d];
    if (dim >= 0 && tensor.sizes[dim] != 1) place.steps[d] = tensor.step(dim);
  }
  return place;
}

int Builder::add(const Term& term) {
  for (int i = 0; i < expression_.count; ++i) {
    const Term& known = expression_.terms[i];
    // The formula, the inputs and the value.
    if (read<uint64_t>(&known) != read<uint64_t>(&term)) continue;
    if (term.formula != Formula::Load || known.place == term.place) return i;
  }
  has_failed_ |= expression_.count == kMostTerms || (term.reads_memory() && ++loads_ > kMostLoads);
  if (has_failed_) return 0;
  expression_.terms[expression_.count] = term;
  return expression_.count++;
}

int Builder::constant(float value) { return add({.formula = Formula::Load, .value = value}); }

int Builder::load(const Tensor& tensor) {
  return add({.formula = Formula::Load, .place = place_of(tensor), .capacity = tensor.capacity});
}

int Builder::apply(Formula formula, int first, int second, int third) {
  return add({formula, {static_cast<uint8_t>(first), static_cast<uint8_t>(second), static_cast<uint8_t>(third)}});
}

int Builder::divide(int dividend, int divisor) {
  const Term& top = expression_.terms[dividend];
  const float value = expression_.terms[divisor].value;
  float factor = 0;
  if (!has_failed_ && expression_.terms[divisor].is_constant() && std::isnormal(value)) {
    if ((std::bit_cast<uint32_t>(value) & 0x7FFFFF) == 0) {
      factor = 1;
    } else if (top.reads_memory() && top.place.dtype == DType::UInt8) {
      factor = exact_factor(value);
    }
  }
  if (factor == 0) return apply(Formula::Div, dividend, divisor);
  if (factor != 1) dividend = apply(Formula::Mul, dividend, constant(factor));
  return apply(Formula::Mul, dividend, constant(1 / (factor * value)));
}

int Builder::convert(int term, DType from, DType to) {
  if (to == from || to == DType::Float32 || from == DType::Bool) return term;
  // A load rounds any dtype to float32, which is also its way to a half dtype, but not to an integer.
  has_failed_ |= !fits_tape(from) && !is_half(to);
  if (to == DType::Bool) return apply(Formula::Ne, term, constant(0));
  if (from == DType::UInt8) return term;
  return apply(
      to == DType::UInt8 ? Formula::ToUInt8 : (to == DType::Float16 ? Formula::ToFloat16 : Formula::ToBFloat16), term);
}

/// Copies terms from another expression.
struct Builder::Copy {
  Builder& builder;
  const Expression& source;
  uint32_t computed_serial = 0;
  /// The position in `source` of the first element, and how far a step along each dim moves it.
  Step start[kMostDims] = {};
  Step moves[kMostDims][kMostDims] = {};
  /// The new position of each term plus 1.
  uint8_t copied[kMostTerms] = {};

  Place moved(const Place& from) const {
    Place place{from.storage, from.data, {}, from.dtype};
    for (int k = 0; k < source.rank; ++k) {
      place.data += start[k] * from.steps[k];
      for (int d = 0; d < builder.expression_.rank; ++d) place.steps[d] += moves[d][k] * from.steps[k];
    }
    return place;
  }

  int copy(int position) {
    if (copied[position] != 0) return copied[position] - 1;
    Term term = source.terms[position];
    if (term.serial == computed_serial && term.serial != 0)
      term = {.formula = Formula::Load, .place = term.place, .capacity = term.capacity};
    if (term.place.storage != nullptr) term.place = moved(term.place);
    for (int i = 0; i < inputs_of(term.formula); ++i) term.inputs[i] = copy(term.inputs[i]);
    return (copied[position] = builder.add(term) + 1) - 1;
  }
};

int Builder::inline_view(const Expression& source, const Tensor& view) {
  has_failed_ |= view.dtype != source.target.dtype;
  const Place place = place_of(view);
  Copy copy{*this, source};
  const auto split = [&](Step bytes, Step* digits) {
    Step rest = bytes / static_cast<Step>(view.width());
    for (int k = 0; k < source.rank; ++k) {
      digits[k] = rest % static_cast<Step>(source.sizes[k]);
      rest /= static_cast<Step>(source.sizes[k]);
    }
  };
  split(place.data - place.storage, copy.start);
  for (int d = 0; d < expression_.rank; ++d) split(place.steps[d], copy.moves[d]);
  for (int k = 0; k < source.rank; ++k) {
    int64_t ends[] = {copy.start[k], copy.start[k]};
    for (int d = 0; d < expression_.rank; ++d)
      ends[copy.moves[d][k] < 0 ? 0 : 1] += int64_t{copy.moves[d][k]} * (expression_.sizes[d] - 1);
    has_failed_ |= ends[0] < 0 || ends[1] >= source.sizes[k];
  }
  return has_failed_ ? 0 : copy.copy(source.root);
}

int Builder::reload(const Expression& source, uint32_t serial) {
  Copy copy{*this, source, serial};
  for (int d = 0; d < source.rank; ++d) copy.moves[d][d] = 1;
  return copy.copy(source.root);
}

void Builder::merge_dims() {
  Expression& e = expression_;
  for (int d = e.rank - 1; d > 0; --d) {
    const auto continues = [&](const Place& place) {
      return place.steps[d] == times(e.sizes[d - 1], place.steps[d - 1]);
    };
    if (!continues(e.target) || !std::ranges::all_of(e.used(), continues, &Term::place)) continue;
    const auto erase = [&](auto* values) {
      for (int k = d; k < kMostDims; ++k) values[k] = k + 1 < kMostDims ? values[k + 1] : 0;
    };
    e.sizes[d - 1] *= e.sizes[d];
    erase(e.sizes);
    erase(e.target.steps);
    for (Term& term : e.used()) erase(term.place.steps);
    --e.rank;
  }
}

bool Builder::finish(int root) {
  if (has_failed_) return false;
  expression_.root = root;
  merge_dims();
  return true;
}

}  // namespace sw::fusion
