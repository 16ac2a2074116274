#include "core/overlap.h"

#include <cstdlib>

namespace sw {
namespace {

struct ByteRange {
  int64_t begin;
  int64_t end;
};

/// The bytes that the dims with steps below `limit` span.
ByteRange extent(const Tensor& tensor, int64_t limit = INT64_MAX) {
  const auto width = static_cast<int64_t>(tensor.width());
  ByteRange range{tensor.offset * width, (tensor.offset + 1) * width};
  for (int d = 0; d < tensor.rank(); ++d) {
    const int64_t step = tensor.strides[d] * width;
    if (std::abs(step) < limit) (step < 0 ? range.begin : range.end) += (tensor.sizes[d] - 1) * step;
  }
  return range;
}

bool repeats_every(const Tensor& tensor, int64_t period) {
  for (int d = 0; d < tensor.rank(); ++d) {
    const int64_t step = std::abs(tensor.strides[d]) * static_cast<int64_t>(tensor.width());
    if (tensor.sizes[d] > 1 && step >= period && step % period != 0) return false;
  }
  return true;
}

/// Whether the two take different parts of every `period` bytes, as different columns of one matrix do.
bool interleave(const Tensor& a, const Tensor& b, int64_t period) {
  if (period == 0 || !repeats_every(a, period) || !repeats_every(b, period)) return false;
  const ByteRange first = extent(a, period);
  const ByteRange second = extent(b, period);
  const int64_t distance = ((second.begin - first.begin) % period + period) % period;
  return distance >= first.end - first.begin && distance + second.end - second.begin <= period;
}

}  // namespace

bool may_overlap(const Tensor& a, const Tensor& b) {
  if (a.storage != b.storage || a.empty() || b.empty()) return false;
  const ByteRange first = extent(a);
  const ByteRange second = extent(b);
  if (first.end <= second.begin || second.end <= first.begin) return false;
  for (int d = 0; d < a.rank(); ++d) {
    if (a.sizes[d] > 1 && interleave(a, b, std::abs(a.strides[d]) * static_cast<int64_t>(a.width()))) return false;
  }
  return true;
}

bool same_elements(const Tensor& a, const Tensor& b) {
  if (a.data() != b.data() || a.width() != b.width() || a.sizes != b.sizes) return false;
  for (int d = 0; d < a.rank(); ++d) {
    if (a.sizes[d] > 1 && a.strides[d] != b.strides[d]) return false;
  }
  return true;
}

bool may_overlap_itself(const Tensor& tensor) {
  // Elements lie apart if each stride clears all that the smaller ones span.
  for (int d = 0; d < tensor.rank(); ++d) {
    if (tensor.sizes[d] <= 1) continue;
    const int64_t stride = std::abs(tensor.strides[d]);
    int64_t span = 0;
    for (int other = 0; other < tensor.rank(); ++other) {
      const int64_t smaller = std::abs(tensor.strides[other]);
      if (other != d && smaller <= stride) span += (tensor.sizes[other] - 1) * smaller;
    }
    if (stride <= span) return true;
  }
  return false;
}

void check_writable(const Tensor& tensor) {
  for (int d = 0; d < tensor.rank(); ++d) {
    if (tensor.strides[d] == 0 && tensor.sizes[d] > 1 && !tensor.empty()) {
      fail(Error::Argument,
           "cannot write to an expanded tensor: its {} entries along dim {} are one element; clone it first",
           tensor.sizes[d], d);
    }
  }
}

}  // namespace sw
