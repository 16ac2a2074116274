#include "ops/linalg/einsum.h"

#include <algorithm>
#include <cmath>

#include "core/promotion.h"
#include "engine/copy/copy.h"
#include "ops/linalg/equation.h"
#include "ops/matmul/complex_matmul.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/complex.h"
#include "ops/reduce/complex_sum.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// The search for the cheapest pair looks at this many terms, so its time stays linear in their number.
constexpr size_t kSearchedTerms = 32;

/// Writing an element of an intermediate result and reading it again costs about this many multiplications.
constexpr double kElementCost = 8;

/// Where a subscript is in a list, or -1.
int find(const Dims& list, int64_t subscript) {
  int d = list.size() - 1;
  while (d >= 0 && list[d] != subscript) --d;
  return d;
}

/// An operand or an intermediate result. It has no subscript twice, and no dim of size 1.
struct Term {
  Tensor tensor;
  Dims subscripts;

  bool has(int64_t subscript) const { return find(subscripts, subscript) >= 0; }

  /// A view with these subscripts, which include its own. The others have size 1.
  Tensor arranged(const Dims& order) const {
    Tensor view = tensor;
    view.sizes = view.strides = Dims(order.size(), 1);
    for (int d = 0; d < subscripts.size(); ++d) {
      const int place = find(order, subscripts[d]);
      view.sizes[place] = tensor.sizes[d];
      view.strides[place] = tensor.strides[d];
    }
    return view;
  }
};

class Contraction {
 public:
  Contraction(const Equation& equation, TensorList operands)
      : equation_(equation), terms_(temporary<Term>(operands.size())) {
    for (const int64_t subscript : equation.output) {
      uses_[subscript] = 1;
      ranks_[subscript] = find(equation.output, subscript) - kMaxRank;
    }
    for (size_t i = 0; i < operands.size(); ++i) {
      add_term(terms_[i], operands[i], equation.inputs[i]);
      has_one_dtype_ &= operands[i].dtype == operands[0].dtype;
    }
  }

  Tensor run() {
    for (Term& term : terms_) sum_alone(term);
    for (; terms_.size() > 1; terms_ = terms_.subspan(1)) {
      size_t first = 0;
      size_t second = 1;
      double least = INFINITY;
      for (size_t j = 1; j < std::min(terms_.size(), kSearchedTerms) && terms_.size() > 2; ++j) {
        for (size_t i = 0; i < j; ++i) {
          if (const double cost = cost_of(terms_[i], terms_[j]); cost < least) least = cost, first = i, second = j;
        }
      }
      terms_[second] = contract(terms_[first], terms_[second]);
      terms_[first] = terms_[0];
    }
    return terms_[0].arranged(equation_.output);
  }

 private:
  /// Takes the diagonal of a repeated subscript.
  void add_term(Term& term, const Tensor& operand, const Dims& subscripts) {
    term.tensor = operand;
    term.subscripts = term.tensor.sizes = term.tensor.strides = {};
    for (int d = 0; d < subscripts.size(); ++d) {
      const int earlier = find(term.subscripts, subscripts[d]);
      if (earlier >= 0) {
        term.tensor.strides[earlier] += operand.strides[d];
      } else if (operand.sizes[d] != 1 || (terms_.size() == 1 && uses_[subscripts[d]] == 0)) {
        // As in PyTorch, a lone operand is summed even over a dim of size 1, which decides its dtype.
        term.tensor.insert_dim(term.subscripts.size(), operand.sizes[d], operand.strides[d]);
        term.subscripts.push_back(subscripts[d]);
        ++uses_[subscripts[d]];
      }
    }
  }

  /// Sums over the subscripts that nothing else has.
  void sum_alone(Term& term) const {
    Dims dims;
    for (int d = term.subscripts.size() - 1; d >= 0; --d) {
      if (uses_[term.subscripts[d]] != 1) continue;
      dims.push_back(d);
      term.subscripts.erase(d);
    }
    if (!dims.empty()) term.tensor = complex_sum(term.tensor, dims, {}, {}, {});
  }

