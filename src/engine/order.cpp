#include "engine/order.h"

#include <algorithm>
#include <atomic>

#include "engine/loop.h"
#include "kernels/indexed.h"
#include "kernels/keys.h"

namespace sw {
namespace {

/// This many keys stay in the fastest cache.
constexpr size_t kChunk = 2048;
/// Lines that lie side by side are packed together, so that each cache line is read once.
constexpr size_t kSideBySide = 32;
constexpr size_t kMostPacked = 1 << 21;
constexpr Work kSortWork = 256;
constexpr Work kFilterWork = 16;

enum Role : uint8_t { kInput, kValues, kIndices, kRoles };

/// The memory in which one thread works.
struct Workspace {
  std::atomic<bool> is_taken;
  /// Contiguous lines of each operand that has none.
  char* staged[kRoles];
  char* keys;
  char* minima;
  Candidates candidates;
  SortSpace sort;
};

class LineSorter {
 public:
  LineSorter(const Tensor* const* operands, int dim, const Ordering& ordering, const Loop& lines);

  Work cost_of_line() const { return (groups_ != 0 ? kFilterWork : kSortWork) * (length_ + 16); }
  size_t batch() const { return batch_; }
  void allocate(Workspace& space) const;
  /// Each plane has one row for each line.
  void run(Workspace& space, const Plane* planes, size_t lines) const;

 private:
  size_t line_length(int role) const { return role == kInput ? length_ : kept_; }
  const Entry* sort_line(const Workspace& space, const char* keys) const;
  const Entry* select_line(Workspace& space, const char* line) const;
  int64_t bound_from_groups(const Workspace& space, size_t count) const;
  Entry* keep_least(Workspace& space) const;
  void write_line(char* values, char* indices, char* line, const Entry* entries) const;

