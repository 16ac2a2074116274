#include "ops/index/index.h"

#include <new>

#include "core/overlap.h"
#include "engine/copy/copy.h"
#include "engine/index/mask.h"
#include "engine/index/selection.h"
#include "engine/pointwise/map.h"
#include "kernels/pointwise/where.h"
#include "ops/copy/copy.h"

namespace sw::ops {
namespace {

Indices parse_indices(const Tensor& input, const Value& list) {
  const auto items = list.to_list();
  if (items.size() > static_cast<size_t>(input.rank())) {
    fail(Error::Index, "too many indices: {} for shape {}", items.size(), input.sizes);
  }
  Indices indices;
  for (const Value& item : items) indices.entries[indices.count++] = item.is_none() ? nullptr : &item.to_tensor();
  return indices;
}

/// The element of a tensor that has one, as a value to fill with.
Tensor only_value(const Tensor& values, DType dtype) {
  Operand value{values};
  value.sizes = value.strides = {};
  return fill_value(value, dtype);
}

/// Index tensors that are checked against the dims of a tensor, all but their values.
class IndexPlan {
 public:
  struct Entry {
    const Tensor* tensor;
    int dim;
    const CountedMask* mask;
  };

  IndexPlan(const Tensor& input, const Indices& indices) : names_(indices.dim_names) {
    int dim = 0;
    for (const Tensor* tensor : std::span(indices.entries, indices.count)) {
      const int span = tensor != nullptr && is_mask(tensor->dtype) ? tensor->rank() : 1;
      if (dim + span > input.rank()) fail(Error::Index, "too many indices for shape {}", input.sizes);
      if (tensor != nullptr) add(input, *tensor, dim, span);
      dim += span;
    }
  }

  std::span<const Entry> entries() const { return {entries_, count_}; }

  /// The only index, if it is a mask.
  const Entry* lone_mask() const { return count_ == 1 && is_mask(entries_[0].tensor->dtype) ? entries_ : nullptr; }

  bool keeps_rows(const Tensor& input) const { return !contains(indexed_, input.rank() - 1); }

  /// Counts the masks, and returns the shape of the selected elements.
  Dims resolve_shape(const Tensor& input) {
    for (Entry& entry : std::span(entries_, count_)) {
      if (is_mask(entry.tensor->dtype))
        entry.mask = new (temporary<CountedMask>(1).data()) CountedMask(*entry.tensor, entry.tensor->sizes);
      const Dims shape = entry.mask != nullptr ? Dims{entry.mask->count()} : entry.tensor->sizes;
      if (const Dims before = block_; !try_broadcast(block_, shape)) {
        fail(Error::Index, "indices with shapes {} and {} do not broadcast together", before, shape);
      }
    }
    return arrange(input.sizes, block_);
  }

  /// Checks the values of the indices. `tensor` has the shape of the input.
  Selection select(const Tensor& tensor, const Dims& sizes, Checking checking) const {
    Selection selection(tensor, sizes, arrange(tensor.strides, Dims(block_.size(), 0)), checking);
    const int trailing = sizes.size() - block_position() - block_.size();
    const bool is_empty = product(sizes) == 0;
    for (const Entry& entry : entries()) {
      if (entry.mask != nullptr) {
        if (!is_empty) selection.add_offsets(entry.mask->offsets(tensor, entry.dim), trailing);
      } else if (!is_empty || (tensor.sizes[entry.dim] == 0 && product(block_) != 0)) {
        // PyTorch does not look at indices that select nothing, unless they point into an empty dim.
        selection.add_indices(*entry.tensor, trailing, name_of_dim(entry.dim), indexed_dim(tensor, entry.dim, true));
      }
    }
    return selection;
  }

 private:
  int name_of_dim(int dim) const { return names_ != nullptr ? static_cast<int>((*names_)[dim]) : dim; }

  void add(const Tensor& input, const Tensor& tensor, int dim, int span) {
    if (!is_mask(tensor.dtype) && !is_index(tensor.dtype)) {
      fail(Error::DType, "an index must be int64, int32, bool or uint8, not {}; {}", tensor.dtype, kHowToMakeIndices);
    }
    if (span == 0) fail(Error::Index, "a mask must have at least one dim");
    if (is_mask(tensor.dtype) && tensor.sizes != input.sizes.range(dim, dim + span)) {
      fail(Error::Index, "a mask of shape {} does not match the sizes {} from dim {} on", tensor.sizes,
           input.sizes.range(dim, dim + span), name_of_dim(dim));
    }
    are_adjacent_ &= count_ == 0 || contains(indexed_, dim - 1);
    indexed_ |= ((1U << span) - 1) << dim;
    entries_[count_++] = {&tensor, dim, nullptr};
  }

