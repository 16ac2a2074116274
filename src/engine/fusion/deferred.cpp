#include "engine/fusion/deferred.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "engine/fusion/cache.h"
#include "engine/fusion/evaluate.h"
#include "engine/fusion/tuning.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

/// A set of entries, one bit each.
using Entries = uint64_t;

constexpr int kEntries = 64;
Deferred entries[kEntries];
volatile Entries live = 0;
/// Those whose storage still belongs to the call.
Entries fresh = 0;
uint32_t last_serial = 0;
/// What the host has given up, and entries still read.
size_t orphan_bytes = 0;

/// By a hash of its address, whether an entry may have or read a storage. It spares small calls a search.
constexpr int kHashBits = 10;
bool marks[1 << kHashBits];
bool& mark_of(const char* storage) {
  return marks[reinterpret_cast<uintptr_t>(storage) * 0x9E3779B1U >> (32 - kHashBits)];
}

Entries bit_of(const Deferred* entry) { return entry == nullptr ? 0 : Entries{1} << (entry - entries); }

/// The oldest entry that passes a test, or null.
Deferred* oldest(FunctionRef<bool(Deferred&)> test) {
  Deferred* found = nullptr;
  for (Entries rest = live; rest != 0; rest &= rest - 1) {
    Deferred& entry = entries[std::countr_zero(rest)];
    if ((found == nullptr || static_cast<int32_t>(entry.serial - found->serial) < 0) && test(entry)) found = &entry;
  }
  return found;
}

Deferred* oldest_reader(const char* storage) {
  return mark_of(storage) ? oldest([&](Deferred& entry) { return entry.expression.reads(storage); }) : nullptr;
}

Deferred& spare_entry(uint32_t serial, uint32_t scope, float uses) {
  Deferred& entry = entries[std::countr_one(live)];
  entry.serial = serial;
  entry.scope = scope;
  entry.uses = uses;
  return entry;
}

/// Either may be null.
void replace(Deferred* removed, const Deferred* added) {
  if (added != nullptr) {
    mark_of(added->expression.target.storage) = true;
    for (const Term& term : added->expression.used()) mark_of(term.place.storage) = true;
    state.version = last_serial;
    fresh = (fresh & bit_of(removed)) != 0 ? fresh | bit_of(added) : fresh;
  }
  std::atomic_signal_fence(std::memory_order_seq_cst);
  live = (live & ~bit_of(removed)) | bit_of(added);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  if (removed == nullptr) return;
  fresh &= live;
  for (const Term& term : removed->expression.used()) {
    if (!term.is_orphan || oldest_reader(term.place.storage) != nullptr) continue;
    for (Term& other : removed->expression.used()) other.is_orphan &= other.place.storage != term.place.storage;
    orphan_bytes -= std::min(orphan_bytes, term.capacity);
    free_storage(term.place.storage);
  }
  if (live != 0) return;
  state.version = orphan_bytes = 0;
  for (bool& mark : marks) mark = false;
}

/// Computes an entry. Those that took in its expression then load its values, so that no work is done over and over.
void compute(Deferred& entry) {
  const Role role = std::exchange(state.role, Role::None);
  evaluate(entry.expression);
  state.role = role;
  const uint32_t serial = entry.serial;
  const bool outlives_call = (fresh & bit_of(&entry)) == 0;
  replace(&entry, nullptr);
  for (Entries rest = outlives_call ? live : 0; rest != 0; rest &= rest - 1) {
    Deferred& user = entries[std::countr_zero(rest)];
    const auto terms = user.expression.used();
    if (std::ranges::find(terms, serial, &Term::serial) == terms.end()) continue;
    Deferred& shorter = spare_entry(user.serial, user.scope, user.uses);
    Builder builder(shorter.expression, user.expression);
    builder.reload(user.expression, serial);
    if (builder.finish()) replace(&user, &shorter);
  }
}

}  // namespace

Deferred* find_deferred(const char* storage) {
  if (!mark_of(storage)) return nullptr;
  return oldest([&](Deferred& entry) { return entry.expression.target.storage == storage; });
}

bool make_room() {
  // One entry is always spare, for replacing another.
  while (std::popcount(live) == kEntries - 1 || (orphan_bytes > tuned::kMostOrphanBytes && live != 0)) {
    // Computing one of this scope's to defer the next would only add work.
    const bool needs_memory = orphan_bytes > tuned::kMostOrphanBytes;
    Deferred* entry = oldest([&](Deferred& other) { return needs_memory || other.scope != state.scope; });
    if (entry == nullptr) return false;
    compute(*entry);
  }
  return true;
}

std::optional<Tensor> lasting_copy(const Tensor& tensor) {
  constexpr size_t kCopies = 32;
  constexpr size_t kMostBytes = 256;
  alignas(16) static char copies[kCopies * kMostBytes + kReadSlack];
  // Taking them in turn keeps apart the copies for one entry, which does not read them yet.
  static size_t turn = 0;
  Tensor copy = tensor;
  copy.storage = copies + ++turn % kCopies * kMostBytes;
  if (tensor.capacity > kMostBytes || oldest_reader(copy.storage) != nullptr) return {};
  std::copy_n(tensor.storage, tensor.capacity, copy.storage);
  return copy;
}

void defer(const Expression& expression, const Tensor& out) {
  make_room_for_loops();
  if (++last_serial == 0) ++last_serial;
  Deferred* former = find_deferred(expression.target.storage);
  Deferred& entry = spare_entry(last_serial, former != nullptr ? former->scope : state.scope, 0);
  entry.expression.assign(expression);
  if (Term& root = entry.expression.used().back(); !root.is_leaf()) {
    root.place = expression.target;
    root.serial = last_serial;
    root.capacity = out.capacity;
  }
  fresh = out.origin == Tensor::kFresh ? fresh | bit_of(&entry) : fresh & ~bit_of(&entry);
  replace(former, &entry);
}

void settle(const char* storage) {
  if (Deferred* entry = state.version != 0 ? find_deferred(storage) : nullptr) compute(*entry);
}

void settle_readers(const char* storage) {
  while (Deferred* reader = oldest_reader(storage)) compute(*reader);
}

void prepare_write(const char* storage) {
  settle(storage);
  settle_readers(storage);
}

void settle_scope(uint32_t scope) {
  while (Deferred* entry = oldest([&](Deferred& other) { return scope == 0 || other.scope == scope; })) compute(*entry);
}

void end_fused_call(const char* result) {
  state.role = Role::None;
  if (fresh == 0) return;
  fresh &= ~bit_of(find_deferred(result));
  while ((fresh &= live) != 0) replace(&entries[std::countr_zero(fresh)], nullptr);
}

void release(char* storage) {
  size_t bytes_read = 0;
  if (state.version != 0 && mark_of(storage)) {
    if (Deferred* entry = find_deferred(storage)) replace(entry, nullptr);
    for (Entries rest = live; rest != 0; rest &= rest - 1) {
      for (Term& term : entries[std::countr_zero(rest)].expression.used()) {
        if (term.place.storage != storage || !term.reads_memory()) continue;
        term.is_orphan = true;
        bytes_read = term.capacity;
      }
    }
  }
  if (bytes_read != 0) {
    orphan_bytes += bytes_read;
  } else {
    free_storage(storage);
  }
}

}  // namespace sw::fusion
