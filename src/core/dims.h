#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

namespace sw {

constexpr int kMaxRank = 16;

/// Sizes, element counts and strides stay exact as JavaScript numbers.
constexpr int64_t kMaxSize = (int64_t{1} << 53) - 1;

using IntList = std::span<const int64_t>;

/// A set of dims, one bit each.
using DimSet = uint32_t;
constexpr bool contains(DimSet set, int dim) { return ((set >> dim) & 1) != 0; }

/// Sizes or strides: an inline list that refuses to grow past kMaxRank.
class Dims {
 public:
  Dims() {}  // NOLINT(modernize-use-equals-default): `Dims{}` would then zero all the slots.
  Dims(int count, int64_t value);
  Dims(IntList values);
  Dims(std::initializer_list<int64_t> values) : Dims(IntList(values.begin(), values.size())) {}
  Dims(const Dims& other) { *this = other; }
  Dims& operator=(const Dims& other);
  ~Dims() = default;

  /// At most kMaxRank entries, each still to be assigned.
  static Dims unset(int count) {
    Dims dims;
    dims.size_ = count;
    return dims;
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  int64_t& operator[](int i) { return values_[i]; }
  int64_t operator[](int i) const { return values_[i]; }
  int64_t& back() { return values_[size_ - 1]; }
  int64_t back() const { return values_[size_ - 1]; }
  int64_t* begin() { return values_; }
  int64_t* end() { return values_ + size_; }
  const int64_t* begin() const { return values_; }
  const int64_t* end() const { return values_ + size_; }
  operator IntList() const { return {values_, static_cast<size_t>(size_)}; }

  /// The entries from `first` up to `last`.
  IntList range(int first, int last) const { return {values_ + first, values_ + last}; }

  void push_back(int64_t value);
  void append(IntList values);
  void insert(int position, int64_t value);
  void erase(int position);
  bool operator==(const Dims& other) const;

 private:
  int size_ = 0;
  int64_t values_[kMaxRank];
};

/// The product of sizes that have passed check_shape.
int64_t product(IntList sizes);

/// Refuses negative sizes, and shapes with more than kMaxSize elements. Returns the number of elements.
int64_t check_shape(IntList sizes);

/// Sums and products of sizes or strides, refused where they pass kMaxSize.
int64_t checked_add(int64_t a, int64_t b);
int64_t checked_mul(int64_t a, int64_t b);

/// Resolves a negative dim. As in PyTorch, a 0-d tensor accepts 0 and -1.
int wrap_dim(int64_t dim, int rank);

/// Resolves each dim, and refuses repeats.
DimSet wrap_dims(IntList dims, int rank);

/// Resolves a negative index into a dim of this size.
int64_t wrap_index(int64_t index, int dim, int64_t size);
[[noreturn]] void fail_out_of_bounds(int64_t index, int dim, int64_t size);

/// Widens `shape` to its broadcast with `other`. Returns false if there is none.
bool try_broadcast(Dims& shape, const Dims& other);
Dims broadcast_shapes(const Dims& a, const Dims& b);

/// Whether `from` expands to exactly `to`.
bool broadcasts_to(const Dims& from, const Dims& to);
void check_broadcasts_to(const Dims& from, const Dims& to);

}  // namespace sw
