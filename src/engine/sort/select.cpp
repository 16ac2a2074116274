#include "engine/sort/select.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/sort/radix_sort.h"
#include "engine/sort/tuning.h"
#include "engine/staging.h"
#include "engine/strategy.h"
#include "kernels/copy/bytes.h"
#include "kernels/index/gather_scatter.h"
#include "kernels/sort/keys.h"
#include "kernels/sort/select.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::select;

constexpr Work kSelectWork = 64;

template <class Key>
constexpr Key kNanKey = static_cast<Key>(sizeof(Key) == 4 ? kNarrowNanKey : kWideNanKey);

/// The keys of one row, or of several that lie side by side as columns.
struct Batch {
  size_t first;
  size_t count;
  size_t length;
  /// How many keys lie from one of a row's to its next. If it is more than 1, `scratch` holds the columns sorted.
  size_t pitch;
  char* keys;
  char* scratch;

  bool is_sorted() const { return pitch != 1; }

  /// How many keys of a row are not NaN.
  template <class Key>
  size_t count_numbers(size_t row) const {
    if (!is_sorted()) return count_below(reinterpret_cast<Key*>(keys), length, kNanKey<Key>);
    size_t numbers = length;
    while (numbers != 0 && reinterpret_cast<Key*>(scratch)[(numbers - 1) * pitch + row] == kNanKey<Key>) --numbers;
    return numbers;
  }
};

/// The median of each 3 by 3 window of an image is SelectNetwork, and that of the whole image SelectPartition.
Strategy choose_strategy(size_t count, size_t row_bytes) {
  const bool are_many_and_short = count >= tuned::kManyRows && row_bytes <= tuned::kShortRowBytes;
  return are_many_and_short ? Strategy::SelectNetwork : Strategy::SelectPartition;
}

/// `scratch_bytes` is the room that `body` needs for a row that is not sorted.
void for_each_batch(const Tensor& rows, uint64_t scratch_bytes, FunctionRef<void(const Batch&)> body) {
  check_visitable(rows.sizes);
  const auto count = static_cast<size_t>(rows.sizes[0]);
  const auto length = static_cast<size_t>(rows.sizes[1]);
  const size_t width = key_width(rows.dtype);
  const bool sorts =
      chosen(choose_strategy(count, std::min<size_t>(length, tuned::kBatchBytes) * width)) == Strategy::SelectNetwork;
  const size_t pitch =
      sorts ? __builtin_align_up(std::min({count, tuned::kBatchRows, tuned::kBatchBytes / width / length}),
                                 kColumnBytes / width)
            : 1;
  const auto row_bytes = static_cast<Step>(length * rows.width());
  const bool is_usable = sorts || rows.strides[1] == 1;
  const DType dtype = sorts ? comparable_dtype(rows.dtype) : rows.dtype;
  const size_t batches = (count - 1) / pitch + 1;
  const Work work = kSelectWork * (length + 4) * count;
  // Memory goes by the piece and not by the thread, so that one long row needs it only once.
  const size_t pieces = work < kParallelWork ? 1 : std::min<size_t>(thread_count(), batches);
  const uint64_t key_bytes = __builtin_align_up((uint64_t{pitch} * length + 8) * width, 64);
  const uint64_t piece_bytes = __builtin_align_up(key_bytes + (sorts ? key_bytes : scratch_bytes), 64) + kReadSlack;
  check_room(piece_bytes * pieces + (is_usable ? 0 : rows.numel() * rows.width()));
  char* memory = allocate_temporary(piece_bytes * pieces);
  const Plane source = is_usable ? Plane{rows.data(), rows.step(1), rows.step(0)}
                                 : Plane{copy_of(rows, rows.dtype).data(), 0, row_bytes};
  parallel_for(pieces, work, [&](size_t begin, size_t end) {
    char* keys = memory + begin * piece_bytes;
    Batch batch{0, 0, length, pitch, keys, keys + key_bytes};
    for (size_t i = uint64_t{batches} * begin / pieces, last = uint64_t{batches} * end / pieces; i < last; ++i) {
      batch.first = i * pitch;
      batch.count = std::min(pitch, count - batch.first);
      char* values = source.at(batch.first);
      if (sorts) {
        convert_plane(dense_plane(keys, pitch, width), dtype, source.from(batch.first).transposed(), rows.dtype, length,
                      batch.count);
        values = keys;
      }
      make_keys(keys, values, dtype, pitch * length, false);
      if (sorts) {
        copy_bytes(batch.scratch, keys, pitch * length * width);
        sort_columns(batch.scratch, width, length, pitch);
      }
      body(batch);
    }
  });
}

