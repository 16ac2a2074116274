// Building the tables of a selection. engine/transfer.cpp moves the elements.
#include "engine/selection.h"

#include <algorithm>
#include <atomic>

#include "engine/copy.h"
#include "engine/loop.h"
#include "engine/map.h"

namespace sw {
namespace {

void line_up(Tensor& table, int trailing) {
  for (int i = 0; i < trailing; ++i) table.insert_dim(table.rank(), 1, 0);
}

/// Sets `table` to the offsets of `indices`, or adds them to it. Returns false if any is out of bounds.
bool write_offsets(const Tensor& table, const Tensor& indices, const IndexedDim& into, bool add, int64_t& culprit) {
  const size_t width = indices.width();
  const Loop loop(table.sizes, {{&table, &indices}}, ~DimSet{0});
  const size_t cols = loop.axis(0).size;
  std::atomic<bool> valid = true;
  const auto convert = [&](char* offsets, const char* source, size_t count) {
    const size_t done = to_offsets(reinterpret_cast<Step*>(offsets), source, width, count, into, add);
    if (done == count || !valid.exchange(false)) return;
    culprit = width == 8 ? read<int64_t>(source + 8 * done) : read<int32_t>(source + 4 * done);
  };
  if (cols == loop.count() && (cols == 1 || loop.axis(0).steps[1] == static_cast<Step>(width))) {
    parallel_for(cols, Work{cols} * (width + 4), [&](size_t begin, size_t end) {
      convert(table.data() + 4 * begin, indices.data() + width * begin, end - begin);
    });
    // Threads may have met a later culprit first. Messages name the earliest.
    if (!valid.exchange(true)) convert(table.data(), indices.data(), cols);
    return valid;
  }
  constexpr size_t kStaged = 1024;
  alignas(16) char staged[kStaged * 8 + kReadSlack];
  loop.for_each_block(std::max<size_t>(kStaged / cols, 1), kStaged, [&](const Block& block) {
    read_plane(staged, indices.dtype, block.planes[1], indices.dtype, block.rows, block.cols);
    convert(block.planes[0].data, staged, block.rows * block.cols);
  });
  return valid;
}

void add_words(char* out, const char* const* in, size_t count, const void* /*params*/) {
  for (size_t i = 0; i < 4 * count; i += 16) store(out + i, wasm_i32x4_add(load(in[0] + i), load(in[1] + i)));
}

}  // namespace

Selection::Selection(const Tensor& source, const Dims& sizes, const Dims& strides)
    : source_(source), base_{source.storage, source.capacity, source.origin, source.dtype,
                             Category::None, source.offset,   sizes,         strides} {
  check_visitable(sizes);
}

Tensor* Selection::table_to_extend(const Dims& sizes) {
  for (int i = 0; i < table_count_; ++i) {
    if (broadcasts_to(sizes, tables_[i].sizes)) return &tables_[i];
  }
  return nullptr;
}

void Selection::add_indices(const Tensor& indices, int trailing, int dim, const IndexedDim& into) {
  if (indices.empty()) return;
  Tensor distinct = without_broadcast(indices);
  line_up(distinct, trailing);
  int64_t culprit = 0;
  if (const Tensor* table = table_to_extend(distinct.sizes)) {
    if (write_offsets(*table, distinct, into, true, culprit)) return;
  } else {
    const Tensor offsets = temporary_tensor(distinct.sizes, DType::Int32);
    if (write_offsets(offsets, distinct, into, false, culprit)) return add_offsets(offsets, 0);
  }
  fail_out_of_bounds(culprit, dim, into.size);
}

void Selection::add_offsets(const Tensor& offsets, int trailing) {
  if (table_count_ == kMaxTables) {
    // Out of operands: the two smallest tables become one.
    const auto swap_smallest_to = [&](int last) {
      std::swap(*std::ranges::min_element(tables_, tables_ + last + 1, {}, &Tensor::numel), tables_[last]);
    };
    swap_smallest_to(kMaxTables - 1);
    swap_smallest_to(kMaxTables - 2);
    Tensor& first = tables_[kMaxTables - 2];
    const Tensor& second = tables_[--table_count_];
    const Tensor sum = temporary_tensor(broadcast_shapes(first.sizes, second.sizes), DType::Int32);
    map_apart(sum, {{&first, &second}}, {add_words, DType::Int32, {DType::Int32, DType::Int32}});
    first = sum;
  }
  Tensor& table = tables_[table_count_++] = offsets;
  line_up(table, trailing);
}

}  // namespace sw
