#include "kernels/linalg/small.h"

#include <algorithm>

#include "kernels/simd/lanes.h"

namespace sw {
namespace {

using math::abs, math::any, math::as, math::bits, math::choose, math::flip_sign, math::number, math::sign_bit;
using math::Bits, math::F32, math::kInfinity, math::Lanes, math::splat, math::sqrt, math::zero_unless;

/// The same element of several matrices. The last matrix fills the lanes that have none.
template <class T>
struct Across {
  static constexpr size_t kLanes = 16 / sizeof(T);

  SW_INLINE Across(const Planes& planes, size_t index, size_t end) : plane(planes[index]) {
    SW_UNROLL for (size_t i = 1; i < kLanes; ++i) gaps[i] = gaps[i - 1] + (index + i < end ? planes.step : 0);
  }

  SW_INLINE Lanes<T> get(size_t row, size_t col) const {
    Lanes<T> lanes = splat<Lanes<T>>(read<T>(plane.at(row, col)));
    SW_UNROLL for (size_t i = 1; i < kLanes; ++i) lanes[i] = read<T>(plane.at(row, col) + gaps[i]);
    return lanes;
  }

  SW_INLINE void set(size_t row, size_t col, Lanes<T> lanes) const {
    SW_UNROLL for (size_t i = 0; i < kLanes; ++i) write<T>(plane.at(row, col) + gaps[i], lanes[i]);
  }

  Plane plane;
  Step gaps[kLanes] = {};
};

template <class V>
SW_INLINE void swap_where(Bits<V> mask, V& a, V& b) {
  const Bits<V> difference = (bits(a) ^ bits(b)) & mask;
  a = flip_sign(a, difference);
  b = flip_sign(b, difference);
}

/// Counts from `begin` up to `end`, unrolled if `kSize`, the most that `end` can be, is known.
template <size_t kSize, class Body>
SW_INLINE void repeat(size_t begin, size_t end, const Body& body) {
  if constexpr (kSize != 0) {
    SW_UNROLL for (size_t i = 0; i < kSize; ++i) {
      if (i >= begin && i < end) body(i);
    }
  } else {
    for (size_t i = begin; i < end; ++i) body(i);
  }
}

/// With a `kSize`, the matrices have that many rows, and stay in registers.
template <class T, size_t kSize>
bool eliminate_as(const LaneJob& given, size_t begin, size_t end) {
  using V = Lanes<T>;
  const LaneJob job = given;
  const size_t n = kSize != 0 ? kSize : job.n;
  const bool is_cholesky = job.task == LaneTask::Cholesky;
  const auto each = [](size_t first, size_t last, const auto& body)
                        SW_INLINE_LAMBDA { repeat<kSize>(first, last, body); };
  const V one = number<V, 1.0>();
  for (size_t index = begin; index < end; index += Across<T>::kLanes) {
    const Across<T> input(job.a, index, end);
    const Across<T> result(job.results[0], index, end);
    V a[kMostLaneRows][kMostLaneRows];
    Bits<V> swaps[kMostLaneRows][kMostLaneRows];
    each(0, n,
         [&](size_t i) SW_INLINE_LAMBDA { each(0, n, [&](size_t j) SW_INLINE_LAMBDA { a[i][j] = input.get(i, j); }); });
    Bits<V> is_odd{};
    Bits<V> fails{};
    each(0, n, [&](size_t k) SW_INLINE_LAMBDA {
      // Each row with a larger entry takes the pivot's place in turn.
      each(k + 1, n, [&](size_t i) SW_INLINE_LAMBDA {
        if (is_cholesky) a[i][k] = a[k][i];
        const Bits<V> mask = swaps[k][i] = is_cholesky ? Bits<V>{} : abs(a[i][k]) > abs(a[k][k]);
        is_odd ^= mask;
        each(k, n, [&](size_t j) SW_INLINE_LAMBDA { swap_where(mask, a[k][j], a[i][j]); });
      });
      const Bits<V> is_zero = a[k][k] == 0;
      fails |= is_zero;
      const V pivot = choose(is_zero, one, a[k][k]);
      each(k + 1, n, [&](size_t i) SW_INLINE_LAMBDA {
        const V factor = a[i][k] /= pivot;
        each(k + 1, n, [&](size_t j) SW_INLINE_LAMBDA { a[i][j] -= factor * a[k][j]; });
      });
    });
    if (job.task == LaneTask::Pivots) {
      a[0][0] = flip_sign(a[0][0], is_odd & bits(number<V, -0.0>()));
      each(0, n, [&](size_t i) SW_INLINE_LAMBDA { result.set(0, i, a[i][i]); });
      continue;
    }
    if (any(fails)) return false;
    const Across<T> sides(job.b, index, end);
    for (size_t col = 0; col < job.cols; ++col) {
      V x[kMostLaneRows];
      if (is_cholesky) {
        each(0, n, [&](size_t i) SW_INLINE_LAMBDA {
          const V root = sqrt(a[i][i]);
          fails |= ~(root < number<V, kInfinity>());
          x[i] = i == col ? root : V{};
          each(i + 1, n, [&](size_t j) SW_INLINE_LAMBDA { x[i] = j == col ? a[i][j] / root : x[i]; });
        });
        if (any(fails)) return false;
      } else {
        each(0, n, [&](size_t i) SW_INLINE_LAMBDA {
          x[i] = job.task == LaneTask::Solve ? sides.get(i, col) : (i == col ? one : V{});
        });
        each(0, n, [&](size_t k) SW_INLINE_LAMBDA {
          each(k + 1, n, [&](size_t i) SW_INLINE_LAMBDA { swap_where(swaps[k][i], x[k], x[i]); });
          each(k + 1, n, [&](size_t i) SW_INLINE_LAMBDA { x[i] -= a[i][k] * x[k]; });
        });
        each(0, n, [&](size_t done) SW_INLINE_LAMBDA {
          const size_t i = n - 1 - done;
          V value = x[i];
          each(i + 1, n, [&](size_t j) SW_INLINE_LAMBDA { value -= a[i][j] * x[j]; });
          x[i] = value / a[i][i];
        });
      }
      each(0, n, [&](size_t i) SW_INLINE_LAMBDA { result.set(i, col, x[i]); });
    }
  }
  return true;
}

struct Turn {
  F32 cosine;
  F32 sine;

