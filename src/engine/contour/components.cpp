#include "engine/contour/components.h"

#include <algorithm>
#include <numeric>

#include "kernels/contour/runs.h"
#include "runtime/empty_tensor.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

struct Run {
  int32_t start, end;
};

/// For each run, the first one of its component.
std::span<int32_t> find_roots(const Runs& mask, const Run* runs, int32_t gap) {
  const auto parents = temporary<int32_t>(mask.changes.size() / 2);
  const auto root_of = [&](int32_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::iota(parents.begin(), parents.end(), 0);
  for (size_t y = 1; y < mask.height; ++y) {
    const size_t middle = mask.starts[y] / 2;
    const size_t end = mask.starts[y + 1] / 2;
    for (size_t upper = mask.starts[y - 1] / 2, lower = middle; upper < middle && lower < end;) {
      const Run above = runs[upper];
      const Run below = runs[lower];
      if (((above.start - gap - below.end) & (below.start - gap - above.end)) < 0) {
        const int32_t a = root_of(parents[upper]);
        const int32_t b = root_of(parents[lower]);
        parents[a] = parents[b] = parents[upper] = std::min(a, b);
      }
      const size_t is_above_done = above.end < below.end ? 1 : 0;
      upper += is_above_done;
      lower += 1 - is_above_done;
    }
  }
  for (int32_t& parent : parents) parent = parents[parent];
  return parents;
}

struct Totals {
  int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;
  int64_t area = 0, twice_x = 0, y = 0;

  void cover(Run run, int32_t row) {
    left = std::min(left, run.start);
    right = std::max(right, run.end);
    top = std::min(top, row);
    bottom = row + 1;
  }
  void add(Run run, int32_t row) {
    const int64_t length = run.end - run.start;
    cover(run, row);
    area += length;
    twice_x += length * (int64_t{run.start} + run.end - 1);
    y += length * row;
  }
};

std::span<Totals> measure(const Runs& mask, const Run* runs, const int32_t* labels, size_t count) {
  const auto totals = temporary<Totals>(count);
  std::ranges::fill(totals, Totals{});
  const auto width = static_cast<int32_t>(mask.width);
  Totals whole;
  for (size_t y = 0; y < mask.height; ++y) {
    const auto row = static_cast<int32_t>(y);
    Run background{0, width};
    whole.add(background, row);
    for (size_t i = mask.starts[y] / 2; i < mask.starts[y + 1] / 2; ++i) {
      totals[labels[i]].add(runs[i], row);
      if (runs[i].start == 0) background.start = runs[i].end;
      if (runs[i].end == width) background.end = runs[i].start;
    }
    if (background.start < background.end) totals[0].cover(background, row);
  }
  for (const Totals& component : totals.subspan(1)) {
    whole.area -= component.area;
    whole.twice_x -= component.twice_x;
    whole.y -= component.y;
  }
  totals[0] = {totals[0].left, totals[0].top, totals[0].right, totals[0].bottom, whole.area, whole.twice_x, whole.y};
  // These are OpenCV's bounds for a background without pixels.
  if (whole.area == 0) totals[0] = {-1, INT32_MAX, -1, INT32_MAX};
  return totals;
}

}  // namespace

Components find_components(const Runs& runs, bool joins_corners) {
  const auto* all = reinterpret_cast<const Run*>(runs.changes.data());
  const auto roots = find_roots(runs, all, joins_corners ? 1 : 0);
  const auto labels = temporary<int32_t>(roots.size());
  std::ranges::fill(labels, 0);
  int32_t count = 1;
  // The pixels of a block are all in one component, so the order of blocks is that of the runs of two rows, merged.
  const size_t rows = joins_corners ? 2 : 1;
  for (size_t y = 0; y < runs.height; y += rows) {
    const size_t middle = runs.starts[y + 1] / 2;
    const size_t end = runs.starts[std::min(y + rows, runs.height)] / 2;
    for (size_t upper = runs.starts[y] / 2, lower = middle; upper < middle || lower < end;) {
      // On a noisy mask, branches here would be guessed wrong half the time.
      const size_t is_upper =
          static_cast<size_t>(lower == end) |
          (static_cast<size_t>(upper < middle) & static_cast<size_t>(all[upper].start < all[lower].start));
      const size_t run = lower - is_upper * (lower - upper);
      upper += is_upper;
      lower += 1 - is_upper;
      int32_t& label = labels[roots[run]];
      const int32_t is_new = label == 0 ? 1 : 0;
      labels[run] = label += is_new * count;
      count += is_new;
    }
  }
  const Components result{new_tensor({runs.height, runs.width}, DType::Int32), new_tensor({count, 5}, DType::Int32),
                          new_tensor({count, 2}, DType::Float64)};
  auto* stats = result.stats.data<int32_t>();
  auto* centroids = result.centroids.data<double>();
  for (const Totals& one : measure(runs, all, labels.data(), count)) {
    for (const int32_t value :
         {one.left, one.top, one.right - one.left, one.bottom - one.top, static_cast<int32_t>(one.area)}) {
      *stats++ = value;
    }
    *centroids++ = static_cast<double>(one.twice_x) / 2 / static_cast<double>(one.area);
    *centroids++ = static_cast<double>(one.y) / static_cast<double>(one.area);
  }
  auto* pixels = result.labels.data<int32_t>();
  parallel_for(runs.height, 4 * result.labels.numel() + Work{100} * labels.size(), [&](size_t first, size_t last) {
    for (size_t y = first; y < last; ++y) {
      const size_t start = runs.starts[y];
      paint_runs(pixels + y * runs.width, runs.width, runs.changes.data() + start, labels.data() + start / 2,
                 (runs.starts[y + 1] - start) / 2);
    }
  });
  return result;
}

}  // namespace sw
