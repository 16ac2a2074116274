#include "engine/fusion/expression.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "engine/fusion/schedule.h"
#include "engine/fusion/tuning.h"
#include "kernels/copy/convert.h"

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

/// In additions.
int conversion_cost(DType to, DType from) {
  if (same_bits(to, from)) return 0;
  return to == DType::Float16 || from == DType::Float16 || !has_pieces(to, from) ? 10 : 1;
}

uint32_t last_identity = 0;

}  // namespace

void Expression::assign(const Expression& other) {
  std::memcpy(this, &other, sizeof other - (kMostTerms - other.count) * sizeof(Term));
}

bool Expression::reads(const char* storage) const {
  return std::ranges::any_of(used(),
                             [&](const Term& term) { return term.reads_memory() && term.place.storage == storage; });
}

Block Expression::block_at(size_t position) const {
  size_t index[kMostDims] = {};
  for (size_t d = 0; position != 0; position /= sizes[d++]) index[d] = position % sizes[d];
  Block block;
  block.rows = rank > 1 && index[0] == 0 ? sizes[1] - index[1] : 1;
  block.cols = sizes[0] - index[0];
  Plane* next = block.planes;
  const auto add = [&](const Place& place) {
    char* data = place.data;
    for (int d = 0; d < rank; ++d) data += times(index[d], place.steps[d]);
    *next++ = {data, place.steps[0], place.steps[1]};
  };
  add(target);
  for (const Term& term : used()) {
    if (term.reads_memory()) add(term.place);
  }
  return block;
}

int Expression::cost_of(const Place& load, int rows) const {
  const auto width = static_cast<Step>(width_of(load.dtype));
  const bool has_long_rows = rank == 1 || sizes[0] >= tuned::kLongRow;
  const bool has_channels = !has_long_rows && sizes[0] <= kMostChannels;
  const Step step = load.steps[has_channels ? rows : 0];
  const bool is_repeated = load.steps[has_long_rows ? 0 : rows] == 0;
  const bool is_dense = load.steps[0] == width && (has_long_rows || load.steps[rows] == times(sizes[0], width));
  int cost = 1;
  if (!is_dense && !is_repeated)
    cost += (has_long_rows || has_channels) && can_gather(step, load.dtype) ? 1 : tuned::kStagingCost;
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
      total += cost_of(term.place, rows) + conversion_cost(term.dtype, term.place.dtype);
    } else if (term.kind == Kind::Convert) {
      total += conversion_cost(term.dtype, terms[term.inputs[0]].dtype);
    } else if (term.kind != Kind::Constant) {
      total += 1 + term.cost * 3 / 4;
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
  expression.assign(model);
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
    if (static_cast<const Operation&>(known) != term || known.kernel != term.kernel || known.identity != term.identity)
      continue;
    if (!term.reads_memory() || known.place == term.place) return i;
  }
  has_failed_ |= expression_.count == kMostTerms || (term.reads_memory() && ++loads_ > kMostLoads);
  if (has_failed_) return 0;
  expression_.terms[expression_.count] = term;
  return expression_.count++;
}

int Builder::constant(const void* element, DType stored, DType dtype) {
  Term term{{Kind::Constant, dtype}};
  term.identity = ++last_identity;
  sw::convert(term.value_plane().data, dtype, static_cast<const char*>(element), stored, 1);
  return add(term);
}

int Builder::load(const Tensor& tensor, DType dtype) {
  Term term{{Kind::Load, dtype}};
  term.place = place_of(tensor);
  term.capacity = tensor.capacity;
  return add(term);
}

int Builder::convert(int term, DType dtype) {
  if (has_failed_ || expression_.terms[term].dtype == dtype) return term;
  return add({{Kind::Convert, dtype, Piece::None, 1, {static_cast<uint8_t>(term)}}, 1});
}

int Builder::apply(const Mapping& mapping, std::span<const int> inputs) {
  Term term{{Kind::Select, mapping.result, Piece::None, static_cast<uint8_t>(inputs.size())}};
  std::ranges::copy(inputs, term.inputs);
  term.tensors = inputs.size() - mapping.numbers;
  term.cost = mapping.cost;
  term.kernel = mapping.kernel;
  if (const math::Functor* functor = mapping.functor) {
    term.kind = functor->gives_bool ? Kind::Test : Kind::Map;
    term.piece = piece_of(*functor, std::ranges::find(functor->kernels, mapping.kernel) - functor->kernels);
  }
  return add(term);
}

int Builder::multiply(int term, float factor) {
  constexpr DType kDType = DType::Float32;
  const int inputs[] = {term, constant(&factor, kDType, kDType)};
  return apply({.kernel = math::kMul.kernels[math::narrowest_kernel(kDType)], .result = kDType, .functor = &math::kMul},
               inputs);
}

std::optional<int> Builder::divide(int dividend, float divisor) {
  if (has_failed_ || !std::isnormal(divisor)) return {};
  if ((std::bit_cast<uint32_t>(divisor) & 0x7FFFFF) == 0) return multiply(dividend, 1 / divisor);
  const Term& top = expression_.terms[dividend];
  const float factor = top.reads_memory() && top.place.dtype == DType::UInt8 ? exact_factor(divisor) : 0;
  if (factor == 0) return {};
  return multiply(multiply(dividend, factor), 1 / (factor * divisor));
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

  /// Into an empty expression, where no term can be there already.
  int copy_all() {
    Expression& expression = builder.expression_;
    std::copy_n(source.terms, expression.count = source.count, expression.terms);
    for (Term& term : expression.used()) {
      if (term.place.storage != nullptr) term.place = moved(term.place);
      if (term.reads_memory()) ++builder.loads_;
    }
    return source.count - 1;
  }

  int copy(int position) {
    if (copied[position] != 0) return copied[position] - 1;
    Term term = source.terms[position];
    if (term.serial == computed_serial && term.serial != 0) {
      term = {{Kind::Load, term.dtype}};
      term.place = source.terms[position].place;
      term.capacity = source.terms[position].capacity;
    }
    if (term.place.storage != nullptr) term.place = moved(term.place);
    for (int i = 0; i < term.arity; ++i) term.inputs[i] = copy(term.inputs[i]);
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
  if (has_failed_) return 0;
  return expression_.count == 0 ? copy.copy_all() : copy.copy(source.count - 1);
}

int Builder::reload(const Expression& source, uint32_t serial) {
  Copy copy{*this, source, serial};
  for (int d = 0; d < source.rank; ++d) copy.moves[d][d] = 1;
  return copy.copy(source.count - 1);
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

bool Builder::finish() {
  if (has_failed_) return false;
  expression_.is_in_place = expression_.reads(expression_.target.storage);
  merge_dims();
  return true;
}

}  // namespace sw::fusion
