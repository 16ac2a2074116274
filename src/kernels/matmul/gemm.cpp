#include "kernels/matmul/gemm.h"

#include "kernels/simd/advance.h"
#include "kernels/simd/math.h"

namespace sw {
namespace {

using math::Lanes;

template <Term kTerm, class V>
SW_INLINE V join(V sum, V term) {
  if constexpr (kTerm == Term::Largest) return math::at_least(sum, term);
  return sum + term;
}

template <Term kTerm, class T>
SW_INLINE Lanes<T> add_term(Lanes<T> sum, T a, Lanes<T> b, double exponent) {
  if constexpr (kTerm == Term::Product) {
    return sum + a * b;
  } else if constexpr (kTerm == Term::Square) {
    return sum + (a - b) * (a - b);
  } else {
    Lanes<T> term = math::abs(a - b);
    if constexpr (kTerm == Term::Nonzero) term = term > 0 ? 1 : term;
    if constexpr (kTerm == Term::Power) term = math::pow(term, Lanes<T>{} + static_cast<T>(exponent));
    return join<kTerm>(sum, term);
  }
}

template <Term kTerm, class V>
SW_INLINE V updated(const char* c, V sum, Update update) {
  if (update == Update::Assign) return sum;
  if constexpr (kTerm == Term::Product && std::is_floating_point_v<math::LaneOf<V>>) {
    if (update == Update::Subtract) return read<V>(c) - sum;
  }
  return join<kTerm>(sum, read<V>(c));
}

/// Stores the first `bytes`, a multiple of 2, of up to `kCount` vectors.
template <Term kTerm, class V, size_t kCount>
SW_INLINE void store_sums(char* c, const V (&sums)[kCount], size_t bytes, Update update) {
  V rest;
  SW_UNROLL for (size_t v = 0; v < kCount; ++v, c += 16) {
    rest = updated<kTerm>(c, sums[v], update);
    if (bytes < 16 * (v + 1)) break;
    write(c, rest);
    if (v == kCount - 1) return;
  }
  Vec words = __builtin_bit_cast(Vec, rest);
  for (bytes %= 16; bytes >= 4; bytes -= 4, c += 4, words = wasm_i32x4_shuffle(words, words, 1, 2, 3, 0)) {
    wasm_v128_store32_lane(c, words, 0);
  }
  if (sizeof(math::LaneOf<V>) == 2 && bytes != 0) wasm_v128_store16_lane(c, words, 0);
}

template <class T, Term kTerm>
[[gnu::noinline]] void run_rows(const Panels& panels) {
  const auto [c, a, b, m, n, k, update, exponent] = panels;
  constexpr size_t kVectors = kTerm == Term::Power ? 1 : 4;
  for (size_t i = 0; i < m; ++i) {
    for (size_t j = 0; j < n * sizeof(T); j += 16 * kVectors) {
      Lanes<T> sums[kVectors] = {};
      const char* left = a.at(i);
      const char* right = b.data + j;
      for (size_t p = k; p != 0; --p, left += a.col, right = advanced(right, b.row)) {
        const T factor = read<T>(left);
        SW_UNROLL for (size_t v = 0; v < kVectors; ++v) {
          sums[v] = add_term<kTerm, T>(sums[v], factor, read<Lanes<T>>(right + 16 * v), exponent);
        }
      }
      store_sums<kTerm>(c.at(i) + j, sums, n * sizeof(T) - j, update);
    }
  }
}

/// All of `b` stays in registers. Each row of the result is one vector, whose spare lanes the next row overwrites.
template <size_t kTerms>
SW_INLINE void run_narrow_as(const Panels& panels) {
  using math::F32;
  const auto [c, a, b, m, n, k, update, exponent] = panels;
  F32 rows[kTerms];
  // What lies after a row could be subnormal, which is slow to multiply.
  const auto is_inside = math::Bits<F32>{0, 1, 2, 3} < static_cast<int>(n);
  SW_UNROLL for (size_t p = 0; p < kTerms; ++p) rows[p] = math::zero_unless(is_inside, read<F32>(b.at(p)));
  const F32 zero = math::number<F32, 0.0>();
  const char* left = a.data;
  for (char *target = c.data, *last = c.at(m - 1); target != last; target += c.row, left = advanced(left, a.row)) {
    F32 sum = zero;
    SW_UNROLL for (size_t p = 0; p < kTerms; ++p) sum += read<float>(left + p * sizeof(float)) * rows[p];
    write(target, sum);
  }
}

void run_narrow(const Panels& panels) {
  const auto [c, a, b, m, n, k, update, exponent] = panels;
  k == 2 ? run_narrow_as<2>(panels) : (k == 3 ? run_narrow_as<3>(panels) : run_narrow_as<4>(panels));
  run_rows<float, Term::Product>({c.from(m - 1), a.from(m - 1), b, 1, n, k});
}

/// Eight sums, two vectors of `b` and four factors are what x86's sixteen registers hold.
template <class T>
void run_tiles(const Panels& panels) {
  constexpr size_t kRows = 4;
  const auto [c, a, b, m, n, k, update, exponent] = panels;
  const size_t tiled = m / kRows * kRows;
  for (size_t i = 0; i < tiled; i += kRows) {
    for (size_t j = 0; j < n * sizeof(T); j += 32) {
      Lanes<T> sums[kRows][2] = {};
      const char* left = a.at(i);
      const char* right = b.data + j;
      const char* const end = left + k * sizeof(T);
      do {
        const auto low = read<Lanes<T>>(right);
        const auto high = read<Lanes<T>>(right + 16);
        SW_UNROLL for (size_t r = 0; r < kRows; ++r) {
          const T factor = read<T>(left + r * kTilePitch);
          sums[r][0] += factor * low;
          sums[r][1] += factor * high;
        }
        right = advanced(right, b.row);
        left = advanced(left, sizeof(T));
      } while (left != end);
      SW_UNROLL for (size_t r = 0; r < kRows; ++r) {
        store_sums<Term::Product>(c.at(i + r) + j, sums[r], n * sizeof(T) - j, update);
      }
    }
  }
  run_rows<T, Term::Product>({c.from(tiled), a.from(tiled), b, m - tiled, n, k, update});
}

/// A tile is four rows of one vector. The loop over the batch is inside that over tiles, whose edges are then found
/// once.
template <class T>
void run_batch(const Panels& first, const BatchAxis& axis) {
  const auto [c, a, b, m, n, k, update, exponent] = first;
  const auto [count, c_step, a_step, b_step, addend_step] = axis;
  for (size_t i = 0; i < m; i += 4) {
    // The first row stands in for those that are missing.
    const size_t rows[] = {0, i + 1 < m ? 1U : 0U, i + 2 < m ? 2U : 0U, i + 3 < m ? 3U : 0U};
    for (size_t j = 0; j < n * sizeof(T); j += 16) {
      const size_t bytes = n * sizeof(T) - j;
      char* target = c.at(i) + j;
      const char* left = a.at(i);
      const char* right = b.data + j;
      for (size_t todo = count; todo != 0; --todo, target += c_step, left += a_step, right += b_step) {
        Lanes<T> sums[4] = {};
        const char* column = left;
        const char* row = right;
        for (size_t p = k; p != 0; --p, column = advanced(column, a.col), row = advanced(row, b.row)) {
          SW_UNROLL for (size_t r = 0; r < 4; ++r) {
            sums[r] += read<T>(column + times(rows[r], a.row)) * read<Lanes<T>>(row);
          }
        }
        const auto store_rows = [&](size_t start, size_t size) SW_INLINE_LAMBDA {
          SW_UNROLL for (size_t r = 0; r < 4; ++r) {
            char* place = target + times(rows[r], c.row) + start;
            const Vec sum = math::as<Vec>(sums[r]);
            if (size == 16) store(place, sum);
            if (size == 8) wasm_v128_store64_lane(place, sum, 0);
            if (size == 4) start == 0 ? wasm_v128_store32_lane(place, sum, 0) : wasm_v128_store32_lane(place, sum, 2);
          }
        };
        if (bytes >= 16) {
          store_rows(0, 16);
        } else if (bytes >= 8) {
          store_rows(0, 8);
          if (sizeof(T) == 4 && bytes == 12) store_rows(8, 4);
        } else if (sizeof(T) == 4) {
          store_rows(0, 4);
        }
      }
    }
  }
}

template <class T>
SW_INLINE T sum_of_lanes(Lanes<T> lanes) {
  if constexpr (sizeof(T) == 2) return sum_of_lanes<uint32_t>(wasm_i32x4_extadd_pairwise_i16x8(lanes));
  if constexpr (sizeof(T) == 4) lanes += __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
  return lanes[0] + lanes[1];
}

/// The dot products of `kRows` rows with `kCols` columns, which is 4 or 1. Either way, each row has four sums that grow
/// side by side.
template <class T, size_t kRows, size_t kCols>
SW_INLINE void dot(const Plane& c, const Plane& a, const Plane& b, size_t bytes, Update update) {
  using V = Lanes<T>;
  constexpr size_t kStride = kCols == 4 ? 16 : 64;
  V sums[kRows][4] = {};
  const char* row = a.data;
  const char* column = b.data;
  const auto product = [&](size_t r, size_t s) {
    return read<V>(row + times(r, a.row) + (kCols == 4 ? 0 : 16 * s)) *
           read<V>(column + times(s, kCols == 4 ? b.col : 16));
  };
  for (const char* const end = row + bytes / kStride * kStride; row != end;) {
    SW_UNROLL for (size_t i = 0; i < 4 * kRows; ++i) sums[i % kRows][i / kRows] += product(i % kRows, i / kRows);
    row = advanced(row, kStride);
    column = advanced(column, kStride);
  }
  for (int left = static_cast<int>(bytes % kStride); left > 0; left -= 16, row += 16, column += 16) {
    const Vec inside =
        wasm_i16x8_gt(wasm_i16x8_splat(static_cast<int16_t>(left)), wasm_i16x8_const(0, 2, 4, 6, 8, 10, 12, 14));
    SW_UNROLL for (size_t i = 0; i < kCols * kRows; ++i) {
      sums[i % kRows][i / kRows] += math::as<V>(math::as<Vec>(product(i % kRows, i / kRows)) & inside);
    }
  }
  if constexpr (kCols == 1) sums[0][0] = (sums[0][0] + sums[0][1]) + (sums[0][2] + sums[0][3]);
  SW_UNROLL for (size_t i = 0; i < kCols * kRows; ++i) {
    const T sum = sum_of_lanes<T>(sums[i % kRows][i / kRows]);
    char* target = c.at(i % kRows, i / kRows);
    write<T>(target, update == Update::Assign ? sum : read<T>(target) + (update == Update::Add ? sum : -sum));
  }
}

template <class T>
void run_dots(const Panels& panels) {
  const auto [c, a, b, m, n, k, update, exponent] = panels;
  const size_t bytes = k * sizeof(T);
  // Four columns that lie far apart are four long streams, which the processor fetches ahead. Neighbours are not.
  const size_t quarter = n / 4;
  for (size_t j = 0; j < quarter; ++j) {
    const Plane results{c.data + j * sizeof(T), times(quarter, sizeof(T)), c.row};
    const Plane columns{b.at(0, j), times(quarter, b.col), b.row};
    size_t i = 0;
    if constexpr (std::is_same_v<T, float>) {
      for (; i + 2 <= m; i += 2) dot<T, 2, 4>(results.from(i), a.from(i), columns, bytes, update);
    }
    for (; i < m; ++i) dot<T, 1, 4>(results.from(i), a.from(i), columns, bytes, update);
  }
  for (size_t j = 4 * quarter; j < n; ++j) {
    for (size_t i = 0; i < m; ++i) dot<T, 1, 1>({c.at(i) + j * sizeof(T)}, a.from(i), b.from(0, j), bytes, update);
  }
}

template <class T>
GemmKernels float_kernels(Term term) {
  switch (term) {
    case Term::Product:
      return {run_rows<T, Term::Product>, run_dots<T>, run_tiles<T>, run_batch<T>,
              sizeof(T) == 4 ? run_narrow : nullptr};
    case Term::Square: return {run_rows<T, Term::Square>};
    case Term::Magnitude: return {run_rows<T, Term::Magnitude>};
    case Term::Largest: return {run_rows<T, Term::Largest>};
    case Term::Nonzero: return {run_rows<T, Term::Nonzero>};
    case Term::Power: return {run_rows<T, Term::Power>};
  }
}

}  // namespace

GemmKernels gemm_kernels(DType dtype, Term term) {
  if (dtype == DType::Int16) return {run_rows<uint16_t, Term::Product>, run_dots<uint16_t>};
  if (dtype == DType::Int32) return {run_rows<uint32_t, Term::Product>, run_dots<uint32_t>};
  if (dtype == DType::Int64) return {run_rows<uint64_t, Term::Product>, run_dots<uint64_t>};
  return dtype == DType::Float32 ? float_kernels<float>(term) : float_kernels<double>(term);
}

}  // namespace sw
