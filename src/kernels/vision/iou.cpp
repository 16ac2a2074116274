#include "kernels/vision/iou.h"

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

using math::any, math::as, math::at_least, math::at_most, math::F32, math::F64, math::LaneOf, math::splat;

/// One box in every lane.
template <class V>
struct Box {
  V rows[kBoxRows];

  SW_INLINE Box(const Plane& boxes, size_t i) {
    SW_UNROLL for (size_t r = 0; r < kBoxRows; ++r) rows[r] = splat<V>(read<LaneOf<V>>(boxes.at(r, i)));
  }

  /// A NaN coordinate makes its box's area NaN, and so the result.
  SW_INLINE V iou(const char* others, Step step, bool is_generalized = false) const {
    const auto other = [&](size_t r) SW_INLINE_LAMBDA { return read<V>(others + times(r, step)); };
    const V width = at_most(other(2), rows[2]) - at_least(other(0), rows[0]);
    const V height = at_most(other(3), rows[3]) - at_least(other(1), rows[1]);
    const V shared = at_least(width, V{}) * at_least(height, V{});
    const V covered = rows[4] + other(4) - shared;
    if (!is_generalized) return shared / covered;
    const V around = at_least(at_least(other(2), rows[2]) - at_most(other(0), rows[0]), V{}) *
                     at_least(at_least(other(3), rows[3]) - at_most(other(1), rows[1]), V{});
    return shared / covered - (around - covered) / around;
  }
};

template <class V>
void iou_with_each(char* dst, const Plane& first, Plane others, size_t count, bool is_generalized) {
  using T = LaneOf<V>;
  const Box<V> box(first, 0);
  const size_t bytes = count * sizeof(T);
  for (size_t at = 0; at < bytes; at += sizeof(V)) {
    const V ious = box.iou(others.data + at, others.row, is_generalized);
    if (bytes - at >= sizeof(V)) {
      write(dst + at, ious);
    } else {
      for (size_t i = 0; at + i * sizeof(T) < bytes; ++i) write<T>(dst + at + i * sizeof(T), ious[i]);
    }
  }
}

template <class V>
void suppress_overlaps(bool* keeps, Plane boxes, Plane kept, size_t count, LaneOf<V> threshold) {
  const V limit = splat<V>(threshold);
  char* end = kept.data;
  for (size_t i = 0; i < count; ++i) {
    const Box<V> box(boxes, i);
    const char* next = kept.data;
    while (next < end && !any(box.iou(next, kept.row) > limit)) next += sizeof(V);
    keeps[i] = next >= end;
    if (next < end) continue;
    // The lanes past the end hold copies of the last kept box, which decide nothing new.
    SW_UNROLL for (size_t r = 0; r < kBoxRows; ++r) write(end + times(r, kept.row), box.rows[r]);
    end += sizeof threshold;
  }
}

}  // namespace

void iou_with_each(char* dst, const Plane& box, const Plane& others, size_t count, DType dtype, bool is_generalized) {
  if (dtype == DType::Float64) return iou_with_each<F64>(dst, box, others, count, is_generalized);
  iou_with_each<F32>(dst, box, others, count, is_generalized);
}

void suppress_overlaps(bool* keeps, const Plane& boxes, const Plane& kept, size_t count, double threshold,
                       DType dtype) {
  if (dtype == DType::Float64) return suppress_overlaps<F64>(keeps, boxes, kept, count, threshold);
  // Rounding down keeps the outcome of every comparison with a float32.
  auto below = static_cast<float>(threshold);
  if (below > threshold) below = as<float>(as<int32_t>(below) + (threshold > 0 ? -1 : 1));
  suppress_overlaps<F32>(keeps, boxes, kept, count, below);
}

}  // namespace sw
