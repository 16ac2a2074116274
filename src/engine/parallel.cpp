// A job is cut into chunks that any thread may claim. The caller claims too, so it never waits for a worker to start
// or wake, only for chunks that are already under way.
#include "engine/parallel.h"

#include <emscripten/emscripten.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>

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

enum class State : uint8_t { Absent, Running, Ended };

struct Worker {
  std::atomic<State> state;
  pthread_t thread;
};

struct alignas(64) Chunk {
  std::atomic<bool> is_open;
};

Worker workers[kMaxThreads];
Chunk chunks[kMaxThreads * kChunksPerThread];
std::atomic<int> wanted_threads = 1;
alignas(64) std::atomic<int> generation;
std::atomic<int> chunk_count;
alignas(64) std::atomic<int> unfinished;
alignas(64) std::atomic<int> awake;
std::atomic<int> running;

// Written only while no chunk is open, and read only by a thread that has claimed one.
const FunctionRef<void(size_t, size_t)>* job_body = nullptr;
size_t job_count = 0;

/// Work done with too few workers, since they were last started.
Work unshared_work = 0;
double last_job_end = 0;

void work_on_chunks(int thread) {
  // Each thread starts at a place of its own, so that a chain of ops finds its data in the same core's cache.
  const int count = chunk_count;
  const int home = thread * count / wanted_threads;
  for (int i = 0; i < count; ++i) {
    const int chunk = (home + i) % count;
    if (!chunks[chunk].is_open || !chunks[chunk].is_open.exchange(false)) continue;
    const auto boundary = [total = chunk_count.load()](int index) {
      return static_cast<size_t>(uint64_t{job_count} * index / total);
    };
    (*job_body)(boundary(chunk), boundary(chunk + 1));
    --unfinished;
  }
}

int* address_of(std::atomic<int>& value) { return reinterpret_cast<int*>(&value); }

void wake_workers() { __builtin_wasm_memory_atomic_notify(address_of(generation), kMaxThreads); }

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

void* run_worker(void* slot) {
  auto* worker = static_cast<Worker*>(slot);
  const auto thread = static_cast<int>(worker - workers);
  ++running;
  ++awake;
  for (int seen = generation; thread < wanted_threads; seen = generation) {
    work_on_chunks(thread);
    if (!await_job(seen)) break;
  }
  --awake;
  --running;
  worker->state = State::Ended;
  return nullptr;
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
  job_count = count;
  chunk_count = total;
  unfinished = total;
  for (int i = 0; i < total; ++i) chunks[i].is_open = true;
  ++generation;
  work_on_chunks(0);
  // A browser's main thread may not block, so this polls.
  while (unfinished != 0) {
  }
}

}  // namespace

void set_thread_count(int count) {
  wanted_threads = std::clamp(count, 1, kMaxThreads);
  ++generation;
  if (running > 0) wake_workers();
}

bool is_in_parallel_job() { return job_body != nullptr; }

int thread_count() { return wanted_threads; }

void start_workers() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  for (int i = 1; i < wanted_threads; ++i) {
    Worker& worker = workers[i];
    if (worker.state == State::Ended && pthread_tryjoin_np(worker.thread, nullptr) == 0) worker.state = State::Absent;
    if (worker.state != State::Absent) continue;
    worker.state = State::Running;
    if (pthread_create(&worker.thread, &attributes, run_worker, &worker) == 0) continue;
    worker.state = State::Absent;
    wanted_threads = i;
  }
}

void parallel_for(size_t count, Work work, FunctionRef<void(size_t, size_t)> body) {
  if (count == 0) return;
  if (work < kParallelWork || count == 1 || wanted_threads == 1 || job_body != nullptr) return body(0, count);
  job_body = &body;
  recruit(work) ? share(count, work) : body(0, count);
  job_body = nullptr;
  last_job_end = emscripten_get_now();
}

}  // namespace sw
