#include "runtime/modules.h"

extern "C" {

// Supplied by the host.
void* sw_load_module(int slot, const uint8_t* bytes, size_t size);
bool sw_is_memory_shared();
}

namespace sw {

Modules modules;

void* load_emitted(int slot, std::span<const uint8_t> bytes) {
  return sw_load_module(kPartSlots + slot, bytes.data(), bytes.size());
}

void unload_emitted(int slot) { modules.slots[kPartSlots + slot].serial = 0; }

bool is_memory_shared() { return sw_is_memory_shared(); }

}  // namespace sw
