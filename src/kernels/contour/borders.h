// Following the borders that link_changes has joined.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

struct Corner {
  int32_t x, y;

  bool operator==(const Corner&) const = default;
};

/// A border has at most so many corners for each change.
constexpr size_t kCornersPerChange = 3;

/// Follows the border from the change `first` in row `y`, and writes `mark` over its links. Lists the pixel at which
/// it starts, and then those at which it turns. Returns the end of that list.
Corner* trace_border(Corner* corners, const int32_t* changes, int32_t* next, int32_t first, int32_t y, int32_t mark);

/// Whether the border goes straight on through the first of its corners.
bool starts_straight(const Corner* corners, size_t count);

/// The number of all the pixels of a border, and the same moved by `offset`.
size_t count_pixels(const Corner* corners, size_t count);
void list_pixels(Corner* pixels, const Corner* corners, size_t count, Corner offset);

}  // namespace sw
