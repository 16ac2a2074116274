// Parts that interleave in the result are copied slab by slab, so that each line of it is fetched once.
#include "engine/join/cat.h"

#include <algorithm>
#include <cstdlib>

#include "engine/copy/copy.h"
#include "engine/join/tuning.h"
#include "engine/strategy.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::cat;

Tensor narrowed(const Tensor& tensor, int dim, int64_t first, int64_t length) {
  Tensor result = tensor;
  result.narrow_dim(dim, first, length);
  return result;
}

/// Joins the entries of the parts from `first` on along `across`, as many as `whole` has.
void join_slab(const Tensor& whole, int dim, TensorList parts, int across, int64_t first) {
  Tensor slab = whole;
  // A part that fills most of the slab goes first: it streams the slab into cache, where the others only dot it.
  for (const bool is_major : {true, false}) {
    slab.offset = whole.offset;
    for (const Tensor& part : parts) {
      slab.sizes[dim] = part.sizes[dim];
      if (is_major == (2 * part.sizes[dim] > whole.sizes[dim])) {
        across < 0 ? copy_elements(slab, part) : copy_elements(slab, narrowed(part, across, first, slab.sizes[across]));
      }
      slab.offset += part.sizes[dim] * slab.strides[dim];
    }
  }
}

/// Gathers single columns as planes first, because planes are interleaved a vector at a time.
[[gnu::noinline]] void interleave_slab(const Tensor& slab, int dim, TensorList parts, int across, int64_t first) {
  alignas(16) char buffer[tuned::kPlanesBytes + kReadSlack];
  Tensor planes{buffer, tuned::kPlanesBytes, Tensor::kTemporary, slab.dtype, Category::None, false, 0, slab.sizes};
  planes.sizes[dim] = 1;
  planes.strides = contiguous_strides(planes.sizes);
  planes.strides[dim] = planes.numel();
  planes.sizes[dim] = slab.sizes[dim];
  join_slab(planes, dim, parts, across, first);
  copy_elements(slab, planes);
}

/// The longest dim that lies outside `dim` in memory, or -1.
int dim_to_cut(const Tensor& dst, int dim) {
  int best = -1;
  for (int d = 0; d < dst.rank(); ++d) {
    const bool is_outside = std::abs(dst.strides[d]) > std::abs(dst.strides[dim]);
    if (is_outside && dst.sizes[d] > (best < 0 ? 1 : dst.sizes[best])) best = d;
  }
  return best;
}

struct CatPlan {
  Strategy strategy;
  /// The dim that is cut into slabs, and the length of one.
  int across = -1;
  size_t length = 0;
};

/// Stacking three uint8 planes of 480 x 640 into pixels is CatInterleaved, in slabs of 25 rows.
CatPlan plan_cat(const Tensor& dst, int dim, size_t parts) {
  const auto bytes = static_cast<size_t>(dst.numel()) * dst.width();
  const auto step = static_cast<size_t>(std::abs(dst.step(dim)));
  const bool is_narrow = bytes > tuned::kSmallBytes && parts > 1 && step * dst.sizes[dim] / parts < tuned::kNarrowBytes;
  const int across = is_narrow ? dim_to_cut(dst, dim) : -1;
  if (across < 0) return {Strategy::CatParts};

  const auto size = static_cast<size_t>(dst.sizes[across]);
  const size_t entry_bytes = bytes / size;
  const bool are_columns = step <= 4 && dst.sizes[dim] == parts;
  const uint64_t wanted = std::max<uint64_t>(are_columns ? tuned::kPlanesBytes / 2 : tuned::kSlabBytes,
                                             uint64_t{tuned::kElementsPerCopy} * parts * dst.width());
  const size_t length = std::clamp<uint64_t>(wanted / entry_bytes, 1, size);
  const bool interleaves = are_columns && length * entry_bytes <= tuned::kPlanesBytes;
  return {interleaves ? Strategy::CatInterleaved : Strategy::CatSlabs, across, length};
}

}  // namespace

void join(const Tensor& dst, int dim, TensorList parts) {
  const CatPlan plan = plan_cat(dst, dim, parts.size());
  if (chosen(plan.strategy) == Strategy::CatParts) return join_slab(dst, dim, parts, -1, 0);
  const auto size = static_cast<size_t>(dst.sizes[plan.across]);
  parallel_for((size - 1) / plan.length + 1, Work{2} * dst.numel() * dst.width(), [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const size_t first = i * plan.length;
      const Tensor slab = narrowed(dst, plan.across, first, std::min(plan.length, size - first));
      (plan.strategy == Strategy::CatInterleaved ? interleave_slab : join_slab)(slab, dim, parts, plan.across, first);
    }
  });
}

}  // namespace sw
