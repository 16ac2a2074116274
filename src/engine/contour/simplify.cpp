#include "engine/contour/simplify.h"

#include <algorithm>

#include "kernels/contour/polygon.h"
#include "runtime/memory.h"

namespace sw {
namespace {

/// The most points in the smallest box, and in a stretch that is scanned without asking whether parts can be skipped.
constexpr size_t kLeaf = 64;
constexpr size_t kShortScan = 128;

/// A tree of bounding boxes over a curve. Distance from a segment is convex, so the corners of a box say whether its
/// points can be skipped. Without it, a spiral would be scanned once for each turn.
class BoxTree {
 public:
  explicit BoxTree(Points curve) : curve_(curve), boxes_(temporary<Bounds>(4 * (curve.size() / kLeaf) + 2)) {
    build(root());
  }

  /// Among the points after `from` and before `to`, around the end of the curve if `to` is not larger. Its index is
  /// counted on past that end.
  Farthest farthest(size_t from, size_t to, const Segment& segment) const {
    Farthest best;
    search(best, root(), {from + 1, to > from ? to : curve_.size(), 0}, segment);
    if (to <= from) search(best, root(), {0, to, curve_.size()}, segment);
    return best;
  }

 private:
  struct Node {
    size_t box, begin, end;

    Node left() const { return {2 * box, begin, (begin + end) / 2}; }
    Node right() const { return {2 * box + 1, (begin + end) / 2, end}; }
  };
  struct Range {
    size_t begin, end, added_to_index;
  };

  Node root() const { return {1, 0, curve_.size()}; }

  void build(Node node) {
    Points points = curve_.subspan(node.begin, node.end - node.begin);
    if (points.size() > kLeaf) {
      build(node.left());
      build(node.right());
      points = {&boxes_[2 * node.box].low, 4};
    }
    boxes_[node.box] = bounds_of(points);
  }

  double most_in(Node node, const Segment& segment) const {
    const auto [low, high] = boxes_[node.box];
    const Point corners[] = {low, high, {low.x, high.y}, {high.x, low.y}};
    Farthest most;
    find_farthest(most, corners, 0, segment);
    return most.distance;
  }

  void search(Farthest& best, Node node, const Range& range, const Segment& segment) const {
    const size_t begin = std::max(node.begin, range.begin);
    const size_t end = std::min(node.end, range.end);
    if (begin >= end) return;
    if (end - begin <= kShortScan) {
      return find_farthest(best, curve_.subspan(begin, end - begin), begin + range.added_to_index, segment);
    }
    std::pair<double, Node> children[] = {{most_in(node.left(), segment), node.left()},
                                          {most_in(node.right(), segment), node.right()}};
    if (children[1].first > children[0].first) std::swap(children[0], children[1]);
    for (const auto& [most, child] : children) {
      const bool may_win_tie = most == best.distance && child.begin + range.added_to_index < best.index;
      if (most > best.distance || may_win_tie) search(best, child, range, segment);
    }
  }

  Points curve_;
  std::span<Bounds> boxes_;
};

/// Drops points that lie almost on the slanted line between their neighbours, but never two in a row. It works in place
/// and, when closed, from the last point on, as OpenCV does, which decides where the result starts.
Points without_flat_corners(std::span<Point> points, double limit, bool is_closed) {
  const size_t count = points.size();
  const size_t ends = is_closed ? 0 : 1;
  size_t next = is_closed ? count - 1 : 0;
  const auto take = [&] { return points[std::exchange(next, (next + 1) % count)]; };
  Point before = take();
  size_t written = next;
  size_t kept = count;
  Point point = take();
  for (size_t i = ends; i < count - ends && kept > 2; ++i) {
    const Point after = take();
    const Point chord = after - before;
    const double height = cross(chord, point - before);
    const bool is_flat = height * height <= 0.5 * limit * dot(chord, chord) && chord.x != 0 && chord.y != 0 &&
                         dot(point - before, after - point) >= 0;
    points[written] = before = is_flat ? after : point;
    written = (written + 1) % count;
    point = is_flat ? take() : after;
    kept -= is_flat ? 1 : 0;
    i += is_flat ? 1 : 0;
  }
  if (!is_closed) points[written] = point;
  return points.first(kept);
}

}  // namespace

Points simplify(Points curve, double epsilon, bool is_closed) {
  const size_t count = curve.size();
  const double limit = epsilon * epsilon;
  const BoxTree tree(curve);
  const auto kept = temporary<Point>(count + 1);
  // The ends of the pieces that are still to do, with the next one on top.
  const auto ends = temporary<size_t>(count + 1);
  size_t kept_count = 0;
  size_t pending = 0;
  size_t from = 0;
  if (is_closed || curve.front() == curve.back()) {
    // A ring is cut at two points that are far apart.
    Farthest far;
    for (int round = 0; round < (is_closed ? 3 : 1); ++round) {
      from = far.index % count;
      far = tree.farthest(from, from, {curve[from], curve[from]});
    }
    if (far.distance <= limit) return curve.subspan(from, 1);
    ends[pending++] = from;
    ends[pending++] = far.index % count;
  } else {
    ends[pending++] = count - 1;
  }
  const bool is_ring = pending == 2;
  while (pending > 0) {
    const size_t to = ends[pending - 1];
    const Segment chord{curve[from], curve[to]};
    const Farthest far = tree.farthest(from, to, chord);
    if (far.distance > limit * chord.scale()) {
      ends[pending++] = far.index % count;
    } else {
      kept[kept_count++] = chord.start;
      from = ends[--pending];
    }
  }
  if (!is_ring) kept[kept_count++] = curve.back();
  return without_flat_corners(kept.first(kept_count), limit, is_closed);
}

}  // namespace sw