  double cost_of(const Term& a, const Term& b) const {
    double results = 1;
    double terms = 1;
    for (const int64_t subscript : a.subscripts)
      (b.has(subscript) && uses_[subscript] == 2 ? terms : results) *= static_cast<double>(equation_.sizes[subscript]);
    for (const int64_t subscript : b.subscripts)
      results *= a.has(subscript) ? 1 : static_cast<double>(equation_.sizes[subscript]);
    return results * (terms + kElementCost);
  }

  /// Keeps a list in the order of the result, with the subscripts that it lacks last.
  void insert(Dims& list, int64_t subscript) const {
    int place = list.size();
    while (place > 0 && ranks_[list[place - 1]] > ranks_[subscript]) --place;
    list.insert(place, subscript);
  }

  int64_t size_of(const Dims& list) const {
    int64_t size = 1;
    for (const int64_t subscript : list) size *= equation_.sizes[subscript];
    return size;
  }

  Tensor as_matrices(const Term& term, const Dims& batch, const Dims& rows, const Dims& cols) const {
    Dims order = batch;
    order.append(rows);
    order.append(cols);
    const Tensor view = term.arranged(order);
    Dims sizes = view.sizes.range(0, batch.size());
    sizes.append({{size_of(rows), size_of(cols)}});
    return reshape(view, sizes);
  }

  Term contract(Term& a, Term& b) {
    Dims batch;
    Dims summed;
    Dims own[2];
    // The larger operand orders the sum, so that it is the one that needs no copy.
    const bool is_a_larger = a.tensor.numel() >= b.tensor.numel();
    for (const int side : {0, 1}) {
      const Term& term = side == 0 ? a : b;
      for (const int64_t d : dim_order(term.tensor)) {
        const int64_t subscript = term.subscripts[static_cast<int>(d)];
        if (!(side == 0 ? b : a).has(subscript)) {
          insert(own[side], subscript);
        } else if (is_a_larger == (side == 0)) {
          insert(--uses_[subscript] == 1 ? summed : batch, subscript);
        }
      }
    }
    // A sum alone has made integers int64, which is no reason to refuse.
    if (summed.empty() || has_one_dtype_) {
      const DType dtype = promote_types(a.tensor.dtype, b.tensor.dtype);
      for (Term* term : {&a, &b}) term->tensor = as_dtype(term->tensor, dtype);
    }
    const bool swaps = !own[0].empty() && !own[1].empty() && ranks_[own[1].back()] < ranks_[own[0][0]];
    const Dims& rows = own[swaps ? 1 : 0];
    const Dims& cols = own[swaps ? 0 : 1];
    Dims subscripts = batch;
    for (const Dims* list : {&rows, &cols}) {
      for (const int64_t subscript : *list)
        summed.empty() ? insert(subscripts, subscript) : subscripts.push_back(subscript);
    }
    if (summed.empty()) return {complex_mul(a.arranged(subscripts), b.arranged(subscripts)), subscripts};
    Dims shape = subscripts;
    for (int64_t& size : shape) size = equation_.sizes[size];
    const Tensor left = as_matrices(swaps ? b : a, batch, rows, summed);
    const Tensor right = as_matrices(swaps ? a : b, batch, summed, cols);
    return {view_shape(multiply_parts(matmul, left, right, {}), shape), subscripts};
  }

  const Equation& equation_;
  std::span<Term> terms_;
  /// How many terms have each subscript, with the result as one.
  int uses_[kSubscripts] = {};
  /// Negative and ascending for the subscripts of the result, and 0 for the others.
  int ranks_[kSubscripts] = {};
  bool has_one_dtype_ = true;
};

}  // namespace

Tensor einsum(const Value& equation, TensorList operands) {
  if (!equation.is_text()) equation.fail_expected("a string");
  return Contraction(Equation(equation.text, operands), operands).run();
}

}  // namespace sw::ops
