#include "engine/run_mover.h"

#include <algorithm>

#include "kernels/combine.h"
#include "kernels/move.h"

namespace sw {
namespace {

constexpr size_t kBatchBytes = 8 << 10;

/// Loop::fold_contiguous makes no wider element.
constexpr size_t kWidest = 64 << 10;

}  // namespace

char* no_offset() {
  static Step zero = 0;
  return reinterpret_cast<char*>(&zero);
}

bool RunMover::Share::has(const char* address) const {
  const size_t hash = (reinterpret_cast<uintptr_t>(address) >> 14) * 0x9E3779B1U >> 16;
  return (hash * owners >> 16) - first < count;
}

void RunMover::move_share(const IndexedRun& run) const {
  // The targets that are kept become offsets from address 0. Narrow values are packed beside them, and of wide ones
  // the address is.
  const bool packs = width <= sizeof(Vec);
  constexpr size_t kMost = 256;
  const size_t batch = std::clamp<size_t>(2 * kBatchBytes / width, 1, kMost);
  const size_t step = packs ? width : sizeof(char*);
  const Share mine = share;
  char* targets[kMost];
  alignas(16) char values[kMost * sizeof(Vec) + kReadSlack];
  for (size_t first = 0; first < run.count; first += batch) {
    size_t kept = 0;
    for_each_pair(run.part(first, batch), [&](char* target, char* value) {
      targets[kept] = target;
      packs ? store(values + kept * step, load(value)) : write(values + kept * step, value);
      kept += mine.has(target) ? 1 : 0;
    });
    const IndexedRun own{nullptr, 0,    reinterpret_cast<char*>(targets), sizeof(Step), values, static_cast<Step>(step),
                         kept,    width};
    if (packs) {
      move_all(own);
      continue;
    }
    if (touches) touch_indexed(own);
    for (size_t i = 0; i < kept; ++i) {
      const IndexedRun one{targets[i], 0, no_offset(), 0, read<char*>(values + i * step), 0, 1, width};
      factor != nullptr ? move_scaled(one) : kernel(one);
    }
  }
}

void RunMover::move_batches(const IndexedRun& run) const {
  const size_t batch = std::max<size_t>(kBatchBytes / width, 1);
  for (size_t first = 0; first < run.count; first += batch) {
    const IndexedRun part = run.part(first, batch);
    if (touches) touch_indexed(part);
    factor != nullptr ? move_scaled(part) : kernel(part);
  }
}

[[gnu::noinline]] void RunMover::move_scaled(IndexedRun run) const {
  alignas(16) char products[kWidest + kReadSlack];
  const size_t bytes = run.count * width;
  const size_t size = factor->width();
  const auto step = static_cast<Step>(width);
  move_plane(dense_plane(products, 0, size), {factor->data(), 0, 0}, 1, bytes / size, size);
  const bool is_dense = run.plain_step == step;
  combine_kernel(Combine::Multiply, factor->dtype, width)(
      {products, step, no_offset(), 0, run.plain, run.plain_step, is_dense ? 1 : run.count, is_dense ? bytes : width});
  run.plain = products;
  run.plain_step = step;
  kernel(run);
}

}  // namespace sw
