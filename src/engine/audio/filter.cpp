#include "engine/audio/filter.h"

#include <algorithm>
#include <cstring>

#include "engine/audio/tuning.h"
#include "kernels/audio/filter.h"
#include "kernels/copy/bytes.h"
#include "runtime/parallel.h"

namespace sw::audio {
namespace {

/// The Work of a sample, beyond that of each coefficient.
constexpr Work kSampleWork = 40;

/// The first results of the recursion with `a`, after an input of 1 if `age` is 0, and else after a result of 1 that
/// lies so far back.
void write_response(double* results, const float* a, size_t order, size_t age) {
  for (size_t i = 0; i < kLookahead; ++i) {
    double sum = age == 0 ? (i == 0 ? 1 : 0) : (i + age <= order ? -a[i + age] : 0);
    for (size_t k = 1; k <= std::min(i, order); ++k) sum -= a[k] * results[i - k];
    results[i] = sum;
  }
}

/// The scratch memory of one filter for one row. Inputs and results each follow the last `order` of the block before.
struct Stage {
  char* inputs;
  char* results;
  char* sums;
  double* wide;

  /// Filters `count` inputs. Returns where the results are.
  const char* run(DType dtype, const Filter& filter, size_t count) const {
    const size_t width = width_of(dtype);
    const size_t past = filter.order * width;
    std::memset(inputs + count * width, 0, kFilterStep * width);
    correlate(dtype, sums, inputs - past, filter.numerator, filter.order + 1, count);
    const bool is_tame = dtype == DType::Float32
                             ? recur_ahead(reinterpret_cast<float*>(results), reinterpret_cast<float*>(sums),
                                           filter.responses, filter.feedback, count, wide)
                             : recur(dtype, results, sums, filter.denominator, filter.feedback, count);
    // An unstable filter must overflow, and turn to NaN, at the same samples as in torchaudio.
    if (!is_tame || !was_tame(dtype, filter)) recur(dtype, results, sums, filter.denominator, filter.order, count);
    std::memmove(inputs - past, inputs - past + count * width, past);
    std::memmove(results - past, results - past + count * width, past);
    if (!filter.clamps) return results;
    clamp_samples(dtype, sums, results, count);
    return sums;
  }

  /// Whether the past results that only zeros multiply are far from overflowing.
  bool was_tame(DType dtype, const Filter& filter) const {
    if (filter.feedback == filter.order) return true;
    char* const past = results - filter.order * width_of(dtype);
    return recur(dtype, past, past, nullptr, 0, filter.order);
  }
};

}  // namespace

Filter::Filter(DType dtype, std::span<const double> a, std::span<const double> b, bool clamps)
    : order(a.size() - 1),
      feedback(order),
      denominator(allocate_temporary(uint64_t{a.size()} * width_of(dtype))),
      numerator(allocate_temporary(uint64_t{a.size()} * width_of(dtype))),
      responses(nullptr),
      clamps(clamps) {
  const auto rounded = [&](double value) { return dtype == DType::Float32 ? static_cast<float>(value) : value; };
  for (size_t k = 0; k <= order; ++k) {
    set_sample(dtype, denominator, k, rounded(a[k]) / rounded(a[0]));
    set_sample(dtype, numerator, order - k, rounded(b[k]) / rounded(a[0]));
  }
  while (feedback != 0 && a[feedback] == 0) --feedback;
  if (dtype != DType::Float32) return;
  responses = temporary<double>(uint64_t{feedback + 1} * kLookahead + 1).data();
  responses[0] = 0;
  for (size_t row = 0; row <= feedback; ++row) {
    write_response(responses + 1 + row * kLookahead, reinterpret_cast<float*>(denominator), feedback,
                   row == 0 ? 0 : feedback + 1 - row);
  }
}

void run_filters(const Tensor& src, std::span<const Filter> filters, size_t stages, FilterSink sink) {
  if (src.empty()) return;
  const size_t width = src.width();
  const auto length = static_cast<size_t>(src.sizes.back());
  const size_t order = filters[0].order;
  const size_t block = std::min(std::max(tuning::audio::kFilteredBlock, order), length);
  const uint64_t room = __builtin_align_up(uint64_t{order} + block + kFilterStep, kFilterStep);
  // Two buffers for each stage, and one for the sums. The last has float64.
  const ThreadWorkspace<char> workspace(room * ((2 * stages + 1) * width + sizeof(double)));
  const Work work = src.numel() * stages * (kSampleWork + 4 * Work{order});
  parallel_for(count_rows(src), work, [&](size_t row, size_t end) {
    const auto buffer = [&](size_t i) { return workspace.get().data() + i * room * width; };
    for (; row < end; ++row) {
      for (size_t i = 0; i < 2 * stages; ++i) std::memset(buffer(i), 0, order * width);
      for (size_t first = 0; first < length; first += block) {
        const size_t count = std::min(block, length - first);
        Step step = src.step(src.rank() - 1);
        const char* samples = row_of(src, row) + times(first, step);
        for (size_t i = 0; i < stages; ++i, step = static_cast<Step>(width)) {
          const Stage stage{buffer(2 * i) + order * width, buffer(2 * i + 1) + order * width, buffer(2 * stages),
                            reinterpret_cast<double*>(buffer(2 * stages + 1))};
          move_samples(stage.inputs, static_cast<Step>(width), samples, step, count, width);
          samples = stage.run(src.dtype, filters[(row * stages + i) % filters.size()], count);
        }
        sink(row, first, samples, count);
      }
    }
  });
}

void run_filters(const Tensor& dst, const Tensor& src, std::span<const Filter> filters) {
  const Step step = dst.step(dst.rank() - 1);
  run_filters(src, filters, 1, [&](size_t row, size_t first, const char* samples, size_t count) {
    move_samples(row_of(dst, row) + times(first, step), step, samples, static_cast<Step>(dst.width()), count,
                 dst.width());
  });
}

void correlate_in_place(const Tensor& signals, const char* weights, size_t taps, Padding padding) {
  if (signals.empty()) return;
  const auto length = static_cast<size_t>(signals.sizes.back());
  const size_t width = signals.width();
  const Signals padded(signals, padding);
  const ThreadWorkspace<char> workspace((uint64_t{length} + taps + kFilterStep) * width);
  parallel_for(count_rows(signals), signals.numel() * taps * width, [&](size_t row, size_t end) {
    char* scratch = workspace.get().data();
    for (; row < end; ++row) {
      char* samples = signals.data() + row * length * width;
      // Each sum replaces a sample that no later one reads.
      correlate(signals.dtype, scratch, padded.read(samples, -int64_t{taps / 2}, length + taps - 1, scratch), weights,
                taps, length);
      copy_bytes(samples, scratch, length * width);
    }
  });
}

}  // namespace sw::audio
