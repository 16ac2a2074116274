#include "kernels/index/gather_scatter.h"

namespace sw {
namespace {

/// Moves the common run of adjacent elements, and leaves the last few. Loads come in groups ahead of their stores, so
/// that none has to wait for a store whose address only looks like its own.
template <bool kGathers, class T>
SW_INLINE void transfer_groups(IndexedRun& run, ExactMove<T> /*runner*/) {
  if (!run.is_adjacent(sizeof(T))) return;
  constexpr size_t kGroup = 4;
  for (; run.count >= 2 * kGroup;
       run.count -= 2 * kGroup, run.offsets += 8 * kGroup, run.plain += 2 * kGroup * sizeof(T)) {
    SW_UNROLL for (size_t first = 0; first < 2 * kGroup; first += kGroup) {
      char* indexed[kGroup];
      T values[kGroup];
      const auto plain = [&](size_t i) { return run.plain + (first + i) * sizeof(T); };
      SW_UNROLL for (size_t i = 0; i < kGroup; ++i) {
        indexed[i] = run.base + read<Step>(run.offsets + (first + i) * sizeof(Step));
        values[i] = read<T>(kGathers ? indexed[i] : plain(i));
      }
      SW_UNROLL for (size_t i = 0; i < kGroup; ++i) write(kGathers ? plain(i) : indexed[i], values[i]);
    }
  }
}

template <class Mover, bool kGathers>
void transfer(const IndexedRun& given) {
  IndexedRun run = given;
  if (kGathers && run.count > 8 && run.plain_step == static_cast<Step>(run.width) &&
      spilled_width(Mover::width(run.width)) != Mover::width(run.width)) {
    gather_kernel(spilled_width(run.width))(run.part(0, run.count - 1));
    run = run.part(run.count - 1, 1);
  }
  if constexpr (requires { transfer_groups<kGathers>(run, Mover{}); }) transfer_groups<kGathers>(run, Mover{});
  const size_t width = Mover::width(run.width);
  for_each_pair(run, [&](char* indexed, char* plain) {
    kGathers ? Mover::move(plain, indexed, width) : Mover::move(indexed, plain, width);
  });
}

}  // namespace

void touch_indexed(const IndexedRun& run) {
  IndexedRun lines = run;
  // The processor fetches the rest of a long row by itself.
  for (size_t done = 0; done < run.width && done < 512; done += 64, lines.base += 64) {
    for_each_pair(lines, [](const volatile char* indexed, char* /*plain*/) { static_cast<void>(*indexed); });
  }
}

void touch_bytes(const char* bytes, size_t count) {
  for (size_t i = 0; i < count; i += 64) static_cast<void>(static_cast<const volatile char*>(bytes)[i]);
}

IndexedKernel gather_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, true>; });
}

IndexedKernel scatter_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, false>; });
}

}  // namespace sw
