// A job is cut into chunks that any thread may claim. The caller claims too, so it never waits for a worker to start
// or wake, only for chunks that are already under way. It may be stopped at any instruction, so it holds no lock, and
// only workers change the counts that it waits on.
#include "runtime/parallel.h"

#include <emscripten/emscripten.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "runtime/modules.h"

extern "C" {

// Supplied by the host.
/// Starts a worker that calls run_worker. Returns false if it did not.
bool sw_spawn(int thread, char* stack_top);
/// Lets the host refuse a job that could run out of its stack halfway.
void sw_check_stack();
/// Throws the error that a worker met.
[[noreturn]] void sw_rethrow();
}

namespace sw {
namespace {

constexpr int kChunksPerThread = 8;
constexpr size_t kStackBytes = 1 << 20;  // As the main stack. There is no guard, and untouched pages are free.

/// Waking a worker takes a system call, which only this much work repays, or a job that closely follows another.
constexpr Work kWakeWork = 8 * kParallelWork;
constexpr double kBurstMilliseconds = 0.05;
/// Starting one takes milliseconds, so a program must first have done this much.
constexpr Work kStartWork = 48 * kParallelWork;

/// A worker polls for about 100 microseconds, since ops come in bursts. After long enough asleep it ends, so that a
/// runtime that was dropped does not live on in its workers.
constexpr int kPolls = 1 << 17;
constexpr int64_t kIdleNanoseconds = 20'000'000'000;

enum class State : uint8_t { Absent, Starting, Running };

struct Worker {
  std::atomic<State> state;
  std::atomic<char*> stack;
};

struct alignas(64) Chunk {
  std::atomic<bool> is_open;
};

Worker workers[kMaxThreads];
Chunk chunks[kMaxThreads * kChunksPerThread];
std::atomic<int> wanted_threads = 1;
std::atomic<bool> should_stop;
alignas(64) std::atomic<int> generation;
std::atomic<int> chunk_count;
/// How many workers hold a chunk, or are about to.
alignas(64) std::atomic<int> busy;
std::atomic<bool> has_trapped;
std::atomic<uint32_t> chunks_of_workers;
alignas(64) std::atomic<int> awake;
std::atomic<int> running;

// Written only while no chunk is open, and read only by a thread that has claimed one.
const FunctionRef<void(size_t, size_t)>* job_body = nullptr;
size_t job_count = 0;

/// Work done with too few workers, since they were last started.
Work unshared_work = 0;
double last_job_end = 0;

/// `version` is that of the modules which this thread has. With an older one, it claims nothing.
void work_on_chunks(int thread, uint32_t version) {
  // Each thread starts at a place of its own, so that a chain of ops finds its data in the same core's cache.
  const int count = chunk_count;
  const int home = thread * count / wanted_threads;
  for (int i = 0; i < count; ++i) {
    const int chunk = (home + i) % count;
    if (!chunks[chunk].is_open) continue;
    if (thread != 0) ++busy;
    if (thread < wanted_threads && version == modules.version && chunks[chunk].is_open.exchange(false)) {
      const auto boundary = [total = chunk_count.load()](int index) {
        return static_cast<size_t>(uint64_t{job_count} * index / total);
      };
      (*job_body)(boundary(chunk), boundary(chunk + 1));
      if (thread != 0) ++chunks_of_workers;
    }
    if (thread != 0) --busy;
  }
}

/// A browser's main thread may not block, so this polls.
void await_workers() {
  while (busy != 0) {
  }
}

int* address_of(std::atomic<int>& value) { return reinterpret_cast<int*>(&value); }

void wake_workers() { __builtin_wasm_memory_atomic_notify(address_of(generation), kMaxThreads); }

void announce_change() {
  ++generation;
  if (running > 0) wake_workers();
}

/// Returns false if no job came.
bool await_job(int seen) {
  for (int i = 0; i < kPolls; ++i) {
    if (generation != seen) return true;
  }
  constexpr int kTimedOut = 2;
  --awake;
  const int outcome = __builtin_wasm_memory_atomic_wait32(address_of(generation), seen, kIdleNanoseconds);
  ++awake;
  return outcome != kTimedOut;
}

/// Returns true if the worker must link modules first, and false when it is to end.
/// Not inlined, since run_worker must not touch the stack.
[[gnu::noinline]] bool serve(int thread, uint32_t version) {
  for (int seen = generation; thread < wanted_threads && !should_stop; seen = generation) {
    if (version != modules.version) return true;
    work_on_chunks(thread, version);
    if (!await_job(seen)) break;
  }
  return false;
}

/// Whether any worker is likely to help with this job.
bool recruit(Work work) {
  const int helpers = wanted_threads - 1;
  if (awake >= helpers) return true;
  if (running < helpers) unshared_work += work;
  if (unshared_work >= kStartWork) {
    unshared_work = 0;
    start_workers();
  }
  if (awake == running || (work < kWakeWork && emscripten_get_now() - last_job_end > kBurstMilliseconds))
    return awake > 0;
  wake_workers();
  return true;
}

void share(size_t count, Work work) {
  const Work most = std::min<Work>(count, 3 * work / kParallelWork);
  const int threads = wanted_threads;
  // A multiple of the number of threads leaves none of them idle at the end.
  const auto total = static_cast<int>(
      most < static_cast<Work>(threads) ? most : std::min<Work>(most / threads, kChunksPerThread) * threads);
  if (const size_t pages = __builtin_wasm_memory_size(0); pages != modules.pages) {
    modules.pages = pages;
    ++modules.version;
  }
  job_count = count;
  chunk_count = total;
  for (int i = 0; i < total; ++i) chunks[i].is_open = true;
  ++generation;
  work_on_chunks(0, modules.version);
  await_workers();
  // The caller fails as it would have, had that chunk been its own.
  if (has_trapped) sw_rethrow();
}

}  // namespace

void set_thread_count(int count) {
  wanted_threads = std::clamp(count, 1, kMaxThreads);
  announce_change();
  // After this, no worker past the count can claim a chunk, for which it would have no workspace.
  await_workers();
}

bool is_in_parallel_job() { return job_body != nullptr; }

int thread_count() { return wanted_threads; }

int thread_index() {
  // Workers have no thread-local storage, but each has its own stack.
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  for (int i = 1; i < kMaxThreads && workers[i].stack != nullptr; ++i) {
    if (here - reinterpret_cast<uintptr_t>(workers[i].stack.load()) <= kStackBytes) return i;
  }
  return 0;
}

uint32_t chunks_run_by_workers() { return chunks_of_workers; }

void start_workers() {
  should_stop = false;
  for (int i = 1; i < wanted_threads; ++i) {
    Worker& worker = workers[i];
    if (worker.state != State::Absent) continue;
    if (worker.stack == nullptr) worker.stack = static_cast<char*>(std::malloc(kStackBytes));
    if (worker.stack == nullptr || !sw_spawn(i, __builtin_align_down(worker.stack + kStackBytes, 16))) return;
    // Marked only now: an interruption may then start a worker twice, which is harmless, but cannot lose one.
    State absent = State::Absent;
    worker.state.compare_exchange_strong(absent, State::Starting);
  }
}

void stop_workers() {
  should_stop = true;
  announce_change();
}

void abandon_job() {
  if (job_body == nullptr) return;
  for (int i = 0; i < chunk_count; ++i) chunks[i].is_open = false;
  await_workers();
  has_trapped = false;
  job_body = nullptr;
}

void parallel_for(size_t count, Work work, FunctionRef<void(size_t, size_t)> body) {
  if (count == 0) return;
  if (work < kParallelWork || job_body != nullptr || count == 1 || wanted_threads == 1) return body(0, count);
  sw_check_stack();
  job_body = &body;
  recruit(work) ? share(count, work) : body(0, count);
  job_body = nullptr;
  last_job_end = emscripten_get_now();
}

/// A worker's whole life, in an instance of its own. The host calls it again after a trap, and after it has returned
/// true to have the modules of a later `version` linked.
extern "C" EMSCRIPTEN_KEEPALIVE bool run_worker(int thread, char* stack_top, uint32_t version, WorkerEntry entry) {
  // The global that the WebAssembly C ABI keeps the stack in.
  asm volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer"
               :
               : "r"(stack_top)
               : "memory");
  if (entry == WorkerEntry::Trapped) {
    has_trapped = true;
    --busy;
  } else if (entry == WorkerEntry::First) {
    if (workers[thread].state.exchange(State::Running) == State::Running) return false;
    ++running;
    ++awake;
  }
  if (serve(thread, version)) return true;
  --awake;
  --running;
  workers[thread].state = State::Absent;
  return false;
}

}  // namespace sw
