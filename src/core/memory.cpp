#include "core/memory.h"

#include <cstdlib>
#include <utility>

#include "core/error.h"

namespace sw {
namespace {

struct alignas(16) Header {
  void* allocation;
  /// The next older allocation of the call, or the next spare one.
  Header* next;
  /// Which list of spares it may join. 0 for none.
  uint8_t size_class;
  bool handed_over;
};

constexpr uint64_t kMaxBytes = UINT32_MAX - (1 << 24);
constexpr size_t kCacheLine = 64;
constexpr size_t kArenaBytes = 32 << 10;
constexpr size_t kLargestInArena = 4 << 10;

/// A few freed allocations of each small size, which spare a small op the lock inside malloc.
struct Spares {
  static constexpr size_t kClasses = 32;
  static constexpr size_t kMost = 16;

  Header* first;
  size_t count;
};

Spares spares[Spares::kClasses];
Header* newest = nullptr;
alignas(16) char arena[kArenaBytes + kReadSlack];
size_t arena_used = 0;

Header* header_of(char* storage) { return reinterpret_cast<Header*>(storage) - 1; }

/// Once the heap has failed to grow, malloc no longer counts the free space at its end when it grows. Taking the size
/// in pieces first makes it grow by just what is missing.
void* malloc_or_grow(size_t bytes) {
  if (void* allocation = std::malloc(bytes)) return allocation;
  constexpr size_t kPiece = 8 << 20;
  void* pieces = nullptr;
  for (size_t left = bytes / kPiece + 1; left != 0; --left) {
    void** piece = static_cast<void**>(std::malloc(kPiece));
    if (piece == nullptr) break;
    *piece = std::exchange(pieces, static_cast<void*>(piece));
  }
  while (pieces != nullptr) std::free(std::exchange(pieces, *static_cast<void**>(pieces)));
  return std::malloc(bytes);
}

Header* obtain(uint64_t bytes) {
  if (bytes > kMaxBytes)
    fail(Error::Memory, "cannot allocate {} bytes: the limit is {}", static_cast<double>(bytes), kMaxBytes);
  const size_t lines = bytes / kCacheLine + 1;
  const size_t size_class = lines < Spares::kClasses ? lines : 0;
  if (Spares& list = spares[size_class]; list.first != nullptr) {
    --list.count;
    return std::exchange(list.first, list.first->next);
  }
  const size_t alignment = size_class != 0 ? 16 : kCacheLine;
  void* allocation = malloc_or_grow(sizeof(Header) + alignment + lines * kCacheLine + kReadSlack);
  if (allocation == nullptr) fail(Error::HeapFull, "cannot allocate {} bytes: out of memory", bytes);
  Header* header = header_of(__builtin_align_up(static_cast<char*>(allocation) + sizeof(Header), alignment));
  header->allocation = allocation;
  header->size_class = size_class;
  return header;
}

void give_back(Header* header) {
  Spares& list = spares[header->size_class];
  if (header->size_class == 0 || list.count == Spares::kMost) return std::free(header->allocation);
  ++list.count;
  header->next = std::exchange(list.first, header);
}

void free_newer_than(const void* mark) {
  while (newest != mark) {
    Header* header = std::exchange(newest, newest->next);
    if (!header->handed_over) give_back(header);
  }
}

}  // namespace

char* allocate_storage(uint64_t bytes) {
  Header* header = obtain(bytes);
  header->handed_over = false;
  header->next = std::exchange(newest, header);
  return reinterpret_cast<char*>(header + 1);
}

char* allocate_temporary(uint64_t bytes) {
  if (bytes > kLargestInArena || arena_used + bytes > kArenaBytes) return allocate_storage(bytes);
  char* memory = arena + arena_used;
  arena_used += __builtin_align_up(static_cast<size_t>(bytes), 16);
  return memory;
}

AllocationScope::AllocationScope() : newest_(newest), arena_used_(arena_used) {}

AllocationScope::~AllocationScope() {
  free_newer_than(newest_);
  arena_used = arena_used_;
}

bool hand_over(char* storage) { return !std::exchange(header_of(storage)->handed_over, true); }

void free_storage(char* storage) { give_back(header_of(storage)); }

void end_call() {
  free_newer_than(nullptr);
  arena_used = 0;
}

}  // namespace sw