/// The last rank of the first of the longest runs. `repeats` tells whether a rank has the key of the one before.
template <class Repeats>
size_t end_of_longest_run(size_t count, const Repeats& repeats) {
  size_t best = 0;
  for (size_t rank = 1, run = 0, longest = 0; rank < count; ++rank) {
    run = (run + 1) * size_t{repeats(rank)};
    best = run > longest ? rank : best;
    longest = std::max(longest, run);
  }
  return best;
}

/// The position of the mode of a single row, whose `numbers` least keys are not NaN.
size_t find_mode_by_sorting(const Batch& row, size_t width, size_t numbers) {
  auto* entries = reinterpret_cast<Entry*>(row.scratch);
  const Entry* sorted = sort_keys(row.keys, width, 1, row.length, {0, row.length}, {entries, entries + row.length + 8});
  const auto key = [&](size_t rank) {
    return width == 4 ? sorted[rank].key : read<int64_t>(row.keys + sorted[rank].offset);
  };
  return sorted[end_of_longest_run(numbers, [&](size_t rank) { return key(rank) == key(rank - 1); })].offset / width;
}

template <class Key>
void find_elements(uint32_t* positions, const Batch& batch, bool is_float, Statistic statistic, uint32_t rank) {
  const auto* keys = reinterpret_cast<const Key*>(batch.keys);
  auto* sorted = reinterpret_cast<Key*>(batch.scratch);
  const size_t length = batch.length;
  const size_t pitch = batch.pitch;
  Key ranks[tuned::kBatchRows];
  Key found[tuned::kBatchRows];
  for (size_t row = 0; row < batch.count; ++row) {
    if (statistic != Statistic::Rank) {
      const size_t numbers = is_float ? batch.count_numbers<Key>(row) : length;
      if (statistic != Statistic::Mode) {
        rank = numbers == 0 || (statistic == Statistic::Median && numbers < length) ? numbers : (numbers - 1) / 2;
      } else if (batch.is_sorted()) {
        rank = end_of_longest_run(numbers,
                                  [&](size_t i) { return sorted[i * pitch + row] == sorted[(i - 1) * pitch + row]; });
      } else {
        const std::span counts(reinterpret_cast<uint32_t*>(sorted), std::min(2 * length + 16, tuned::kMostCounters));
        *positions = is_float ? length : find_most_frequent(keys, length, counts);
        if (*positions == length) *positions = find_mode_by_sorting(batch, sizeof(Key), numbers);
        return;
      }
    }
    if (!batch.is_sorted()) {
      uint32_t wanted = rank;
      select_ranks(keys, sorted, sorted + length, length, {&wanted, 1});
      *positions = find_equal(keys, sorted[rank], rank - count_below(keys, length, sorted[rank]));
      return;
    }
    ranks[row] = static_cast<Key>(rank);
    found[row] = sorted[rank * pitch + row];
  }
  find_in_columns(positions, keys, found, ranks, length, pitch);
}

/// The two ranks that a quantile lies between, and how near it is to the second.
struct Between {
  uint32_t ranks[2];
  double weight;
};

struct Quantiles {
  char* results;
  size_t rows;
  std::span<const double> fractions;
  Interpolation interpolation;
  bool skips_nan;

