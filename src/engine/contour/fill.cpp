#include "engine/contour/fill.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <tuple>

#include "engine/copy/copy.h"
#include "kernels/contour/polygon.h"
#include "kernels/copy/bytes.h"
#include "kernels/copy/strided_copy.h"

namespace sw {
namespace {

/// The bits of fraction in the column of an edge.
constexpr int kFraction = 16;

/// x and y.
using Vertex = std::array<int64_t, 2>;

/// Cuts a line to the pixels up to `last`, first in y and then in x. Each cut rounds towards the end that it moves, as
/// in OpenCV. Returns whether any of it is inside.
bool clip_line(Vertex& a, Vertex& b, const Vertex& last) {
  if ((a[0] | a[1] | b[0] | b[1] | (last[0] - a[0]) | (last[1] - a[1]) | (last[0] - b[0]) | (last[1] - b[1])) >= 0)
    return true;
  const auto side = [&](const Vertex& v, int axis) { return (v[axis] > last[axis] ? 1 : 0) - (v[axis] < 0 ? 1 : 0); };
  const auto misses = [&](int axis) { return side(a, axis) != 0 && side(a, axis) == side(b, axis); };
  for (const int axis : {1, 0}) {
    if (misses(0) || misses(1)) return false;
    for (Vertex* end : {&a, &b}) {
      if (side(*end, axis) == 0) continue;
      const int64_t edge = side(*end, axis) < 0 ? 0 : last[axis];
      (*end)[1 - axis] +=
          static_cast<int64_t>(static_cast<double>(edge - (*end)[axis]) *
                               static_cast<double>(b[1 - axis] - a[1 - axis]) / static_cast<double>(b[axis] - a[axis]));
      (*end)[axis] = edge;
    }
  }
  return side(a, 1) == 0 && side(b, 1) == 0;
}

/// Two planes of bits over the part of a picture that the polygons may reach. An edge flips a bit in each row that it
/// crosses, so nothing is sorted, and the time is that of the edges and the pixels.
class Coverage {
 public:
  Coverage(Vertex low, Vertex high)
      : low_(low),
        high_(high),
        pitch_(((high[0] - low[0] + 1) | 63) + 1),
        words_(temporary<Word>(pitch_ / 64 * (high[1] - low[1] + 1))) {
    std::memset(words_.data(), 0, words_.size_bytes());
  }

  /// Bresenham's line, from left to right.
  void add_line(Vertex a, Vertex b, bool steps_diagonally) {
    if (b[0] < a[0]) std::swap(a, b);
    // The sizes of the line and its steps in bits, first along its longer side.
    std::pair<int64_t, int64_t> major{b[0] - a[0], 1};
    std::pair<int64_t, int64_t> minor{std::abs(b[1] - a[1]), b[1] < a[1] ? -pitch_ : pitch_};
    if (minor.first > major.first) std::swap(major, minor);
    int64_t error = steps_diagonally ? major.first - 2 * minor.first : 0;
    int64_t at = index_of(a[0], a[1]);
    for (int64_t left = major.first + (steps_diagonally ? 0 : minor.first); left >= 0; --left) {
      words_[at >> 6].outline |= bit_of(at);
      if (error < 0) {
        at += minor.second;
        error += 2 * major.first;
        if (!steps_diagonally) continue;
      }
      at += major.second;
      error -= 2 * minor.first;
    }
  }

  /// The line through `a` and `b`, in the rows from `top` up to `bottom`.
  void add_edge(const Vertex& a, const Vertex& b, int64_t top, int64_t bottom) {
    const int64_t slope = ((b[0] - a[0]) << kFraction) / (b[1] - a[1]);
    for (int64_t y = std::max(top, low_[1]); y < std::min(bottom, high_[1] + 1); ++y) {
      const int64_t x = (a[0] << kFraction) + (y - a[1]) * slope;
      const int64_t after = index_of(std::clamp((x >> kFraction) + 1, low_[0], high_[0] + 1), y);
      words_[after >> 6].flips ^= bit_of(after);
      if (x % (1 << kFraction) == 0 && x >= low_[0] << kFraction && x <= high_[0] << kFraction) {
        words_[(after - 1) >> 6].outline |= bit_of(after - 1);
      }
    }
  }