  Ordering ordering_;
  DType dtype_;
  size_t key_width_;
  size_t length_;
  size_t kept_;
  size_t batch_;
  /// If few elements are wanted, a threshold from this many groups filters each chunk of a line. Otherwise 0.
  size_t groups_ = 0;
  size_t chunk_;
  /// 0 for a result that is not wanted.
  size_t widths_[kRoles] = {};
  bool is_staged_[kRoles] = {};
  IndexedKernel gather_;
};

LineSorter::LineSorter(const Tensor* const* operands, int dim, const Ordering& ordering, const Loop& lines)
    : ordering_(ordering),
      dtype_(operands[kInput]->dtype),
      key_width_(key_width(dtype_)),
      length_(operands[kInput]->sizes[dim]),
      kept_(ordering.wanted.last - ordering.wanted.first),
      batch_(std::max<size_t>(kChunk / length_, 1)),
      chunk_(length_),
      gather_(gather_kernel(width_of(dtype_))) {
  for (int role = 0; role < kRoles; ++role) {
    if (operands[role] == nullptr) continue;
    widths_[role] = operands[role]->width();
    is_staged_[role] = line_length(role) > 1 && operands[role]->strides[dim] != 1;
    if (is_staged_[role]) batch_ = std::max(batch_, std::min(kSideBySide, kMostPacked / length_));
  }
  batch_ = std::min(batch_, lines.axis(0).size);
  if (ordering.wanted.first == 0 && length_ >= 48 && kept_ <= length_ / 8) {
    groups_ = __builtin_align_up(2 * kept_, 16);
    chunk_ = std::min<uint64_t>(length_, std::max<uint64_t>(2 * kChunk, uint64_t{16} * groups_));
  }
}

void LineSorter::allocate(Workspace& space) const {
  space.is_taken = false;
  for (int role = 0; role < kRoles; ++role) {
    if (is_staged_[role]) space.staged[role] = allocate_temporary(uint64_t{batch_} * line_length(role) * widths_[role]);
  }
  const uint64_t sorted = uint64_t{chunk_} + 2 * groups_ + 8;
  space.keys = allocate_temporary((uint64_t{std::max(chunk_, std::min(batch_ * length_, kChunk))} + 8) * key_width_);
  space.sort = {temporary<Entry>(sorted).data(), temporary<Entry>(sorted).data()};
  if (groups_ == 0) return;
  space.minima = allocate_temporary(uint64_t{groups_} * 8);
  space.candidates = {temporary<int64_t>(sorted).data(), temporary<uint32_t>(sorted).data()};
}

const Entry* LineSorter::sort_line(const Workspace& space, const char* keys) const {
  if (const size_t nan = ordering_.nan_wins ? find_nan(keys, key_width_, length_) : length_; nan < length_) {
    space.sort.entries->offset = nan * widths_[kInput];
    return space.sort.entries;
  }
  return sort_keys(keys, widths_[kInput], length_, ordering_.wanted, space.sort) + ordering_.wanted.first;
}

/// A key that at least `kept_` of the chunk's keys do not exceed, and in most chunks only a few more.
int64_t LineSorter::bound_from_groups(const Workspace& space, size_t count) const {
  group_minima(space.minima, groups_, space.keys, key_width_, count);
  const Entry entry = sort_keys(space.minima, key_width_, groups_, {kept_ - 1, kept_}, space.sort)[kept_ - 1];
  return key_width_ == 8 ? read<int64_t>(space.minima + entry.offset) : entry.key;
}

/// Cuts the candidates down to the least, in order, and returns their entries.
Entry* LineSorter::keep_least(Workspace& space) const {
  Candidates& found = space.candidates;
  Entry* least = sort_keys(reinterpret_cast<char*>(found.keys), 8, found.count, {0, kept_}, space.sort);
  auto* keys = reinterpret_cast<int64_t*>(space.minima);
  for (size_t i = 0; i < kept_; ++i) {
    keys[i] = found.keys[least[i].offset / 8];
    least[i].offset = found.positions[least[i].offset / 8];
  }
  for (size_t i = 0; i < kept_; ++i) {
    found.keys[i] = keys[i];
    found.positions[i] = least[i].offset;
    least[i].offset *= widths_[kInput];
  }
  found.count = kept_;
  return least;
}

const Entry* LineSorter::select_line(Workspace& space, const char* line) const {
  Candidates& found = space.candidates;
  found.count = 0;
  int64_t bound = 0;
  for (size_t first = 0;; first += chunk_) {
    const size_t count = std::min(chunk_, length_ - first);
    make_all_keys(space.keys, line + first * widths_[kInput], dtype_, count, ordering_.descending);
    // A bound from earlier chunks serves until it lets too much through, as it does in sorted input.
    if (first == 0 || !collect(found, space.keys, key_width_, count, first, {bound, 0, found.count + 2 * groups_})) {
      const int64_t own = bound_from_groups(space, count);
      const bool is_tighter = first == 0 || own < bound;
      if (is_tighter) bound = own;
      collect(found, space.keys, key_width_, count, first, {bound, is_tighter ? found.count + kept_ : 0, SIZE_MAX});
    }
    const bool is_last = count == length_ - first;
    if (!is_last && found.count <= groups_) continue;
    const Entry* least = keep_least(space);
    if (is_last) return least;
    bound = found.keys[kept_ - 1];
  }
}

void LineSorter::write_line(char* values, char* indices, char* line, const Entry* entries) const {
  const size_t width = widths_[kInput];
  const auto write_range = [&](size_t begin, size_t end) {
    if (widths_[kIndices] != 0) write_indices(indices + 8 * begin, entries + begin, end - begin, width);
    if (widths_[kValues] == 0) return;
    gather_({line, 0, reinterpret_cast<const char*>(entries + begin), sizeof(Entry), values + begin * width,
             static_cast<Step>(width), end - begin, width});
  };
  kept_ < kChunk ? write_range(0, kept_) : parallel_for(kept_, Work{48} * kept_, write_range);
}

void LineSorter::run(Workspace& space, const Plane* planes, size_t lines) const {
  Plane dense[kRoles];
  for (int role = 0; role < kRoles; ++role) {
    dense[role] = is_staged_[role] ? dense_plane(space.staged[role], line_length(role), widths_[role]) : planes[role];
  }
  const Plane& input = dense[kInput];
  if (is_staged_[kInput]) move_plane(input, planes[kInput], lines, length_, widths_[kInput]);
  // Short lines that follow each other get their keys together.
  const bool are_adjacent = input.row == static_cast<Step>(length_ * widths_[kInput]);
  const size_t together = are_adjacent ? std::max<size_t>(kChunk / length_, 1) : 1;
  for (size_t line = 0, keyed = together; line < lines; ++line) {
    if (groups_ == 0 && keyed == together) {
      make_all_keys(space.keys, input.at(line), dtype_, std::min(together, lines - line) * length_,
                    ordering_.descending);
      keyed = 0;
    }
    const Entry* entries = groups_ != 0 ? select_line(space, input.at(line))
                                        : sort_line(space, space.keys + keyed++ * length_ * key_width_);
    write_line(dense[kValues].at(line), dense[kIndices].at(line), input.at(line), entries);
  }
  for (const int role : {kValues, kIndices}) {
    if (is_staged_[role]) move_plane(planes[role], dense[role], lines, kept_, widths_[role]);
  }
}

}  // namespace

void make_all_keys(char* keys, const char* values, DType dtype, size_t count, bool descending) {
  if (count <= 2 * kChunk) return make_keys(keys, values, dtype, count, descending);
  parallel_for((count - 1) / kChunk + 1, Work{8} * count, [&](size_t begin, size_t end) {
    for (size_t i = begin * kChunk; begin < end; ++begin, i += kChunk) {
      make_keys(keys + i * key_width(dtype), values + i * width_of(dtype), dtype, std::min(kChunk, count - i),
                descending);
    }
  });
}

void order_lines(const Tensor* values, const Tensor* indices, const Tensor& input, int dim, const Ordering& ordering) {
  if (ordering.wanted.first == ordering.wanted.last || check_visitable(input.sizes) == 0) return;
  const Tensor* const operands[kRoles] = {&input, values, indices};
  const Tensor* const walked[kRoles] = {&input, values != nullptr ? values : &input,
                                        indices != nullptr ? indices : &input};
  Dims starts = input.sizes;
  starts[dim] = 1;
  const Loop lines(starts, walked);
  const LineSorter sorter(operands, dim, ordering, lines);
  const bool is_large = sorter.cost_of_line() * lines.count() >= kParallelWork;
  const auto spaces = temporary<Workspace>(is_large ? std::min<size_t>(thread_count(), lines.count()) : 1);
  for (Workspace& space : spaces) sorter.allocate(space);

  lines.in_parts(sorter.cost_of_line(), [&](const Loop& part) {
    size_t mine = 0;
    while (spaces[mine].is_taken.exchange(true)) mine = (mine + 1) % spaces.size();
    part.for_each_block(1, sorter.batch(), [&](const Block& block) {
      Plane planes[kRoles];
      for (int role = 0; role < kRoles; ++role) {
        planes[role] = {block.planes[role].data, walked[role]->step(dim), block.planes[role].col};
      }
      sorter.run(spaces[mine], planes, block.cols);
    });
    spaces[mine].is_taken = false;
  });
}

}  // namespace sw