  [[gnu::noinline]] Between locate(double fraction, size_t numbers) const {
    double rank = fraction * (std::max<size_t>(numbers, 1) - 1);
    if (interpolation == Interpolation::Lower) rank = std::floor(rank);
    if (interpolation == Interpolation::Higher) rank = std::ceil(rank);
    if (interpolation == Interpolation::Nearest) rank = std::nearbyint(rank);
    return {{static_cast<uint32_t>(rank), static_cast<uint32_t>(std::ceil(rank))},
            interpolation == Interpolation::Midpoint ? 0.5 : rank - std::floor(rank)};
  }
};

template <class T, class Key>
void write_quantiles(const Quantiles& job, const Batch& batch) {
  auto* keys = reinterpret_cast<Key*>(batch.keys);
  auto* sorted = reinterpret_cast<Key*>(batch.scratch);
  const bool blends = job.interpolation == Interpolation::Linear || job.interpolation == Interpolation::Midpoint;
  size_t numbers = batch.count_numbers<Key>(0);
  if (!batch.is_sorted()) {
    auto* ranks = reinterpret_cast<uint32_t*>(sorted + batch.length);
    size_t count = 0;
    for (const double fraction : job.fractions) {
      for (const uint32_t rank : job.locate(fraction, numbers).ranks) ranks[count++] = rank;
    }
    select_ranks(keys, sorted, keys, batch.length, {ranks, count});
  }
  T* results = reinterpret_cast<T*>(job.results) + batch.first;
  for (const double fraction : job.fractions) {
    Between place = job.locate(fraction, numbers);
    for (size_t row = 0; row < batch.count; ++row) {
      if (const size_t own = batch.is_sorted() ? batch.count_numbers<Key>(row) : numbers; own != numbers)
        place = job.locate(fraction, numbers = own);
      const T below = value_of_key<T>(sorted[place.ranks[0] * batch.pitch + row]);
      const T above = value_of_key<T>(sorted[place.ranks[1] * batch.pitch + row]);
      const auto weight = static_cast<T>(place.weight);
      const T blend = weight < T{0.5} ? below + weight * (above - below) : above + (weight - 1) * (above - below);
      results[row] = numbers == batch.length || (job.skips_nan && numbers != 0) ? (blends ? blend : below) : NAN;
    }
    results += job.rows;
  }
}

}  // namespace

void select_statistic(const Tensor& values, const Tensor& indices, const Tensor& rows, Statistic statistic,
                      size_t rank) {
  const size_t width = rows.width();
  const auto find = width == 8 ? find_elements<int64_t> : find_elements<int32_t>;
  const size_t scratch_width = statistic == Statistic::Mode ? sizeof(Entry) : key_width(rows.dtype);
  const Plane source{rows.data(), rows.step(1), rows.step(0)};
  for_each_batch(rows, 2 * (rows.sizes[1] + 8) * scratch_width, [&](const Batch& batch) {
    uint32_t places[tuned::kBatchRows + kReadSlack / sizeof(uint32_t)];
    find(places, batch, is_floating(rows.dtype), statistic, rank);
    int64_t* positions = indices.data<int64_t>() + batch.first;
    for (size_t row = 0; row < batch.count; ++row) {
      positions[row] = places[row];
      places[row] = source.at(batch.first + row, places[row]) - source.data;
    }
    gather_kernel(width)({source.data, 0, reinterpret_cast<char*>(places), sizeof *places,
                          values.data() + batch.first * width, static_cast<Step>(width), batch.count, width});
  });
}

void select_quantiles(const Tensor& result, const Tensor& rows, std::span<const double> q, Interpolation interpolation,
                      bool skips_nan) {
  const auto write = rows.width() == 8 ? write_quantiles<double, int64_t> : write_quantiles<float, int32_t>;
  const Quantiles job{result.data(), static_cast<size_t>(rows.sizes[0]), q, interpolation, skips_nan};
  for_each_batch(rows, rows.sizes[1] * rows.width() + uint64_t{2} * q.size() * sizeof(uint32_t),
                 [&](const Batch& batch) { write(job, batch); });
}

}  // namespace sw
