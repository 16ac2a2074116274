// What embind exposes. Ops share one entry, because a function or a handle of embind's costs more than a small op.
#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include "engine/strategy.h"
#include "invoke.h"
#include "runtime/modules.h"
#include "runtime/parallel.h"

namespace sw::bindings {

namespace {

/// Addresses cross as int, for which embind converts nothing.
int address_of(const void* pointer) { return static_cast<int>(reinterpret_cast<intptr_t>(pointer)); }

template <class T>
T* pointer_to(int address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

void abandon_call() {
  abandon_job();
  fusion::end_fused_call(nullptr);
  end_call();
}

int allocate(double bytes) {
  // The host allocates between calls too, and the last of them may have been interrupted.
  abandon_call();
  char* storage = allocate_storage(static_cast<uint64_t>(bytes));
  hand_over(storage);
  end_call();
  return address_of(storage);
}

int module_list() { return address_of(&modules); }

int fusion_state() { return address_of(&fusion::state); }
void prepare_write(int storage) { fusion::prepare_write(pointer_to<char>(storage)); }
void settle_scope(int scope) { fusion::settle_scope(scope); }

/// For tests: whether a strategy was chosen since this was last asked.
bool take_strategy(int strategy) { return std::exchange(reached_strategies[strategy], false); }

double allocated() { return allocated_bytes(); }

}  // namespace

// Every small op makes these two calls, to which embind's wrappers would add a twentieth.

/// Runs an op, and returns its Outcome.
extern "C" EMSCRIPTEN_KEEPALIVE const Outcome* sw_invoke(const Op* op, Form form, const Value* arguments) {
  return &invoke(*op, form, arguments);
}

extern "C" EMSCRIPTEN_KEEPALIVE void sw_release(char* storage) { fusion::release(storage); }

EMSCRIPTEN_BINDINGS(stridewise) {
  emscripten::function("endCall", &end_call);
  emscripten::function("abandonCall", &abandon_call);
  emscripten::function("allocate", &allocate);
  emscripten::function("moduleList", &module_list);
  emscripten::function("fusionState", &fusion_state);
  emscripten::function("prepareWrite", &prepare_write);
  emscripten::function("settleScope", &settle_scope);
  emscripten::function("setThreadCount", &set_thread_count);
  emscripten::function("threadCount", &thread_count);
  emscripten::function("startWorkers", &start_workers);
  emscripten::function("stopWorkers", &stop_workers);
  emscripten::function("takeStrategy", &take_strategy);
  emscripten::function("allocatedBytes", &allocated);
  emscripten::function("chunksRunByWorkers", &chunks_run_by_workers);
}

}  // namespace sw::bindings
