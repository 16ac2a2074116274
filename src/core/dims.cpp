#include "core/dims.h"

#include <algorithm>

#include "core/error.h"

namespace sw {
namespace {

void check_rank(size_t rank) {
  if (rank > kMaxRank) fail(Error::Shape, "a tensor has at most {} dims, but this needs {}", kMaxRank, rank);
}

bool is_exact(double value) { return __builtin_fabs(value) <= static_cast<double>(kMaxSize); }

}  // namespace

// no_builtin keeps these few-element loops from becoming memory.copy, a call into the runtime.
[[clang::no_builtin]] Dims::Dims(int count, int64_t value) : size_(count) {
  check_rank(count);
  for (int i = 0; i < count; ++i) values_[i] = value;
}

Dims::Dims(IntList values) { append(values); }

[[clang::no_builtin]] Dims& Dims::operator=(const Dims& other) {  // NOLINT(bugprone-unhandled-self-assignment)
  const int count = size_ = other.size_;
  for (int i = 0; i < count; ++i) values_[i] = other.values_[i];
  return *this;
}

void Dims::push_back(int64_t value) {
  check_rank(size_ + 1);
  values_[size_++] = value;
}

[[clang::no_builtin]] void Dims::append(IntList values) {
  check_rank(size_ + values.size());
  for (const int64_t value : values) values_[size_++] = value;
}

[[clang::no_builtin]] void Dims::insert(int position, int64_t value) {
  check_rank(size_ + 1);
  for (int i = size_++; i > position; --i) values_[i] = values_[i - 1];
  values_[position] = value;
}

[[clang::no_builtin]] void Dims::erase(int position) {
  --size_;
  for (int i = position; i < size_; ++i) values_[i] = values_[i + 1];
}

bool Dims::operator==(const Dims& other) const {
  if (size_ != other.size_) return false;
  for (int i = 0; i < size_; ++i) {
    if (values_[i] != other.values_[i]) return false;
  }
  return true;
}

int64_t product(IntList sizes) {
  int64_t count = 1;
  for (const int64_t size : sizes) count *= size;
  return count;
}

int64_t check_shape(IntList sizes) {
  // While every factor and partial product is below 2^31, nothing can have overflowed.
  uint64_t seen = 0;
  uint64_t small = 1;
  for (const int64_t size : sizes) seen |= static_cast<uint64_t>(size - 1) | (small *= size);
  if (seen >> 31 == 0) return static_cast<int64_t>(small);

  // Empty dims count as 1 here, because strides are products of the other sizes.
  double extent = 1;
  int64_t count = 1;
  for (const int64_t size : sizes) {
    if (size < 0) fail(Error::Shape, "shape {} has a negative size", sizes);
    if (size > 1) extent *= static_cast<double>(size);
    count *= size;
  }
  if (!is_exact(extent)) fail(Error::Shape, "shape {} is too large: the limit is 2^53 - 1 elements", sizes);
  return count;
}

int64_t checked_add(int64_t a, int64_t b) {
  if (!is_exact(static_cast<double>(a) + static_cast<double>(b))) fail(Error::Shape, "{} + {} is too large", a, b);
  return a + b;
}

int64_t checked_mul(int64_t a, int64_t b) {
  if (!is_exact(static_cast<double>(a) * static_cast<double>(b))) fail(Error::Shape, "{} * {} is too large", a, b);
  return a * b;
}

int wrap_dim(int64_t dim, int rank) {
  const int count = std::max(rank, 1);
  if (dim < -count || dim >= count)
    fail(Error::Index, "dim {} is out of range: expected {} to {}", dim, -count, count - 1);
  return static_cast<int>(dim < 0 ? dim + count : dim);
}

DimSet wrap_dims(IntList dims, int rank) {
  DimSet set = 0;
  for (const int64_t given : dims) {
    const int dim = wrap_dim(given, rank);
    if (contains(set, dim)) fail(Error::Argument, "dim {} appears more than once in {}", dim, dims);
    set |= 1U << dim;
  }
  return set;
}

void fail_out_of_bounds(int64_t index, int dim, int64_t size) {
  fail(Error::Index, "{} is out of bounds for dim {} with size {}", index, dim, size);
}

int64_t wrap_index(int64_t index, int dim, int64_t size) {
  if (index < -size || index >= size) fail_out_of_bounds(index, dim, size);
  return index < 0 ? index + size : index;
}

bool try_broadcast(Dims& shape, const Dims& other) {
  while (shape.size() < other.size()) shape.insert(0, 1);
  int64_t* size = shape.end() - other.size();
  for (const int64_t wanted : other) {
    if (*size == 1) *size = wanted;
    if (*size != wanted && wanted != 1) return false;
    ++size;
  }
  return true;
}

Dims broadcast_shapes(const Dims& a, const Dims& b) {
  Dims shape = a;
  if (!try_broadcast(shape, b)) fail(Error::Shape, "shapes {} and {} do not broadcast together", a, b);
  return shape;
}

bool broadcasts_to(const Dims& from, const Dims& to) {
  const int lead = to.size() - from.size();
  if (lead < 0) return false;
  for (int d = 0; d < from.size(); ++d) {
    if (from[d] != 1 && from[d] != to[lead + d]) return false;
  }
  return true;
}

void check_broadcasts_to(const Dims& from, const Dims& to) {
  if (!broadcasts_to(from, to)) fail(Error::Shape, "shape {} does not broadcast to {}", from, to);
}

}  // namespace sw
