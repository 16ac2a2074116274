// The heap is a chain of blocks, with lists of the free ones by size, as in TLSF. It is not malloc's, because the host
// may stop this code at any instruction. The chain is valid after every store, and the rest can be rebuilt from it.
#include "runtime/memory.h"

#include <emscripten/heap.h>

#include <atomic>
#include <bit>
#include <utility>

#include "core/error.h"

extern "C" char __heap_base;  // NOLINT: the linker's name for the end of static memory.
/// The most that the heap can hold, less the inputs of the call.
extern "C" double sw_room();

namespace sw {
namespace {

/// Blocks up to Call do not outlast an interrupted edit.
enum class Owner : uint8_t { None, Spares, Call, Host, Runtime };

struct alignas(32) Block {
  // These two and `top` make the chain. Being volatile, they are stored in the order written.
  volatile size_t size;
  volatile Owner owner;

  Block* before;
  /// The neighbours in a list of free blocks.
  Block* next;
  Block* previous;
  /// The call's next older block.
  Block* older;

  Block* at(size_t offset) { return reinterpret_cast<Block*>(reinterpret_cast<char*>(this) + offset); }
  Block* after() { return at(size); }
  char* data() { return reinterpret_cast<char*>(this + 1); }
};

constexpr uint64_t kMaxBytes = UINT32_MAX - (1 << 24);
/// Sizes are multiples of this, and data is aligned to it.
constexpr size_t kCacheLine = 64;
constexpr size_t kArenaBytes = 32 << 10;
constexpr size_t kLargestInArena = 4 << 10;
/// Asking the host for its room is worth the time from this size on.
constexpr uint64_t kLargeBytes = 1 << 20;
constexpr int kBins = 192;
constexpr int kMostTries = 8;

/// A few freed blocks of each small size, which spare a small op the splitting and merging.
struct Spares {
  static constexpr size_t kSizes = 32;
  static constexpr size_t kMost = 16;

