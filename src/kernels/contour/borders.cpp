#include "kernels/contour/borders.h"

#include <algorithm>
#include <cstdlib>

namespace sw {
namespace {

int32_t sign_of(int32_t value) { return (value > 0 ? 1 : 0) - (value < 0 ? 1 : 0); }

Corner direction(Corner from, Corner to) { return {sign_of(to.x - from.x), sign_of(to.y - from.y)}; }

size_t steps(Corner from, Corner to) { return std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)); }

}  // namespace

Corner* trace_border(Corner* corners, const int32_t* changes, int32_t* next, int32_t first, int32_t y, int32_t mark) {
  const Corner* start = corners;
  Corner here{changes[first] - first % 2, y};
  int32_t heading = 0;
  const auto go = [&](int32_t x, int32_t row) {
    const int32_t way = 3 * (row - here.y) + sign_of(x - here.x);
    *corners = here;
    corners += static_cast<int>(way != 0) & static_cast<int>(way != heading);
    heading = way != 0 ? way : heading;
    here = {x, row};
  };
  int32_t change = first;
  do {
    const int32_t following = next[change];
    next[change] = mark;
    const int32_t from = changes[change];
    const int32_t to = changes[following];
    // Between the two, the border runs along the top of this row: east with its pixels above, or west with them below.
    const int32_t row = y + 1 - (change & 1);
    if (to != from) {
      const int32_t is_east = to > from ? 1 : 0;
      go(from - 1 + is_east, row - is_east);
      go(to - is_east, row - is_east);
    }
    y = row - (following & 1);
    go(to - (following & 1), y);
    change = following;
  } while (change != first);
  if (corners == start) *corners++ = here;
  return corners;
}

bool starts_straight(const Corner* corners, size_t count) {
  return count > 2 && direction(corners[count - 1], corners[0]) == direction(corners[0], corners[1]);
}

size_t count_pixels(const Corner* corners, size_t count) {
  size_t pixels = steps(corners[count - 1], corners[0]);
  for (size_t i = 1; i < count; ++i) pixels += steps(corners[i - 1], corners[i]);
  return std::max<size_t>(pixels, 1);
}

void list_pixels(Corner* pixels, const Corner* corners, size_t count, Corner offset) {
  for (size_t i = 0; i < count; ++i) {
    const Corner to = corners[i + 1 < count ? i + 1 : 0];
    const Corner way = direction(corners[i], to);
    Corner here = corners[i];
    do {
      *pixels++ = {here.x + offset.x, here.y + offset.y};
      here = {here.x + way.x, here.y + way.y};
    } while (here != to);
  }
}

}  // namespace sw
