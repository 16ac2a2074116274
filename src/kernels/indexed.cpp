#include "kernels/indexed.h"

namespace sw {
namespace {

template <class Mover>
constexpr size_t kExactWidth = 0;

template <class T>
constexpr size_t kExactWidth<ExactMove<T>> = sizeof(T);

template <class Mover, bool kGathers>
void transfer(const IndexedRun& run) {
  const size_t width = Mover::width(run.width);
  for_each_pair<kExactWidth<Mover>>(run, [&](char* indexed, char* plain) {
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

IndexedKernel gather_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, true>; });
}

IndexedKernel scatter_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, false>; });
}

}  // namespace sw
