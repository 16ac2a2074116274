#pragma once

#include <cstddef>
#include <cstdint>

#include "core/function_ref.h"
#include "runtime/memory.h"

namespace sw {

/// The cost of a job, in units of the time that moving one byte in cache takes (about 1/50 ns). 0 keeps it serial.
using Work = uint64_t;

/// Below this, other threads cost more than they save.
constexpr Work kParallelWork = 3 << 19;

constexpr int kMaxThreads = 64;

/// Calls `body(begin, end)` on ranges that together cover 0 to `count`, on several threads if `work` repays it.
/// `body` must not allocate or fail, may use 512 kB of stack, and its results must not depend on where the ranges are
/// cut. Inside `body`, further calls run serially.
void parallel_for(size_t count, Work work, FunctionRef<void(size_t, size_t)> body);

/// Whether the caller is inside a `body` that other threads may be running too.
bool is_in_parallel_job();

/// How many threads may share a job, the caller included. Workers start when a job first repays it.
void set_thread_count(int count);
int thread_count();

/// Which thread this is, below thread_count(). The one that calls parallel_for is 0.
int thread_index();

/// Scratch memory for each thread. Make it before the job, and call `get` inside the job's `body`.
template <class T>
class ThreadWorkspace {
 public:
  explicit ThreadWorkspace(uint64_t count)
      // A gap of a cache line keeps threads out of each other's way.
      : stride_(__builtin_align_up((count > UINT32_MAX ? UINT32_MAX : count) * sizeof(T), 64) + 64),
        count_(count),
        memory_(allocate_temporary(stride_ * thread_count())) {}

  /// This thread's `count` elements, aligned to 16 bytes. They hold whatever its last range left there.
  std::span<T> get() const { return {reinterpret_cast<T*>(memory_ + stride_ * thread_index()), count_}; }

 private:
  uint64_t stride_;
  size_t count_;
  char* memory_;
};

/// Why the host calls a worker's run_worker.
enum class WorkerEntry : uint8_t { First, Linked, Trapped };

/// Starts the missing workers now, and does not wait for them.
void start_workers();

/// Lets the workers end. They start again when jobs repay it.
void stop_workers();

/// Cancels what is left of a job whose caller was interrupted, and waits until no worker touches its memory.
void abandon_job();

/// For tests. It wraps around.
uint32_t chunks_run_by_workers();

}  // namespace sw