  /// Calls `paint(x, y, length)` for each stretch of covered pixels.
  void for_each_stretch(const auto& paint) const {
    const Word* word = words_.data();
    for (int64_t y = low_[1]; y <= high_[1]; ++y) {
      uint64_t is_inside = 0;
      uint64_t is_covered = 0;
      size_t start = 0;
      for (size_t first = 0; first < pitch_; first += 64, ++word) {
        if ((word->flips | word->outline | (is_inside ^ is_covered)) == 0) continue;
        uint64_t bits = word->flips ^ is_inside;
        for (int distance = 1; distance < 64; distance *= 2) bits ^= bits << distance;
        is_inside = bits >> 63;
        bits |= word->outline;
        for (uint64_t changes = bits ^ (bits << 1 | is_covered); changes != 0; changes &= changes - 1) {
          const size_t x = first + std::countr_zero(changes);
          if (is_covered != 0) paint(low_[0] + start, y, x - start);
          start = x;
          is_covered ^= 1;
        }
      }
    }
  }

 private:
  struct Word {
    uint64_t outline, flips;
  };

  int64_t index_of(int64_t x, int64_t y) const { return (y - low_[1]) * pitch_ + x - low_[0]; }
  static uint64_t bit_of(int64_t index) { return uint64_t{1} << (index & 63); }

  Vertex low_, high_;
  /// The bits of a row: whole words, with at least one bit to spare.
  int64_t pitch_;
  std::span<Word> words_;
};

}  // namespace

void fill_polygons(const Tensor& picture, std::span<const Points> polygons, const Tensor& color, bool steps_diagonally,
                   int shift, Point offset) {
  const auto vertex_of = [&](Point point) {
    const int64_t half = (1 << shift) >> 1;
    return Vertex{(static_cast<int64_t>(point.x + offset.x) + half) >> shift,
                  (static_cast<int64_t>(point.y + offset.y) + half) >> shift};
  };
  const Vertex last{picture.sizes[1] - 1, picture.sizes[0] - 1};
  Vertex low{INT64_MAX, INT64_MAX};
  Vertex high{INT64_MIN, INT64_MIN};
  for (const Points polygon : polygons) {
    const Bounds bounds = bounds_of(polygon);
    for (const int axis : {0, 1}) {
      low[axis] = std::min(low[axis], std::max<int64_t>(vertex_of(bounds.low)[axis], 0));
      high[axis] = std::max(high[axis], std::min(vertex_of(bounds.high)[axis], last[axis]));
    }
  }
  if (low[0] > high[0] || low[1] > high[1]) return;
  // An edge that is cut takes the slope of what is left of it, and so may stray from the polygon's own columns.
  if (low[0] == 0 || low[1] == 0 || high[0] == last[0] || high[1] == last[1]) {
    low[0] = 0;
    high[0] = last[0];
  }
  Coverage coverage(low, high);
  for (const Points polygon : polygons) {
    Vertex from = vertex_of(polygon.back());
    for (const Point point : polygon) {
      const Vertex to = vertex_of(point);
      Vertex a = from;
      Vertex b = to;
      if (clip_line(a, b, last)) coverage.add_line(a, b, steps_diagonally);
      if (a[1] == b[1]) std::tie(a[1], b[1]) = std::pair(from[1], to[1]);
      if (from[1] > to[1]) std::swap(a, b);
      if (from[1] != to[1]) coverage.add_edge(a, b, std::min(from[1], to[1]), std::max(from[1], to[1]));
      from = to;
    }
  }
  const size_t channels = picture.sizes[2];
  const Tensor row = temporary_tensor({high[0] - low[0] + 1, channels}, picture.dtype);
  copy_elements(row, color);
  const Plane colors = dense_plane(row.data(), channels, picture.width());
  const Plane pixels{picture.data(), picture.step(1), picture.step(0)};
  const bool is_dense = pixels.col == colors.row && (channels == 1 || picture.strides[2] == 1);
  coverage.for_each_stretch([&](size_t x, size_t y, size_t length) {
    if (is_dense) return copy_bytes(pixels.at(y, x), colors.data, length * colors.row);
    move_plane({pixels.at(y, x), picture.step(2), pixels.col}, colors, length, channels, picture.width());
  });
}

}  // namespace sw
