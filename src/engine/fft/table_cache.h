// Keeps recent tables, such as twiddles or filters, between calls.
#pragma once

#include <cstdint>
#include <span>

#include "core/function_ref.h"
#include "engine/fft/tuning.h"

namespace sw::fft {

/// Tables fill one block of the runtime's memory, and are all dropped when it is full or grows. A table counts only
/// from the last store that makes it, so an interruption leaves nothing half made.
class TableCache {
 public:
  /// All that a table is made from.
  using Key = std::span<const double>;

  /// The table for a key, from `make` if it is not cached. It is valid until this cache is asked for another, or the
  /// call ends.
  const void* get(Key key, FunctionRef<const void*()> make);

  /// Memory for the table that is being made. Where the cache has no room, it is a temporary.
  template <class T>
  T* allocate(uint64_t count) {
    return reinterpret_cast<T*>(allocate_bytes(count * sizeof(T)));
  }

 private:
  struct Entry {
    Key key;
    const void* table;
    /// The bytes in use, with this table.
    size_t used;
  };

  char* allocate_bytes(uint64_t bytes);
  /// Drops all tables, and takes a block of `wanted_` bytes.
  void grow();

  char* volatile memory_ = nullptr;
  volatile size_t bytes_ = 0;
  size_t wanted_ = tuning::fft::kFirstCacheBytes;
  /// While a table is made. Above `bytes_` if some of it is only a temporary.
  uint64_t used_ = 0;
  Entry entries_[tuning::fft::kCachedTables] = {};
  volatile size_t count_ = 0;
};

}  // namespace sw::fft
