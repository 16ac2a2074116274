#include "engine/fft/table_cache.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "runtime/memory.h"

namespace sw::fft {

char* TableCache::allocate_bytes(uint64_t bytes) {
  const uint64_t start = used_;
  used_ += __builtin_align_up(bytes, 64);
  return used_ <= bytes_ ? memory_ + start : allocate_temporary(bytes);
}

void TableCache::grow() {
  count_ = 0;
  bytes_ = 0;
  char* old = memory_;
  memory_ = nullptr;
  std::free(old);
  memory_ = static_cast<char*>(std::malloc(wanted_ + kReadSlack));
  if (memory_ != nullptr) bytes_ = wanted_;
}

const void* TableCache::get(Key key, FunctionRef<const void*()> make) {
  for (const Entry& entry : std::span(entries_, count_)) {
    if (std::ranges::equal(entry.key, key)) return entry.table;
  }
  if (wanted_ > bytes_) grow();
  if (count_ == std::size(entries_)) count_ = 0;
  const size_t count = count_;
  const size_t before = count == 0 ? 0 : entries_[count - 1].used;
  used_ = before;
  auto* own_key = allocate<double>(key.size());
  std::ranges::copy(key, own_key);
  const void* table = make();
  if (used_ <= bytes_) {
    entries_[count] = {{own_key, key.size()}, table, static_cast<size_t>(used_)};
    std::atomic_signal_fence(std::memory_order_seq_cst);
    count_ = count + 1;
  } else if (used_ - before <= tuning::fft::kMostCacheBytes) {
    // It will fit the next time.
    count_ = 0;
    wanted_ = std::min<uint64_t>(2 * used_, tuning::fft::kMostCacheBytes);
  }
  return table;
}

}  // namespace sw::fft