  /// The turn by the angle of (x, y), which must not be (0, 0).
  SW_INLINE static Turn towards(F32 x, F32 y) {
    const F32 length = sqrt(x * x + y * y);
    return {x / length, y / length};
  }

  SW_INLINE void apply(F32& x, F32& y) const {
    const F32 turned = cosine * x + sine * y;
    y = cosine * y - sine * x;
    x = turned;
  }
};

/// Two-sided Jacobi rotations, which keep the vectors orthogonal whatever the rank.
struct Jacobi {
  /// A sweep squares the error, so only NaN takes this many.
  static constexpr int kMostSweeps = 16;

  size_t n;
  bool is_symmetric;
  F32 a[kMostJacobiRows][kMostJacobiRows];
  /// The left and the right vectors, as rows.
  F32 vectors[2][kMostJacobiRows][kMostJacobiRows];

  /// Clears the entries at (p, q) and (q, p). Returns false if they were negligible in all lanes.
  bool rotate(size_t p, size_t q) {
    const F32 one = number<F32, 1.0>();
    F32 block[] = {a[p][p], a[p][q], a[q][p], a[q][q]};
    const F32 limit = (abs(block[0]) + abs(block[3])) * number<F32, 0x1p-25>() + number<F32, 1e-15>();
    const Bits<F32> is_active = ~(abs(block[1]) + abs(block[2]) <= limit);
    if (!any(is_active)) return false;
    // A first turn from the left makes the block symmetric.
    Turn left{one, F32{}};
    if (!is_symmetric) {
      const F32 skew = block[2] - block[1];
      const Bits<F32> is_skew = is_active & (abs(skew) > number<F32, 1e-17>());
      left = Turn::towards(choose(is_skew, block[0] + block[3], one), zero_unless(is_skew, skew));
      left.apply(block[0], block[2]);
      left.apply(block[1], block[3]);
    }
    const F32 gap = block[0] - block[3];
    const F32 off = zero_unless(is_active, block[1] + block[2]);
    const F32 root = sqrt(gap * gap + off * off);
    const Turn right = Turn::towards(abs(gap) + root + number<F32, 1e-18>(), flip_sign(off, sign_bit(gap)));
    left = {left.cosine * right.cosine - left.sine * right.sine, left.sine * right.cosine + left.cosine * right.sine};
    for (size_t j = 0; j < n; ++j) {
      left.apply(a[p][j], a[q][j]);
      left.apply(vectors[0][p][j], vectors[0][q][j]);
    }
    for (size_t j = 0; j < n; ++j) {
      right.apply(a[j][p], a[j][q]);
      right.apply(vectors[1][p][j], vectors[1][q][j]);
    }
    a[p][q] = zero_unless(~is_active, a[p][q]);
    a[q][p] = zero_unless(~is_active, a[q][p]);
    return true;
  }