  int block_position() const { return are_adjacent_ && count_ != 0 ? entries_[0].dim : 0; }

  /// The sizes or strides of the dims that stay whole, with `block` in the place of the indexed ones.
  Dims arrange(const Dims& whole, const Dims& block) const {
    const int position = block_position();
    Dims result = whole.range(0, position);
    result.append(block);
    for (int d = position; d < whole.size(); ++d) {
      if (!contains(indexed_, d)) result.push_back(whole[d]);
    }
    return result;
  }

  Entry entries_[kMaxRank];
  size_t count_ = 0;
  const Dims* names_;
  DimSet indexed_ = 0;
  bool are_adjacent_ = true;
  Dims block_;
};

}  // namespace

Tensor row_major_result(const Dims& sizes, DType dtype, const Out& out) {
  return out.is_in_place() ? out.fitted(sizes, dtype) : out.strided(sizes, dtype);
}

void check_values_dtype(const Tensor& input, const Tensor& values) {
  if (values.dtype == input.dtype) return;
  fail(Error::DType, "cannot write {} values into a {} tensor through indices; convert them with .to('{}')",
       values.dtype, input.dtype, input.dtype);
}

void select_into(const Tensor& out, const Tensor& mask, const Tensor& yes, const Tensor& no) {
  map(out, {{&mask, &yes, &no}}, {select_kernel(out.width()), out.dtype, {mask.dtype, out.dtype, out.dtype}});
}

Tensor read_indexed(const Tensor& input, const Indices& indices, const Out& out) {
  IndexPlan plan(input, indices);
  if (plan.entries().empty()) return materialize(input, out);
  const Dims sizes = plan.resolve_shape(input);
  const IndexPlan::Entry* lone = plan.lone_mask();
  if (lone != nullptr && lone->tensor->rank() == input.rank()) {
    Tensor result = out.contiguous(sizes, input.dtype);
    lone->mask->gather(result.data(), input);
    return result;
  }
  Tensor result = out.strided(sizes, input.dtype);
  const Tensor source = plan.keeps_rows(input) ? packed_for(input, result.numel()) : input;
  plan.select(source, sizes, checking_for(result)).gather(result);
  return result;
}

Tensor write_indexed(const Tensor& input, const Indices& indices, const Tensor& values, bool accumulate,
                     const Out& out) {
  IndexPlan plan(input, indices);
  if (plan.entries().empty()) fail(Error::Index, "at least one index must be a tensor");
  const IndexPlan::Entry* lone = plan.lone_mask();
  const bool is_fill = lone != nullptr && values.numel() == 1 && !accumulate;
  if (!is_fill) check_values_dtype(input, values);
  if (accumulate) check_arithmetic(input.dtype);
  Tensor result = out.to_update(input);

  // Blending visits every element, so it pays only where each entry of the mask decides few of them.
  if (is_fill && (input.empty() || product(input.sizes.range(lone->dim + lone->tensor->rank(), input.rank())) == 1)) {
    Tensor mask = *lone->tensor;
    while (lone->dim + mask.rank() < input.rank()) mask.insert_dim(mask.rank(), 1, 0);
    select_into(result, mask, only_value(values, input.dtype), input);
    return result;
  }

  const Dims sizes = plan.resolve_shape(input);
  if (!is_fill) check_broadcasts_to(values.sizes, sizes);
  const Tensor source = is_fill ? only_value(values, input.dtype) : apart_from(values, result);
  const ReductionType reduction = accumulate ? ReductionType::Add : ReductionType::Replace;
  if (lone != nullptr && lone->tensor->rank() == input.rank() && !may_overlap(*lone->tensor, result)) {
    assign(result, input);
    lone->mask->scatter(result, source.data(), source.numel() == 1 ? 0 : source.step(0),
                        scatter_reduce_kernel(reduction, input.dtype, input.width()));
    return result;
  }
  const Selection selection = plan.select(result, sizes, checking_for(result));
  assign(result, input);
  selection.scatter(source, reduction);
  return result;
}

Tensor index(const Tensor& input, const Value& indices, const Out& out) {
  return read_indexed(input, parse_indices(input, indices), out);
}

Tensor index_put(const Tensor& input, const Value& indices, const Tensor& values, std::optional<bool> accumulate,
                 const Out& out) {
  return write_indexed(input, parse_indices(input, indices), values, accumulate.value_or(false), out);
}

}  // namespace sw::ops
