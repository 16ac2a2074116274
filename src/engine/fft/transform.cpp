// Running a plan.
#include <algorithm>
#include <bit>
#include <cstring>

#include "engine/fft/plan.h"
#include "engine/fft/tuning.h"

namespace sw::fft {
namespace {

/// Depth first while the blocks are too large for the cache.
void run_from(const Kernels& kernels, const Pass* pass, Element* data, size_t count) {
  for (;; ++pass) {
    const size_t block = pass->radix * pass->stride;
    if (count > tuning::fft::kCachedElements && count > block) {
      const size_t piece = std::max<size_t>(tuning::fft::kCachedElements / block, 1) * block;
      for (size_t i = 0; i < count; i += piece) run_from(kernels, pass, data + i, std::min(piece, count - i));
      return;
    }
    kernels.run_pass(data, count, *pass);
    if (pass->stride == 1) return;
  }
}

/// Calls `body(group, groups, first, count)` for tiles of `lines` columns, each `length` long. A tile has `groups`
/// groups from `group` on, which are `count` columns from `first` on.
void for_each_tile(const Kernels& kernels, size_t lines, size_t length,
                   FunctionRef<void(size_t, size_t, size_t, size_t)> body) {
  const size_t lanes = kernels.lanes;
  const size_t all_groups = (lines + lanes - 1) / lanes;
  const size_t most = Plan::column_groups(length);
  parallel_for((all_groups + most - 1) / most, lines * work_of(kernels, length), [&](size_t begin, size_t end) {
    for (size_t group = begin * most; group < end * most; group += most) {
      const size_t groups = std::min(most, all_groups - group);
      const size_t first = std::min(group * lanes, lines - lanes);
      body(group, groups, first, std::min(groups * lanes, lines - first));
    }
  });
}

}  // namespace

Work work_of(const Kernels& kernels, size_t length) {
  return Work{length} * (std::bit_width(length) + 4) * kernels.width / 2;
}

void Passes::run(const Kernels& kernels, Element* data, size_t groups) const {
  if (first != nullptr) run_from(kernels, first, data, groups * length);
}

size_t Plan::column_groups(size_t length) {
  const size_t elements =
      length < tuning::fft::kTileElements ? tuning::fft::kTileElements : tuning::fft::kLongTileElements;
  return std::clamp(elements / length, tuning::fft::kColumnGroups, tuning::fft::kMostGroups);
}

size_t Plan::tile_elements() const { return column_groups(columns.length) * columns.length; }

size_t Plan::matrix_elements() const {
  const size_t elements = (columns.length + kernels->lanes - 1) / kernels->lanes * rows.length;
  return chirp != nullptr ? 2 * elements : elements;
}

void Plan::four_step(char* dst, const char* src, bool conjugate, const Scale& scale, Element* matrix,
                     const ThreadWorkspace<Element>& tiles) const {
  const Kernels& k = *kernels;
  const size_t height = columns.length;
  const size_t width = rows.length;
  for_each_tile(k, width, height, [&](size_t group, size_t groups, size_t first, size_t count) {
    Element* tile = tiles.get().data();
    k.load_columns(tile, {const_cast<char*>(src) + first * k.width, static_cast<Step>(width * k.width), height, count},
                   conjugate);
    columns.run(k, tile, groups);
    for (const size_t end = group + groups; group < end; ++group, tile += height) {
      const bool is_shifted = shifts != nullptr;
      k.twiddle_and_transpose(matrix + std::min(group * k.lanes, width - k.lanes), width, tile, columns.order, height,
                              twiddles + (is_shifted ? 0 : group * height),
                              is_shifted ? shifts + group * height * k.width : nullptr);
    }
  });
  for_each_tile(k, height, width, [&](size_t group, size_t groups, size_t first, size_t count) {
    Element* tile = matrix + group * width;
    rows.run(k, tile, groups);
    k.store_columns({dst + first * k.width, static_cast<Step>(height * k.width), width, count}, tile, width, rows.order,
                    scale);
  });
}

void Plan::transform_line(char* dst, const char* src, bool conjugate, const Scale& scale, Element* matrix,
                          const ThreadWorkspace<Element>& tiles) const {
  if (chirp == nullptr) return four_step(dst, src, conjugate, scale, matrix, tiles);
  const size_t padded = columns.length * rows.length;
  const size_t bytes = length * kernels->width;
  char* line = reinterpret_cast<char*>(matrix + matrix_elements() / 2);
  kernels->multiply(line, src, chirp, length, conjugate, {1, 1});
  std::memset(line + bytes, 0, padded * kernels->width - bytes);
  four_step(line, line, false, {1, 1}, matrix, tiles);
  kernels->multiply(line, line, chirp_spectrum, padded, false, {1, -1});
  four_step(line, line, false, {1, 1}, matrix, tiles);
  kernels->multiply(line, line, chirp, length, true, scale);
  std::memcpy(dst, line, bytes);
}

}  // namespace sw::fft
