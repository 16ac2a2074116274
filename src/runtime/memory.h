// All that a call allocates belongs to the call, and is freed when the call ends or fails, except the storages that
// the host takes as results. So tensors are plain values, and no code needs a destructor to be free of leaks.
// Only the calling thread may allocate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace sw {

/// Vector loads may run this many bytes past the end of any allocation. Stores may not.
constexpr size_t kReadSlack = 128;

/// Refuses the call if so many more bytes could never fit beside its inputs and what it holds, whatever else the host
/// moved out of the heap. Each allocation checks this. An op with several large ones checks their sum before the first.
void check_room(uint64_t bytes);

/// Memory for a tensor, aligned to 16 bytes.
char* allocate_storage(uint64_t bytes);

/// Uninitialised working memory, aligned to 16 bytes. Small requests are cheaper than a storage.
char* allocate_temporary(uint64_t bytes);

template <class T>
std::span<T> temporary(uint64_t count) {
  const uint64_t bytes = count > UINT32_MAX ? count : count * sizeof(T);
  return {reinterpret_cast<T*>(allocate_temporary(bytes)), static_cast<size_t>(count)};
}

/// Frees early all that is allocated during its life, for loops that allocate in every round.
class AllocationScope {
 public:
  AllocationScope();
  ~AllocationScope();
  AllocationScope(const AllocationScope&) = delete;
  AllocationScope& operator=(const AllocationScope&) = delete;

 private:
  void* newest_;
  size_t arena_used_;
};

/// Lets a storage outlive the call. The host then owes one free_storage.
/// Returns false if it was handed over before.
bool hand_over(char* storage);
void free_storage(char* storage);

/// Frees what the call allocated and did not hand over.
void end_call();

/// The heap that storages and the call hold.
size_t allocated_bytes();

}  // namespace sw
