#include "engine/fusion/cache.h"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "engine/fusion/emit.h"
#include "engine/fusion/fusion.h"
#include "runtime/modules.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

struct Entry {
  uint32_t hash;
  const uint8_t* program;
  EmittedLoop loop;
};

/// An entry's position is its slot among the modules.
Entry entries[kEmittedSlots];
volatile int entry_count = 0;

/// The programs, constants and modules of the entries, one after the other.
alignas(16) uint8_t arena[tuned::kCacheBytes];
volatile size_t arena_used = 0;
bool is_full = false;

/// By its hash, the work that a program has done without a loop. Programs that share a count are compiled sooner.
uint32_t waiting[1024];

uint32_t hash_of(std::span<const uint8_t> bytes) {
  uint32_t hash = bytes.size();
  for (size_t i = 0; i + 4 <= bytes.size(); i += 4)
    hash = (hash ^ read<uint32_t>(&bytes[i]) ^ (hash >> 15)) * 0x9E3779B1U;
  return hash;
}

[[gnu::noinline]] EmittedLoop compile(const Program& program, uint32_t hash) {
  const int slot = entry_count;
  const size_t key_size = __builtin_align_up(program.bytes().size(), 16);
  is_full = slot == kEmittedSlots || arena_used + sizeof(Program) + 16 + kMostModuleBytes > sizeof arena;
  if (is_full) return nullptr;
  uint8_t* const key = arena + arena_used;
  std::ranges::copy(program.bytes(), key);
  const auto module = emit(program, key + key_size);
  // The room is taken first, since a worker may read the module even if this call is interrupted.
  arena_used = __builtin_align_up(module.empty() ? key + key_size : module.data() + module.size(), 16) - arena;
  entries[slot] = {hash, key, module.empty() ? nullptr : reinterpret_cast<EmittedLoop>(load_emitted(slot, module))};
  std::atomic_signal_fence(std::memory_order_seq_cst);
  entry_count = slot + 1;
  return entries[slot].loop;
}

}  // namespace

EmittedLoop find_loop(const Program& program, size_t elements) {
  const auto bytes = program.bytes();
  const uint32_t hash = hash_of(bytes);
  for (const Entry& entry : std::span(entries, entry_count)) {
    if (entry.hash == hash && std::memcmp(entry.program, bytes.data(), bytes.size()) == 0) return entry.loop;
  }
  if (is_in_parallel_job()) return nullptr;
  uint32_t& work = waiting[(hash >> 16) % std::size(waiting)];
  const uint64_t total = work + uint64_t{elements} * program.count;
  const bool repays = total >= uint64_t{tuned::kCompileTimes} * state.min_elements;
  work = repays ? 0 : total;
  return repays ? compile(program, hash) : nullptr;
}

void make_room_for_loops() {
  if (!is_full) return;
  entry_count = 0;
  for (int slot = 0; slot < kEmittedSlots; ++slot) unload_emitted(slot);
  arena_used = 0;
  is_full = false;
}

}  // namespace sw::fusion