  bool converge() {
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
      bool has_turned = false;
      for (size_t q = 1; q < n; ++q) {
        for (size_t p = 0; p < q; ++p) has_turned |= rotate(p, q);
      }
      if (!has_turned) return true;
    }
    return false;
  }

  /// Brings the value that belongs at `k` there, given those before it.
  void select(size_t k) {
    for (size_t i = k + 1; i < n; ++i) {
      const Bits<F32> mask = is_symmetric ? a[i][i] < a[k][k] : abs(a[i][i]) > abs(a[k][k]);
      swap_where(mask, a[k][k], a[i][i]);
      for (size_t j = 0; j < 2 * n; ++j) swap_where(mask, vectors[j % 2][k][j / 2], vectors[j % 2][i][j / 2]);
    }
  }
};

}  // namespace

bool eliminate_in_lanes(const LaneJob& job, size_t begin, size_t end) {
  if (job.width == 8) return eliminate_as<double, 0>(job, begin, end);
  // Transforms of the plane and of space are by far the most common.
  if (job.n == 3) return eliminate_as<float, 3>(job, begin, end);
  return job.n == 4 ? eliminate_as<float, 4>(job, begin, end) : eliminate_as<float, 0>(job, begin, end);
}

bool rotate_in_lanes(const LaneJob& job, size_t begin, size_t end) {
  Jacobi jacobi;
  const size_t n = jacobi.n = job.n;
  const bool is_symmetric = jacobi.is_symmetric = job.task == LaneTask::Eigenvalues;
  for (size_t index = begin; index < end; index += 4) {
    const Across<float> input(job.a, index, end);
    // The largest power of two in the matrix.
    Bits<F32> exponent = bits(number<F32, 0x1p-126>());
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < n; ++j) {
        const F32 value = jacobi.a[i][j] = is_symmetric && j < i ? jacobi.a[j][i] : input.get(i, j);
        exponent = __builtin_elementwise_max(exponent, bits(value) & bits(number<F32, kInfinity>()));
        jacobi.vectors[0][i][j] = jacobi.vectors[1][i][j] = i == j ? number<F32, 1.0>() : F32{};
      }
    }
    const F32 scale = as<F32>(exponent);
    if (any(scale == number<F32, kInfinity>())) return false;
    for (size_t i = 0; i < n; ++i) {
      for (size_t j = 0; j < n; ++j) jacobi.a[i][j] /= scale;
    }
    if (!jacobi.converge()) return false;
    for (size_t k = 0; k < n; ++k) jacobi.select(k);
    for (size_t part = 0; part < (is_symmetric ? 2 : 3); ++part) {
      const Across<float> result(job.results[part], index, end);
      for (size_t k = 0; k < (part == 0 ? n : job.cols); ++k) {
        const Bits<F32> sign = is_symmetric || part == 1 ? Bits<F32>{} : sign_bit(jacobi.a[k][k]);
        for (size_t i = 0; i < (part == 0 ? 1 : n); ++i)
          result.set(i, k, flip_sign(part == 0 ? jacobi.a[k][k] * scale : jacobi.vectors[part - 1][k][i], sign));
      }
    }
  }
  return true;
}

}  // namespace sw
