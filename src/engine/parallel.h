#pragma once

#include <cstddef>
#include <cstdint>

#include "core/function_ref.h"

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

/// Starts the missing workers now, and does not wait for them.
void start_workers();

}  // namespace sw
