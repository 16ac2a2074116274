// Parts that interleave in the result are copied slab by slab, so that each line of it is fetched once.
#include "engine/join/cat.h"

#include <algorithm>
#include <cstdlib>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/join/tuning.h"
#include "engine/strategy.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::cat;

Tensor box_of(Tensor tensor, const Dims& corner, const Dims& sizes) {
  for (int d = 0; d < tensor.rank(); ++d) tensor.narrow_dim(d, corner[d], sizes[d]);
  return tensor;
}

/// Joins the box of the parts that starts at `corner` and has the sizes of `whole`. Without a corner, that is all.
void join_slab(const Tensor& whole, int dim, TensorList parts, const Dims* corner) {
  Tensor slab = whole;
  // A part that fills most of the slab goes first: it streams the slab into cache, where the others only dot it.
  for (const bool is_major : {true, false}) {
    slab.offset = whole.offset;
    for (const Tensor& part : parts) {
      slab.sizes[dim] = part.sizes[dim];
      if (is_major == (2 * part.sizes[dim] > whole.sizes[dim]))
        corner == nullptr ? copy_elements(slab, part) : copy_elements(slab, box_of(part, *corner, slab.sizes));
      slab.offset += part.sizes[dim] * slab.strides[dim];
    }
  }
}

/// Gathers single columns as planes first, because planes are interleaved a vector at a time.
[[gnu::noinline]] void interleave_slab(const Tensor& slab, int dim, TensorList parts, const Dims* corner) {
  alignas(16) char buffer[tuned::kPlanesBytes + kReadSlack];
  Tensor planes{buffer, tuned::kPlanesBytes, Tensor::kTemporary, slab.dtype, Category::None, false, 0, slab.sizes};
  planes.sizes[dim] = 1;
  planes.strides = strides_in_order(planes.sizes, dim_order(slab));
  planes.strides[dim] = planes.numel();
  planes.sizes[dim] = slab.sizes[dim];
  join_slab(planes, dim, parts, corner);
  copy_elements(slab, planes);
}

struct CatPlan {
  Strategy strategy;
  /// The sizes of a slab, and how many there are.
  Dims slab;
  size_t slabs = 1;
};

/// Dims are cut from the outermost in, so that a slab is one run of the result. Stacking three uint8 planes of
/// 480 x 640 into pixels is CatInterleaved, in slabs of 25 rows.
CatPlan plan_cat(const Tensor& dst, int dim, size_t parts, const Tensor& first) {
  const bool are_columns = std::abs(dst.step(dim)) <= 4 && dst.sizes[dim] == parts;
  const uint64_t wanted = std::max<uint64_t>(are_columns ? tuned::kPlanesBytes / 2 : tuned::kSlabBytes,
                                             uint64_t{tuned::kElementsPerCopy} * parts * dst.width());
  CatPlan plan{Strategy::CatSlabs, dst.sizes};
  auto bytes = static_cast<size_t>(dst.numel()) * dst.width();
  for (const int64_t d : dim_order(dst)) {
    const auto size = static_cast<size_t>(dst.sizes[d]);
    if (d == dim) break;
    // A part that runs across the result is read in whole cache lines.
    const size_t least = std::abs(first.strides[d]) == 1 ? 64 / first.width() : 1;
    const size_t length = std::min<uint64_t>(std::max<uint64_t>(wanted / (bytes / size), least), size);
    plan.slab[d] = length;
    plan.slabs *= ceil_div(size, length);
    bytes = bytes / size * length;
  }
  if (are_columns && bytes <= tuned::kPlanesBytes) plan.strategy = Strategy::CatInterleaved;
  return plan;
}

}  // namespace

void join(const Tensor& dst, int dim, TensorList parts) {
  const auto bytes = static_cast<size_t>(dst.numel()) * dst.width();
  const auto joined_bytes = static_cast<size_t>(std::abs(dst.step(dim)) * dst.sizes[dim]);
  if (bytes <= std::max(tuned::kSmallBytes, joined_bytes) || parts.size() == 1 ||
      joined_bytes / parts.size() >= tuned::kNarrowBytes) {
    chosen(Strategy::CatParts);
    return join_slab(dst, dim, parts, nullptr);
  }
  const CatPlan plan = plan_cat(dst, dim, parts.size(), parts[0]);
  const auto run = chosen(plan.strategy) == Strategy::CatInterleaved ? interleave_slab : join_slab;
  parallel_for(plan.slabs, Work{2} * bytes, [&](size_t begin, size_t end) {
    Dims corner = plan.slab;
    Dims sizes = plan.slab;
    for (size_t i = begin; i < end; ++i) {
      int64_t rest = i;
      for (int d = dst.rank() - 1; d >= 0; --d) {
        const int64_t cuts = ceil_div(dst.sizes[d], plan.slab[d]);
        corner[d] = rest % cuts * plan.slab[d];
        sizes[d] = std::min(plan.slab[d], dst.sizes[d] - corner[d]);
        rest /= cuts;
      }
      run(box_of(dst, corner, sizes), dim, parts, &corner);
    }
  });
}

}  // namespace sw
