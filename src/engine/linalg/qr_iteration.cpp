#include "engine/linalg/qr_iteration.h"

#include <algorithm>
#include <cmath>

namespace sw {
namespace {

/// A value takes two or three sweeps. After this many, an entry need only be negligible beside the largest ones, and
/// after four times as many the iteration gives up.
constexpr int kPatience = 30;

/// Entries below this are dropped, so that their products do not underflow.
constexpr double kNegligible = 1e-70;

/// The rotation that turns (x, y) into (length, 0).
struct Givens {
  [[gnu::always_inline]] Givens(double x, double y) {
    const double square = x * x + y * y;
    if (square < 1e-290) return;
    length = std::sqrt(square);
    cosine = x / length;
    sine = y / length;
  }

  double cosine = 1;
  double sine = 0;
  double length = 0;
};

/// The eigenvalue of [[a, b], [b, c]] that is nearer to c.
double wilkinson_shift(double a, double b, double c) {
  const double half = (a - c) / 2;
  return b == 0 ? c : c - b * b / (half + std::copysign(std::sqrt(half * half + b * b), half));
}

void sweep_tridiagonal(double* d, double* e, size_t first, size_t last, RotatedVectors& vectors) {
  const double shift = wilkinson_shift(d[last - 1], e[last - 1], d[last]);
  double pivot = d[first] - shift;
  double gamma = pivot;
  double cosine = 1;
  double sine = 0;
  // The rotations come from a second pivot and cosine that are carried times `norm`, whose square is `square`. No step
  // then waits for a root or a quotient of the one before.
  double long_pivot = pivot;
  double long_cosine = 1;
  double norm = 1;
  double square = 1;
  for (size_t i = first; i < last; ++i) {
    if (square < 1e-100 || square > 1e100) long_pivot = pivot, long_cosine = cosine, norm = square = 1;
    const double beside = e[i];
    const double shifted = d[i + 1] - shift;
    square = long_pivot * long_pivot + square * (beside * beside);
    const double length = std::sqrt(square);
    const double ratio = length / std::exchange(norm, length);
    if (i > first) e[i - 1] = sine * ratio;
    sine = beside / ratio;
    const double before = std::exchange(cosine, long_pivot / length);
    long_cosine = std::exchange(long_pivot, long_pivot * shifted - long_cosine * (beside * beside));
    pivot = cosine * shifted - sine * (before * beside);
    d[i] = gamma + (d[i + 1] - cosine * pivot);
    gamma = cosine * pivot;
    vectors.rotate(i, cosine, sine);
  }
  e[last - 1] = sine * pivot;
  d[last] = gamma + shift;
}

/// Demmel and Kahan's sweep without a shift, which moves a zero on the diagonal to the end.
void sweep_unshifted(double* d, double* e, size_t first, size_t last, RotatedVectors& left, RotatedVectors& right) {
  Givens column(1, 0);
  Givens row = column;
  for (size_t i = first; i < last; ++i) {
    column = Givens(d[i] * column.cosine, e[i]);
    if (i > first) e[i - 1] = row.sine * column.length;
    row = Givens(row.cosine * column.length, d[i + 1] * column.sine);
    d[i] = row.length;
    right.rotate(i, column.cosine, column.sine);
    left.rotate(i, row.cosine, row.sine);
  }
  e[last - 1] = d[last] * column.cosine * row.sine;
  d[last] *= column.cosine * row.cosine;
}

void sweep_bidiagonal(double* d, double* e, size_t first, size_t last, RotatedVectors& left, RotatedVectors& right) {
  // A shift is lost in rounding where the diagonal spans too many digits.
  double least = INFINITY;
  double most = 0;
  for (size_t i = first; i <= last; ++i) {
    least = std::min(least, std::abs(d[i]));
    most = std::max({most, std::abs(d[i]), i < last ? std::abs(e[i]) : 0});
  }
  if (least < 1e-12 * most) return sweep_unshifted(d, e, first, last, left, right);
  const size_t near = last - 1;
  const double above = near > first ? e[near - 1] : 0;
  const double shift =
      wilkinson_shift(d[near] * d[near] + above * above, d[near] * e[near], d[last] * d[last] + e[near] * e[near]);
  double x = d[first] - shift / d[first];
  double bulge = e[first];
  for (size_t i = first; i < last; ++i) {
    const Givens column(x, bulge);
    if (i > first) e[i - 1] = column.length;
    const double beside = column.cosine * e[i] - column.sine * d[i];
    const double below = column.cosine * d[i + 1];
    // The second rotation starts from multiples of the first one's cosine and sine, and so need not wait for them.
    double multiple = column.length;
    if (multiple < kNegligible) x = column.cosine, bulge = column.sine, multiple = 1;
    const Givens row(x * d[i] + bulge * e[i], bulge * d[i + 1]);
    d[i] = row.length / multiple;
    x = row.cosine * beside + row.sine * below;
    d[i + 1] = row.cosine * below - row.sine * beside;
    if (i < near) {
      bulge = row.sine * e[i + 1];
      e[i + 1] *= row.cosine;
    }
    right.rotate(i, column.cosine, column.sine);
    left.rotate(i, row.cosine, row.sine);
  }
  e[near] = x;
}

}  // namespace

[[gnu::noinline]] void RotatedVectors::note(size_t row, double cosine, double sine) {
  Rotation& rotation = log_[count_];
  const Matrix pair{rotation.cosine_and_sine, 0, vectors_.width};
  pair.set(0, 0, cosine);
  pair.set(0, 1, sine);
  rotation.offset = row * vectors_.pitch;
  if (++count_ == capacity_for(size_)) flush();
}

void RotatedVectors::flush() {
  const size_t strips = (size_ * vectors_.width + kRotatedBytes - 1) / kRotatedBytes;
  parallel_for(strips, Work{strips} * count_ * 150, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i)
      rotate_strip({vectors_.data + i * kRotatedBytes, vectors_.pitch, vectors_.width}, log_, count_);
  });
  count_ = 0;
}

bool diagonalize(const Band& band, double epsilon, RotatedVectors& left, RotatedVectors* right) {
  double* const d = band.diagonal;
  double* const e = band.beside;
  int sweeps = 0;
  for (size_t last = band.size - 1; last > 0;) {
    const double floor = sweeps < kPatience ? kNegligible : epsilon;
    size_t first = last;
    while (first > 0 && std::abs(e[first - 1]) > epsilon * (std::abs(d[first - 1]) + std::abs(d[first])) + floor)
      --first;
    if (first > 0) e[first - 1] = 0;
    if (first == last) {
      --last;
      sweeps = 0;
    } else if (++sweeps > 4 * kPatience) {
      return false;
    } else if (right == nullptr) {
      sweep_tridiagonal(d, e, first, last, left);
    } else {
      sweep_bidiagonal(d, e, first, last, left, *right);
    }
  }
  left.flush();
  if (right != nullptr) right->flush();
  return true;
}

}  // namespace sw
