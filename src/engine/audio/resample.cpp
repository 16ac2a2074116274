#include "engine/audio/resample.h"

#include <algorithm>

#include "core/division.h"
#include "engine/audio/signals.h"
#include "engine/audio/tuning.h"
#include "runtime/parallel.h"

namespace sw::audio {

int64_t first_sample(const Polyphase& filter, int64_t result) {
  return result / filter.outputs * filter.inputs + filter.starts[result % filter.outputs / kGroupPhases];
}

int64_t count_complete(const Polyphase& filter, int64_t samples) {
  const int64_t last_start = samples - filter.taps;
  if (last_start < filter.starts[0]) return 0;
  const int64_t periods = (last_start - filter.starts[0]) / filter.inputs;
  const std::span starts(filter.starts, ceil_div(filter.outputs, kGroupPhases));
  const size_t groups = std::ranges::upper_bound(starts, last_start - periods * filter.inputs) - starts.begin();
  return periods * filter.outputs + std::min(groups * kGroupPhases, filter.outputs);
}

void resample(const Tensor& dst, const Tensor& src, const Polyphase& filter, int64_t first, int64_t origin) {
  if (dst.empty()) return;
  const size_t width = dst.width();
  const auto count = static_cast<size_t>(dst.sizes.back());
  // Results are counted from the start of the first one's period, so that blocks hold whole periods.
  const auto skipped = static_cast<size_t>(first % filter.outputs);
  const int64_t base = first - skipped;
  const size_t block_periods =
      ceil_div(tuning::audio::kResampledBlock, kSharedPeriods * filter.inputs) * kSharedPeriods;
  const size_t block = std::min<uint64_t>(uint64_t{block_periods} * filter.outputs, skipped + count);
  const size_t blocks = ceil_div(skipped + count, block);
  const Signals signals(src, Padding::Constant);
  const auto reach = [&](int64_t from, int64_t to) {
    return first_sample(filter, to - 1) + filter.taps - first_sample(filter, from);
  };
  const ThreadWorkspace<char> workspace(reach(blocks == 1 ? skipped : 0, block) * width);
  parallel_for(count_rows(dst) * blocks, dst.numel() * filter.taps * width / 2, [&](size_t task, size_t last_task) {
    for (; task < last_task; ++task) {
      const char* row = row_of(src, task / blocks);
      char* results = row_of(dst, task / blocks);
      const size_t end = std::min((task % blocks + 1) * block, skipped + count);
      for (size_t at = std::max(task % blocks * block, skipped), done = 0; at < end; at += done) {
        const size_t phase = at % filter.outputs;
        const size_t stop = std::min(filter.outputs, phase + end - at);
        const size_t periods = phase == 0 ? (end - at) / stop : 1;
        done = periods * (stop - phase);
        const char* samples =
            signals.read(row, first_sample(filter, base + at) - origin, reach(at, at + done), workspace.get().data());
        run_polyphase(dst.dtype, results + (at - skipped) * width, samples, filter, phase, stop, periods);
      }
    }
  });
}

}  // namespace sw::audio
