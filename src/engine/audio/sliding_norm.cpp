#include "engine/audio/sliding_norm.h"

#include <algorithm>
#include <cstring>

#include "kernels/audio/frames.h"
#include "runtime/parallel.h"

namespace sw::audio {

void normalize_sliding(const Tensor& dst, const Tensor& src, const SlidingWindow& window, bool scales) {
  if (dst.empty()) return;
  const int64_t frames = src.sizes[src.rank() - 2];
  const auto features = static_cast<size_t>(src.sizes.back());
  const size_t bytes = features * src.width();
  const size_t padded = __builtin_align_up(bytes, 16);
  const ThreadWorkspace<char> workspace(2 * uint64_t{padded});
  parallel_for(src.numel() / frames / features, src.numel() * src.width() * 8, [&](size_t batch, size_t end) {
    char* memory = workspace.get().data();
    const RunningSums sums{src.dtype, features, memory, scales ? memory + padded : nullptr};
    for (; batch < end; ++batch) {
      std::memset(memory, 0, 2 * padded);
      const auto offset = [&](int64_t frame) { return static_cast<size_t>(batch * frames + frame) * bytes; };
      for (int64_t frame = 0, removed = 0, added = 0; frame < frames; ++frame) {
        const int64_t start = std::max<int64_t>(frame - (window.is_centered ? window.size / 2 : window.size), 0);
        const int64_t stop = window.is_centered ? start + window.size : std::max(frame + 1, window.least_end);
        const int64_t excess = std::max<int64_t>(stop - frames, 0);
        for (; removed < start - excess; ++removed) sums.add(src.data() + offset(removed), -1);
        for (; added < stop - excess; ++added) sums.add(src.data() + offset(added), 1);
        sums.normalize(dst.data() + offset(frame), src.data() + offset(frame), added - removed);
      }
    }
  });
}

}  // namespace sw::audio
