#include "engine/fusion/slabs.h"

#include <algorithm>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/fusion/deferred.h"
#include "engine/fusion/feed.h"
#include "engine/join/cat.h"
#include "engine/matmul/matmul.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

constexpr size_t kMostParts = 8;

/// Rows of a tensor, which is contiguous if it has a feed. That computes them into `buffer`.
[[gnu::noinline]] Tensor slab_of(Tensor tensor, const Expression* feed, size_t first, size_t rows, char* buffer) {
  tensor.narrow_dim(0, first, rows);
  if (feed == nullptr) return tensor;
  Feed(*feed).fill(buffer, tensor.data(), tensor.numel());
  tensor.storage = buffer;
  tensor.offset = 0;
  return tensor;
}

/// Makes one dim of those before `end`. Returns false if their strides do not allow it.
bool merge_outer_dims(Tensor& tensor, int end) {
  for (; end > 1; --end) {
    if (tensor.sizes[1] == 1) {
      tensor.erase_dim(1);
      continue;
    }
    if (tensor.sizes[0] != 1 && tensor.strides[0] != tensor.sizes[1] * tensor.strides[1]) return false;
    tensor.sizes[1] *= tensor.sizes[0];
    tensor.erase_dim(0);
  }
  return true;
}

bool try_join_in_slabs(Tensor dst, int dim, TensorList given) {
  if (given.size() > kMostParts || dim == 0 || !merge_outer_dims(dst, dim)) return false;
  Tensor parts[kMostParts];
  for (size_t i = 0; i < given.size(); ++i) {
    parts[i] = given[i];
    if (!merge_outer_dims(parts[i], dim)) return false;
    if (!parts[i].is_contiguous() || !is_worth_feeding(parts[i])) settle(parts[i].storage);
  }
  const Expression* feeds[kMostParts];
  Work cost = 2 * dst.width();
  for (size_t i = 0; i < given.size(); ++i) {
    feeds[i] = take_feed(parts[i]);
    if (feeds[i] != nullptr) cost += feeds[i]->cost() / given.size();
  }
  const auto size = static_cast<size_t>(dst.sizes[0]);
  size_t row_bytes = 0;
  bool are_planes = dst.rank() == 2;
  for (size_t i = 0; i < given.size(); ++i) {
    if (feeds[i] != nullptr) row_bytes += parts[i].numel() / size * parts[i].width();
    are_planes &= feeds[i] != nullptr && parts[i].dtype == dst.dtype && parts[i].sizes[1] == 1;
  }
  if (row_bytes == 0) return false;
  chosen(Strategy::CatFed);
  const size_t rows = __builtin_align_up(ceil_div(tuned::kSlabBytes, row_bytes), kStepPixels);
  const ThreadWorkspace<char> workspace(rows * row_bytes + kReadSlack);
  parallel_for(ceil_div(size, rows), cost * dst.numel(), [&](size_t begin, size_t end) {
    Tensor slabs[kMostParts];
    for (size_t first = begin * rows; begin < end; ++begin, first += rows) {
      const size_t length = std::min(rows, size - first);
      char* buffer = workspace.get().data();
      for (size_t i = 0; i < given.size(); ++i) {
        slabs[i] = slab_of(parts[i], feeds[i], first, length, buffer);
        if (feeds[i] != nullptr) buffer += slabs[i].numel() * slabs[i].width();
      }
      const Tensor slab = slab_of(dst, nullptr, first, length, nullptr);
      if (!are_planes) {
        sw::join(slab, 1, {slabs, given.size()});
        continue;
      }
      // They follow each other in the buffer, so one copy interleaves them.
      slabs[0].sizes = slab.sizes;
      slabs[0].strides = {1, static_cast<int64_t>(length)};
      copy_elements(slab, slabs[0]);
    }
  });
  return true;
}

Tensor transposed(Tensor matrix) {
  std::swap(matrix.sizes[0], matrix.sizes[1]);
  std::swap(matrix.strides[0], matrix.strides[1]);
  return matrix;
}

bool try_multiply_in_slabs(const Tensor& out, const Tensor& a, const Tensor& b) {
  if (out.rank() != 2 || (out.sizes[0] != 1 && out.sizes[1] != 1)) return false;
  const bool is_left = out.sizes[1] == 1;
  const Tensor matrix = is_left ? a : transposed(b);
  const Tensor results = is_left ? out : transposed(out);
  const auto size = static_cast<size_t>(matrix.sizes[0]);
  const size_t row_bytes = matrix.sizes[1] * matrix.width();
  settle((is_left ? b : a).storage);
  if (!matrix.is_contiguous() || !is_worth_feeding(matrix) || row_bytes > tuned::kSlabBytes / 4) return false;
  // The engine adds up a row in an order that depends on its place among a few, and on whether there are many.
  constexpr size_t kRowsAlike = 16;
  const size_t rows = __builtin_align_up(ceil_div(tuned::kSlabBytes, row_bytes), kRowsAlike);
  const size_t slabs = size / rows;
  if (slabs < 2) return false;
  chosen(Strategy::MatmulFed);
  const Expression* feed = take_feed(matrix);
  const ThreadWorkspace<char> workspace(2 * rows * row_bytes + kReadSlack);
  parallel_for(slabs, (feed->cost() + matrix.width()) * matrix.numel(), [&](size_t begin, size_t end) {
    for (size_t first = begin * rows; begin < end; ++begin, first += rows) {
      const size_t length = begin + 1 == slabs ? size - first : rows;
      const Tensor slab = slab_of(matrix, feed, first, length, workspace.get().data());
      const Tensor part = slab_of(results, nullptr, first, length, nullptr);
      is_left ? sw::multiply_matrices(part, slab, b) : sw::multiply_matrices(transposed(part), a, transposed(slab));
    }
  });
  return true;
}

}  // namespace

void join(const Tensor& dst, int dim, TensorList parts) {
  if (state.role == Role::None) return sw::join(dst, dim, parts);
  prepare_write(dst.storage);
  const bool has_deferred =
      !dst.empty() && std::ranges::any_of(parts, [](const Tensor& part) { return find_deferred(part.storage); });
  if (has_deferred && std::abs(dst.strides[dim]) * dst.sizes[dim] >= int64_t{tuned::kLongRow} * parts.size()) {
    // Each part has long runs of the result, so its chain writes straight into those.
    Tensor place = dst;
    for (const Tensor& part : parts) {
      place.sizes[dim] = part.sizes[dim];
      copy_elements(place, part);
      place.offset += part.sizes[dim] * place.strides[dim];
    }
    return;
  }
  const Role role = std::exchange(state.role, Role::None);
  if (!has_deferred || !dst.is_contiguous() || !try_join_in_slabs(dst, dim, parts)) {
    for (const Tensor& part : parts) settle(part.storage);
    sw::join(dst, dim, parts);
  }
  state.role = role;
}

void multiply_matrices(const Tensor& out, const Tensor& a, const Tensor& b) {
  if (state.role == Role::None) return sw::multiply_matrices(out, a, b);
  const Role role = std::exchange(state.role, Role::None);
  prepare_write(out.storage);
  if (out.empty() || a.empty() || !try_multiply_in_slabs(out, a, b)) {
    settle(a.storage);
    settle(b.storage);
    sw::multiply_matrices(out, a, b);
  }
  state.role = role;
}

}  // namespace sw::fusion
