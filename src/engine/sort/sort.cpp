#include "engine/sort/sort.h"

#include <algorithm>
#include <atomic>
#include <new>

#include "engine/loop.h"
#include "engine/sort/topk.h"
#include "engine/sort/tuning.h"
#include "engine/strategy.h"
#include "kernels/index/gather_scatter.h"
#include "runtime/memory.h"

namespace sw {
namespace {

namespace tuned = tuning::sort;

constexpr Work kSortWork = 256;
constexpr Work kFilterWork = 16;

enum Role : uint8_t { kInput, kValues, kIndices, kRoles };

/// The memory in which one thread works.
struct Workspace {
  std::atomic<bool> is_taken;
  /// Contiguous lines of each operand that has none.
  char* staged[kRoles];
  char* keys;
  uint32_t* offsets;
  SortSpace sort;
  std::span<TopK> finders;
};

/// The top 5 of 50,000 logits are SortTopK. Sorting a [10000, 8] along dim 1 is SortBatched, 128 lines at a time.
Strategy choose_strategy(size_t length, const SortOptions& options, const Loop& lines) {
  const bool wants_few = options.wanted.first == 0 && options.wanted.last <= length / tuned::kTopKShare;
  if (wants_few && length >= tuned::kTopKLength) return Strategy::SortTopK;
  return length <= kMostRanked && lines.axis(0).size > 1 ? Strategy::SortBatched : Strategy::SortLines;
}

class LineSorter {
 public:
  LineSorter(const Tensor* const* operands, int dim, const SortOptions& ordering, const Loop& lines);

  Work cost_of_line() const { return (filters_ ? kFilterWork : kSortWork) * (Work{length_} + (filters_ ? 256 : 0)); }
  size_t batch() const { return batch_; }
  /// `threads` may share each line.
  void allocate(Workspace& space, size_t threads) const;
  void run(const Workspace& space, const Block& block) const;

 private:
  size_t line_length(int role) const { return role == kInput ? length_ : ordering_.wanted.count(); }
  const Entry* sort_lines(const Workspace& space, const char* input, size_t lines) const;
  void write_lines(const Workspace& space, char* const* data, const Entry* entries, size_t lines) const;

