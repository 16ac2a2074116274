// WebAssembly that is added after the start: the parts of the package, and the loops that fusion emits. Each thread has
// instances of its own, and a worker that waits inside WebAssembly gets no messages. So the bytes lie in the heap,
// where a worker finds them before its next job. All threads put a module's functions at the same places in their
// tables, so a function pointer means the same on each.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

namespace sw {

/// The first slots are for the parts. Each comes after those that it needs.
constexpr int kPartSlots = 16;
constexpr int kEmittedSlots = 128;

struct Module {
  /// Differs for each module that a slot has held. It is 0 while the other fields mean nothing.
  std::atomic<uint32_t> serial;
  const uint8_t* bytes;
  size_t size;
  /// Where its data and its functions start.
  char* memory_base;
  uint32_t table_base;
  uint32_t table_size;
};

/// The host reads and writes these too, in js/runtime/linker.ts.
struct Modules {
  /// Changes whenever the instances of workers fall out of date.
  std::atomic<uint32_t> version;
  /// The size of the heap at the last job. JavaScriptCore's instances in workers keep the size that they first saw.
  size_t pages;
  Module slots[kPartSlots + kEmittedSlots];
};

extern Modules modules;

/// Compiles a module, and gives its export `run` as a function pointer, or null if the host refuses to compile. It may
/// import `env.memory`. Its bytes must stay as they are until unload_emitted(). Never call either inside a job.
void* load_emitted(int slot, std::span<const uint8_t> bytes);
void unload_emitted(int slot);

/// Whether a module must import the memory as shared. Its limits must admit any size up to 65536 pages.
bool is_memory_shared();

}  // namespace sw