  Block* first;
  size_t count;
};

Spares spares[Spares::kSizes];
/// The empty block that ends the chain. The block before it is never free.
Block* volatile top = nullptr;
Block* bins[kBins];
uint64_t filled_bins[kBins / 64];
uint64_t heap_end = 0;
size_t held = 0;
Block* newest = nullptr;
/// Found set, it means that an edit was interrupted.
bool is_editing = true;

alignas(16) char arena[kArenaBytes + kReadSlack];
size_t arena_used = 0;

Block* block_of(void* data) { return static_cast<Block*>(data) - 1; }

/// Eight bins for each power of two.
int bin_of(size_t size) {
  const size_t lines = size / kCacheLine;
  const int shift = std::bit_width(lines | 8) - 4;
  return 8 * shift + static_cast<int>(lines >> shift);
}

void link(Block* block) {
  const int bin = bin_of(block->size);
  block->previous = nullptr;
  block->next = std::exchange(bins[bin], block);
  if (block->next != nullptr) block->next->previous = block;
  filled_bins[bin / 64] |= uint64_t{1} << bin % 64;
  block->after()->before = block;
}

void unlink(Block* block) {
  const int bin = bin_of(block->size);
  (block->previous != nullptr ? block->previous->next : bins[bin]) = block->next;
  if (block->next != nullptr) block->next->previous = block->previous;
  if (bins[bin] == nullptr) filled_bins[bin / 64] &= ~(uint64_t{1} << bin % 64);
}

/// Rebuilds all that follows from the chain, and frees the blocks of the call that was interrupted.
[[gnu::noinline]] void rebuild() {
  Block* const first = block_of(__builtin_align_up(&__heap_base + sizeof(Block), kCacheLine));
  if (top == nullptr) top = first;
  for (Block*& bin : bins) bin = nullptr;
  for (uint64_t& bits : filled_bins) bits = 0;
  for (Spares& list : spares) list = {};
  held = 0;
  newest = first->before = nullptr;
  for (Block* block = first; block != top; block = block->after()) {
    if (block->owner > Owner::Call) {
      if (block->owner == Owner::Host) held += block->size;
      block->after()->before = block;
      continue;
    }
    block->owner = Owner::None;
    while (block->after() != top && block->after()->owner <= Owner::Call)
      block->size = block->size + block->after()->size;
    if (block->after() == top) {
      top = block;
      return;
    }
    link(block);
  }
}

/// Brackets every change to the heap.
struct Edit {
  [[gnu::always_inline]] Edit() {
    if (std::exchange(is_editing, true)) rebuild();
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  [[gnu::always_inline]] ~Edit() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    is_editing = false;
  }
};

Block* find_free(size_t size) {
  // A bin holds a range of sizes, so only those of later bins are sure to fit.
  const int bin = bin_of(size);
  Block* block = bins[bin];
  for (int i = 0; i < kMostTries && block != nullptr; ++i, block = block->next) {
    if (block->size >= size) return block;
  }
  uint64_t later = ~uint64_t{1} << bin % 64;
  for (int word = bin / 64; word < kBins / 64; ++word, later = UINT64_MAX) {
    if (const uint64_t bits = filled_bins[word] & later) return bins[64 * word + std::countr_zero(bits)];
  }
  return nullptr;
}

Block* extend_chain(size_t size, Owner owner) {
  Block* block = top;
  const uint64_t end = uint64_t{reinterpret_cast<uintptr_t>(block->data())} + size + kReadSlack;
  if (end > heap_end) {
    if (end > UINT32_MAX || emscripten_resize_heap(end) == 0) return nullptr;
    heap_end = uint64_t{__builtin_wasm_memory_size(0)} << 16;
  }
  block->size = size;
  block->owner = owner;
  block->after()->before = block;
  top = block->after();
  return block;
}

/// Returns null if the heap is full.
Block* carve(size_t size, Owner owner) {
  Block* block = find_free(size);
  if (block == nullptr) return extend_chain(size, owner);
  unlink(block);
  if (block->size > size) {
    Block* rest = block->at(size);
    rest->size = block->size - size;
    rest->owner = Owner::None;
    rest->before = block;
    block->size = size;
    link(rest);
  }
  block->owner = owner;
  return block;
}

[[gnu::always_inline]] inline Block* obtain(size_t bytes, Owner owner) {
  const Edit edit;
  const size_t size = __builtin_align_up(sizeof(Block) + bytes, kCacheLine);
  const size_t lines = size / kCacheLine;
  Block* block = nullptr;
  if (lines < Spares::kSizes && spares[lines].count != 0) {
    --spares[lines].count;
    block = std::exchange(spares[lines].first, spares[lines].first->next);
    block->owner = owner;
  } else {
    block = carve(size, owner);
  }
  if (block == nullptr || owner == Owner::Runtime) return block;
  held += size;
  block->older = std::exchange(newest, block);
  return block;
}

void merge_with_neighbours(Block* block) {
  block->owner = Owner::None;
  if (Block* before = block->before; before != nullptr && before->owner == Owner::None) {
    unlink(before);
    before->size = before->size + block->size;
    block = before;
  }
  Block* after = block->after();
  if (after == top) {
    top = block;
    return;
  }
  if (after->owner == Owner::None) {
    unlink(after);
    block->size = block->size + after->size;
  }
  link(block);
}

/// Only inside an Edit.
[[gnu::always_inline]] inline void give_back(Block* block) {
  const size_t lines = block->size / kCacheLine;
  if (block->owner != Owner::Runtime) held -= lines * kCacheLine;
  if (lines >= Spares::kSizes || spares[lines].count == Spares::kMost) return merge_with_neighbours(block);
  block->owner = Owner::Spares;
  ++spares[lines].count;
  block->next = std::exchange(spares[lines].first, block);
}

/// A spare that lies high in the heap splits the free space around it.
[[gnu::noinline]] void give_up_spares() {
  const Edit edit;
  for (Spares& list : spares) {
    for (; list.count != 0; --list.count) merge_with_neighbours(std::exchange(list.first, list.first->next));
  }
}

void free_newer_than(const void* mark) {
  const Edit edit;
  while (newest != mark) {
    Block* block = std::exchange(newest, newest->older);
    if (block->owner == Owner::Call) give_back(block);
  }
}

}  // namespace

void check_room(uint64_t bytes) {
  if (bytes < kLargeBytes) return;
  auto needed = static_cast<double>(bytes);
  // The list of an interrupted call is not to be trusted.
  {
    const Edit repair;
  }
  for (const Block* block = newest; block != nullptr; block = block->older) {
    if (block->owner == Owner::Call) needed += block->size;
  }
  if (const double room = sw_room(); needed > room) {
    fail(Error::Memory, "out of memory: this needs at least {} bytes, and the heap has room for {} beside the inputs",
         needed, room);
  }
}

char* allocate_storage(uint64_t bytes) {
  if (bytes > kMaxBytes)
    fail(Error::Memory, "cannot allocate {} bytes: the limit is {}", static_cast<double>(bytes), kMaxBytes);
  if (bytes >= kLargeBytes) check_room(bytes);
  Block* block = obtain(bytes, Owner::Call);
  if (block == nullptr) {
    give_up_spares();
    block = obtain(bytes, Owner::Call);
  }
  if (block == nullptr) fail(Error::HeapFull, "cannot allocate {} bytes: out of memory", bytes);
  return block->data();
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

bool hand_over(char* storage) {
  Block* block = block_of(storage);
  if (block->owner == Owner::Host) return false;
  block->owner = Owner::Host;
  return true;
}

void free_storage(char* storage) {
  const Edit edit;
  give_back(block_of(storage));
}

void end_call() {
  if (newest != nullptr) free_newer_than(nullptr);
  arena_used = 0;
}

size_t allocated_bytes() {
  const Edit edit;
  return held;
}

}  // namespace sw

// For embind, and the stacks of workers.
extern "C" void* malloc(size_t bytes) {
  sw::Block* block = bytes > sw::kMaxBytes ? nullptr : sw::obtain(bytes, sw::Owner::Runtime);
  return block == nullptr ? nullptr : block->data();
}

extern "C" void free(void* memory) {
  if (memory != nullptr) sw::free_storage(static_cast<char*>(memory));
}
