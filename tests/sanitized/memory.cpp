// runtime/memory.h for the sanitized build. Every request is an allocation of its own, so that ASan sees its edges, and
// a test can make any of them fail.
#include "runtime/memory.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "core/error.h"

extern "C" {

// In probe.js.
bool sw_may_allocate();
void sw_count_allocations(int change);
void sw_report_overrun(size_t bytes, size_t offset);

// Errors skip the destructors that would end a frame's life, and leaks are counted exactly by the probe.
const char* __asan_default_options() {
  return "detect_leaks=0:detect_stack_use_after_return=0:allocator_may_return_null=1:malloc_context_size=0:"
         "quarantine_size_mb=16";
}
}

namespace sw {
namespace {

struct Allocation {
  char* memory;
  Allocation* older;
  bool handed_over;
};

/// Fills new memory, so that code which counts on zeros fails. It must still fill the slack when that is freed.
constexpr char kGarbage = static_cast<char>(0xCB);
constexpr size_t kMostGarbage = 4 << 20;
constexpr uint64_t kMaxBytes = UINT32_MAX - (1 << 24);

Allocation* newest = nullptr;
size_t held = 0;

void free_newer_than(const void* mark) {
  while (newest != mark) {
    const Allocation* allocation = std::exchange(newest, newest->older);
    if (!allocation->handed_over) free_storage(allocation->memory);
    delete allocation;
  }
}

}  // namespace

// Here a call learns of its limits by running into them.
void check_room(uint64_t /*bytes*/) {}

char* allocate_storage(uint64_t bytes) {
  const bool may_try = bytes <= kMaxBytes && sw_may_allocate();
  auto* memory = static_cast<char*>(may_try ? memalign(16, bytes + kReadSlack) : nullptr);
  if (memory == nullptr)
    fail(bytes > kMaxBytes ? Error::Memory : Error::HeapFull, "cannot allocate {} bytes: out of memory", bytes);
  std::memset(memory, kGarbage, std::min<size_t>(bytes, kMostGarbage));
  std::memset(memory + bytes, kGarbage, kReadSlack);
  newest = new Allocation{memory, newest, false};
  held += bytes;
  sw_count_allocations(1);
  return memory;
}

char* allocate_temporary(uint64_t bytes) { return allocate_storage(bytes); }

AllocationScope::AllocationScope() : newest_(newest), arena_used_(0) {}

AllocationScope::~AllocationScope() {
  free_newer_than(newest_);
  static_cast<void>(arena_used_);
}

bool hand_over(char* storage) {
  Allocation* allocation = newest;
  while (allocation->memory != storage) allocation = allocation->older;
  return !std::exchange(allocation->handed_over, true);
}

void free_storage(char* storage) {
  const size_t bytes = malloc_usable_size(storage) - kReadSlack;
  for (size_t i = bytes; i < bytes + kReadSlack; ++i) {
    if (storage[i] != kGarbage) sw_report_overrun(bytes, i);
  }
  std::free(storage);
  held -= bytes;
  sw_count_allocations(-1);
}

void end_call() { free_newer_than(nullptr); }

size_t allocated_bytes() { return held; }

}  // namespace sw
