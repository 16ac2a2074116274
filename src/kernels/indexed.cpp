#include "kernels/indexed.h"

namespace sw {
namespace {

template <class Mover, bool kGathers>
void transfer(const IndexedRun& given) {
  IndexedRun run = given;
  const size_t width = Mover::width(run.width);
  const auto move = [&](char* indexed, char* plain) {
    kGathers ? Mover::move(plain, indexed, width) : Mover::move(indexed, plain, width);
  };
  constexpr bool kShort = !std::is_same_v<Mover, LongMove>;
  if (kShort && run.base_step == 0 && run.offset_step == 4 && run.plain_step == static_cast<Step>(width)) {
    // The common run, whose steps are constants.
    for (; run.count >= 8; run.count -= 8, run.offsets += 32, run.plain += 8 * width) {
      SW_UNROLL for (size_t i = 0; i < 8; ++i) move(run.base + read<Step>(run.offsets + 4 * i), run.plain + i * width);
    }
  }
  for_each_pair<kShort>(run, move);
}

}  // namespace

IndexedKernel gather_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, true>; });
}

IndexedKernel scatter_kernel(size_t width) {
  return with_mover(width, []<class Mover>(Mover) { return &transfer<Mover, false>; });
}

}  // namespace sw
