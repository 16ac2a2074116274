#include "engine/contour/contours.h"

#include <algorithm>

#include "kernels/contour/runs.h"
#include "runtime/empty_tensor.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

/// The first border is the frame around the picture, which counts as a hole.
struct Border {
  bool is_hole;
  /// The border around it, which was found before it.
  int32_t parent;
  /// Empty if it is left out.
  std::span<const Corner> corners;
  /// Its place among the results, and how many it and its descendants take.
  int32_t place = -1, size = 1;
  /// Where the places end that its children have not yet taken.
  int32_t free_end = 0;
};

std::span<Border> trace_borders(const Runs& runs, bool is_external) {
  const size_t total = runs.changes.size();
  const auto next = temporary<int32_t>(total);
  parallel_for(runs.height + 1, Work{150} * total, [&](size_t first, size_t last) {
    for (size_t y = first; y < last; ++y) {
      link_changes(next.data(), runs.changes.data(), runs.starts[y == 0 ? 0 : y - 1], runs.starts[y],
                   runs.starts[std::min(y + 1, runs.height)]);
    }
  });
  const auto borders = temporary<Border>(total / 2 + 1);
  Corner* corners = temporary<Corner>(uint64_t{total} * kCornersPerChange + 1).data();
  borders[0] = {true, 0};
  int32_t count = 1;
  for (size_t y = 0; y < runs.height; ++y) {
    for (size_t change = runs.starts[y]; change < runs.starts[y + 1]; ++change) {
      // The link of a change that has been followed is the complement of its border.
      if (next[change] < 0) continue;
      const bool is_hole = change % 2 != 0;
      const int32_t left = change == runs.starts[y] ? 0 : ~next[change - 1];
      const int32_t parent = borders[left].is_hole == is_hole ? borders[left].parent : left;
      Corner* end = trace_border(corners, runs.changes.data(), next.data(), static_cast<int32_t>(change),
                                 static_cast<int32_t>(y), ~count);
      if (is_external && parent != 0) end = corners;
      borders[count++] = {is_hole, parent, {corners, end}};
      corners = end;
    }
  }
  return borders.first(count);
}

}  // namespace

Contours find_contours(const Runs& runs, Retrieval retrieval, bool keeps_all_pixels, Corner offset) {
  const auto borders = trace_borders(runs, retrieval == Retrieval::External);
  const auto length_of = [&](const Border& border) {
    return keeps_all_pixels ? count_pixels(border.corners.data(), border.corners.size()) : border.corners.size();
  };
  int64_t points = 0;
  for (size_t i = borders.size(); --i > 0;) {
    Border& border = borders[i];
    if (border.corners.empty()) continue;
    if (retrieval == Retrieval::List || (retrieval == Retrieval::TwoLevels && !border.is_hole)) border.parent = 0;
    borders[border.parent].size += border.size;
    if (!keeps_all_pixels && starts_straight(border.corners.data(), border.corners.size())) {
      border.corners = border.corners.subspan(1);
    }
    points += length_of(border);
  }
  const int32_t count = borders[0].free_end = borders[0].size - 1;
  const Contours result{new_tensor({points, 1, 2}, DType::Int32), new_tensor({count, 2}, DType::Int32),
                        new_tensor({1, count, 4}, DType::Int32)};
  struct Links {
    int32_t next, previous, first_child, parent;
  };
  auto* links = result.hierarchy.data<Links>();
  auto* ranges = result.ranges.data<std::pair<size_t, size_t>>();
  auto* pixels = result.points.data<Corner>();
  size_t written = 0;
  for (Border& border : borders.subspan(1)) {
    if (border.corners.empty()) continue;
    Border& parent = borders[border.parent];
    const int32_t next = parent.free_end < parent.place + parent.size ? parent.free_end : -1;
    border.free_end = parent.free_end;
    border.place = parent.free_end -= border.size;
    links[border.place] = {next, -1, border.size > 1 ? border.place + 1 : -1, parent.place};
    if (next >= 0) links[next].previous = border.place;
    ranges[border.place] = {written, length_of(border)};
    Corner* target = pixels + written;
    written += ranges[border.place].second;
    if (keeps_all_pixels) {
      list_pixels(target, border.corners.data(), border.corners.size(), offset);
    } else {
      for (const Corner corner : border.corners) *target++ = {corner.x + offset.x, corner.y + offset.y};
    }
  }
  return result;
}

}  // namespace sw
