// What a deferred tensor holds: the formula of its elements, down to tensors that are already in memory. An op on a
// deferred tensor copies its expression, so none depends on another.
#pragma once

#include <optional>

#include "core/tensor.h"
#include "engine/fusion/program.h"
#include "engine/loop.h"
#include "engine/pointwise/map.h"

namespace sw::fusion {

constexpr int kMostDims = 6;
constexpr int kMostLoads = kMaxOperands - 1;

/// Where the elements of a tensor lie, along the dims of an expression.
struct Place {
  char* storage;
  char* data;
  Step steps[kMostDims];
  DType dtype;

  bool operator==(const Place&) const = default;
};

struct Term : Operation {
  /// How many inputs of its kernel are tensors. The rest are the functor's numbers.
  uint8_t tensors;
  /// The kernel's Work for one element.
  uint8_t cost;
  /// Whether the host has given up the storage that is loaded, and left it to the last reader to free.
  bool is_orphan;
  DenseKernel kernel;
  /// Tells constants apart. Their values do not, or the structure of an expression would depend on those.
  uint32_t identity;
  uint64_t value;
  /// What a load converts to its own dtype. For a function, this is where the deferred tensor with this serial will
  /// hold the same values, if it is computed.
  Place place;
  uint32_t serial;
  size_t capacity;

  bool reads_memory() const { return kind == Kind::Load; }
  Plane value_plane() const { return {reinterpret_cast<char*>(const_cast<uint64_t*>(&value))}; }
};

struct Expression {
  Place target;
  int rank;
  /// From the innermost dim of the target outwards.
  size_t sizes[kMostDims];
  /// Whether it loads from the storage that it writes.
  bool is_in_place;
  int count;
  /// Each is needed for the last.
  Term terms[kMostTerms];

  /// Copies only what is used.
  void assign(const Expression& other);
  const Term& root() const { return terms[count - 1]; }
  std::span<Term> used() { return {terms, static_cast<size_t>(count)}; }
  std::span<const Term> used() const { return {terms, static_cast<size_t>(count)}; }
  bool reads(const char* storage) const;
  /// The largest block of the target and the loads that starts at an element, counted along the dims.
  Block block_at(size_t position) const;
  /// About how many additions an element costs.
  int cost() const;
  /// The share of one load, in blocks whose rows lie along this dim.
  int cost_of(const Place& load, int rows) const;
};

/// Adds terms to an expression, each only once. The methods return their positions, which mean nothing after a failure.
class Builder {
 public:
  /// Starts the expression of `out`.
  Builder(Expression& expression, const Tensor& out);
  /// Starts another expression with the target of `model`.
  Builder(Expression& expression, const Expression& model);

  int constant(const void* element, DType stored, DType dtype);
  int load(const Tensor& tensor, DType dtype);
  int convert(int term, DType dtype);
  /// `inputs` has the mapping's tensors, and then its numbers.
  int apply(const Mapping& mapping, std::span<const int> inputs);
  /// Divides float32 by multiplying, which is several times faster, if that gives the same bits.
  std::optional<int> divide(int dividend, float divisor);

  /// The elements of `view`, whose storage is the dense target of `source`. Fails unless each step along the view is
  /// the same step along the dims of `source`, as it is not where a reshape has joined two of those.
  int inline_view(const Expression& source, const Tensor& view);
  /// The same elements as `source`, but those of the tensor with this serial are loaded, since it has been computed.
  int reload(const Expression& source, uint32_t serial);

  /// Returns false after a failure, or if there was no room for all terms.
  bool finish();

 private:
  struct Copy;

  Place place_of(const Tensor& tensor) const;
  int add(const Term& term);
  int multiply(int term, float factor);
  void merge_dims();

  Expression& expression_;
  /// The dim of `out` that each is, counted from its end.
  int dims_[kMostDims];
  int loads_ = 0;
  bool has_failed_ = false;
};

}  // namespace sw::fusion