  SortOptions ordering_;
  DType dtype_;
  size_t length_;
  bool filters_;
  /// How many lines are staged at a time, and how many of them are sorted at a time: all or 1.
  size_t batch_;
  size_t together_;
  /// 0 for a result that is not wanted.
  size_t widths_[kRoles] = {};
  Step steps_[kRoles] = {};
  bool is_staged_[kRoles] = {};
};

LineSorter::LineSorter(const Tensor* const* operands, int dim, const SortOptions& ordering, const Loop& lines)
    : ordering_(ordering),
      dtype_(operands[kInput]->dtype),
      length_(operands[kInput]->sizes[dim]),
      batch_(std::max<size_t>(tuned::kChunk / length_, 1)) {
  const Strategy strategy = chosen(choose_strategy(length_, ordering, lines));
  filters_ = strategy == Strategy::SortTopK;
  const bool go_together = strategy == Strategy::SortBatched;
  for (int role = 0; role < kRoles; ++role) {
    if (operands[role] == nullptr) continue;
    const auto width = static_cast<Step>(widths_[role] = operands[role]->width());
    steps_[role] = operands[role]->step(dim);
    if (line_length(role) > 1 && steps_[role] != width) {
      is_staged_[role] = true;
      batch_ = std::max(batch_, std::min(tuned::kSideBySide, tuned::kMostPacked / length_));
    }
    is_staged_[role] |= go_together && lines.axis(0).steps[role] != times(line_length(role), width);
  }
  batch_ = std::min(batch_, lines.axis(0).size);
  together_ = go_together ? batch_ : 1;
}

void LineSorter::allocate(Workspace& space, size_t threads) const {
  space.is_taken = false;
  for (int role = 0; role < kRoles; ++role) {
    if (is_staged_[role]) space.staged[role] = allocate_temporary(uint64_t{batch_} * line_length(role) * widths_[role]);
  }
  const size_t kept = ordering_.wanted.count();
  if (filters_) {
    space.offsets = temporary<uint32_t>(kept).data();
    space.finders = temporary<TopK>(std::clamp<size_t>(TopK::most_pieces(length_, kept), 1, threads));
    for (TopK& finder : space.finders) new (&finder) TopK(dtype_, ordering_.descending, length_, kept);
    return;
  }
  const uint64_t room = uint64_t{together_} * length_ + 8;
  space.keys = allocate_temporary(room * key_width(dtype_));
  // The keys are done with when the offsets are unpacked.
  space.offsets = reinterpret_cast<uint32_t*>(space.keys);
  space.sort = {temporary<Entry>(room).data(), temporary<Entry>(room).data()};
}

const Entry* LineSorter::sort_lines(const Workspace& space, const char* input, size_t lines) const {
  const size_t count = lines * length_;
  make_all_keys(space.keys, input, dtype_, count, ordering_.descending);
  return sort_keys(space.keys, widths_[kInput], lines, length_, ordering_.wanted, space.sort);
}

void LineSorter::write_lines(const Workspace& space, char* const* data, const Entry* entries, size_t lines) const {
  const size_t width = widths_[kInput];
  const Ranks wanted = ordering_.wanted;
  // Only a single line is ever long enough to be split.
  parallel_for(wanted.count(), Work{32} * wanted.count(), [&](size_t begin, size_t end) {
    uint32_t* offsets = space.offsets + begin;
    char* indices = widths_[kIndices] != 0 ? data[kIndices] + 8 * begin : nullptr;
    unpack_entries(offsets, indices, entries, width, lines, length_, {wanted.first + begin, wanted.first + end});
    if (widths_[kValues] == 0) return;
    gather_kernel(width)({data[kInput], 0, reinterpret_cast<char*>(offsets), sizeof *offsets,
                          data[kValues] + begin * width, static_cast<Step>(width), lines * (end - begin), width});
  });
}

void LineSorter::run(const Workspace& space, const Block& block) const {
  Plane given[kRoles];
  Plane dense[kRoles];
  for (int role = 0; role < kRoles; ++role) {
    given[role] = {block.planes[role].data, steps_[role], block.planes[role].col};
    dense[role] = is_staged_[role] ? dense_plane(space.staged[role], line_length(role), widths_[role]) : given[role];
  }
  if (is_staged_[kInput]) move_plane(dense[kInput], given[kInput], block.cols, length_, widths_[kInput]);
  const size_t lines = std::min(together_, block.cols);
  for (size_t line = 0; line < block.cols; line += lines) {
    char* const data[kRoles] = {dense[kInput].at(line), dense[kValues].at(line), dense[kIndices].at(line)};
    const Entry* entries =
        filters_ ? TopK::find(space.finders, data[kInput], length_) : sort_lines(space, data[kInput], lines);
    write_lines(space, data, entries, lines);
  }
  for (int role = kValues; role < kRoles; ++role) {
    if (is_staged_[role]) move_plane(given[role], dense[role], block.cols, line_length(role), widths_[role]);
  }
}

}  // namespace

void make_all_keys(char* keys, const char* values, DType dtype, size_t count, bool descending) {
  if (count <= tuned::kChunk) return make_keys(keys, values, dtype, count, descending);
  parallel_for((count - 1) / tuned::kChunk + 1, Work{8} * count, [&](size_t begin, size_t end) {
    for (size_t i = begin * tuned::kChunk; begin < end; ++begin, i += tuned::kChunk) {
      make_keys(keys + i * key_width(dtype), values + i * width_of(dtype), dtype, std::min(tuned::kChunk, count - i),
                descending);
    }
  });
}

uint64_t bytes_to_sort(int64_t length, DType dtype) { return length * (key_width(dtype) + 2 * sizeof(Entry)); }

void sort_along_dim(const Tensor* values, const Tensor* indices, const Tensor& input, int dim,
                    const SortOptions& ordering) {
  if (check_visitable(input.sizes) == 0 || ordering.wanted.count() == 0) return;
  const Tensor* const operands[kRoles] = {&input, values, indices};
  const Tensor* const walked[kRoles] = {&input, values != nullptr ? values : &input,
                                        indices != nullptr ? indices : &input};
  Dims starts = input.sizes;
  starts[dim] = 1;
  const Loop lines(starts, walked);
  const LineSorter sorter(operands, dim, ordering, lines);
  const size_t threads = sorter.cost_of_line() * lines.count() < kParallelWork ? 1 : thread_count();
  const auto spaces = temporary<Workspace>(std::min(threads, lines.count()));
  for (Workspace& space : spaces) sorter.allocate(space, threads / spaces.size());

  lines.in_parts(sorter.cost_of_line(), [&](const Loop& part) {
    size_t mine = 0;
    while (spaces[mine].is_taken.exchange(true)) mine = (mine + 1) % spaces.size();
    part.for_each_block(1, sorter.batch(), [&](const Block& block) { sorter.run(spaces[mine], block); });
    spaces[mine].is_taken = false;
  });
}

}  // namespace sw
