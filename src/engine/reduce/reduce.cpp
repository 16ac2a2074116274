#include "engine/reduce/reduce.h"

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/fusion/feed.h"
#include "engine/fusion/fusion.h"
#include "engine/loop.h"
#include "engine/reduce/plan.h"
#include "engine/reduce/tuning.h"
#include "kernels/copy/convert.h"

namespace sw {
namespace {

namespace tuned = tuning::reduce;

/// Brings runs into cache, one after the other.
void prefetch(Runs runs, size_t count, size_t bytes) {
  for (; count != 0; --count, runs.data += runs.step) {
    for (size_t offset = 0; offset < bytes; offset += kWideBytes)
      static_cast<void>(*static_cast<volatile char*>(runs.data + offset));
  }
}

}  // namespace

struct ReduceBuffers {
  /// A staged input is remembered, since the next pass often needs the same tile.
  struct Stage {
    const char* source = nullptr;
    size_t lines;
    size_t length;
    alignas(16) char data[kReduceBufferBytes + kReadSlack];
  };

  Stage stages[2];
  alignas(16) char made[kReduceBufferBytes + kReadSlack];
  std::optional<fusion::Feed> feed;
};

/// One thread's part in one pass over a bundle.
struct Bundle::Pass {
  const Bundle& bundle;
  const ReducePlan& plan;
  ReduceBuffers* buffers;
  const Reducer* reducer;
  Source source = Source::Input;
  bool keep = false;
  Tile tile{};
  char* starts[2];

  void go_to(size_t index) {
    const size_t first = plan.tiles == 1 ? 0 : index % plan.cuts * (plan.gap > 1 ? 1 : plan.span);
    const Loop::Axis& cut = plan.line.axis(plan.cut_axis);
    for (int i = 0; i < 2; ++i) starts[i] = bundle.operands_[i].data + times(first, cut.steps[i]);
    if (index >= plan.cuts) {
      index /= plan.cuts;
      for (int a = plan.cut_axis + 1; a < plan.line.rank(); ++a) {
        const Loop::Axis& axis = plan.line.axis(a);
        for (int i = 0; i < 2; ++i) starts[i] += times(index % axis.size, axis.steps[i]);
        index /= axis.size;
      }
    }
    tile.lines = bundle.count_;
    tile.length =
        std::min(plan.span, ceil_div(cut.size - first, plan.gap)) * (plan.cut_axis == 0 ? 1 : plan.line.axis(0).size);
    tile.across = plan.across;
    tile.is_wide = plan.is_wide;
    tile.position = first;
  }

  Runs in_place(int operand) const {
    return {starts[operand],
            plan.across ? times(plan.gap, plan.line.axis(0).steps[operand]) : bundle.operands_[operand].step};
  }

  Runs in_buffer(char* buffer) const {
    return {buffer, static_cast<Step>((plan.across ? tile.lines : tile.length) * width_of(plan.job.work))};
  }

  /// Copies the tile between an operand and a buffer.
  void copy_tile(int operand, char* buffer, bool writes) const {
    const Loop::Axis& run = plan.line.axis(0);
    const Step line_step = bundle.operands_[operand].step;
    Plane plane{starts[operand], times(plan.gap, run.steps[operand]), line_step};
    size_t rows = tile.lines;
    size_t cols = tile.length;
    size_t planes = 1;
    if (plan.across) {
      plane = plane.transposed();
      std::swap(rows, cols);
    } else if (plan.cut_axis == 1) {
      plane.row = plan.line.axis(1).steps[operand];
      planes = std::exchange(rows, cols / run.size);
      cols = run.size;
    }
    for (; planes != 0; --planes, plane.data += line_step, buffer += in_buffer(buffer).step) {
      writes ? write_plane(plane, plan.stored[operand], buffer, plan.wanted[operand], rows, cols)
             : read_plane(buffer, plan.wanted[operand], plane, plan.stored[operand], rows, cols);
    }
  }

  /// Computes the tile of a deferred input into the other operand's buffer, which such a job does not use.
  char* feed_tile() const {
    if (!buffers->feed) buffers->feed.emplace(*plan.feed);
    char* const buffer = buffers->stages[1].data;
    size_t runs = plan.across ? tile.length : tile.lines;
    size_t count = plan.across ? tile.lines : tile.length;
    const Runs from = in_place(0);
    const Step step = in_buffer(buffer).step;
    if (!plan.is_direct[0] || from.step == step) count *= std::exchange(runs, 1);
    for (size_t r = 0; r < runs; ++r) buffers->feed->fill(buffer + r * step, from.data + times(r, from.step), count);
    return buffer;
  }

  Runs read(int operand) {
    if (plan.feed != nullptr) {
      starts[0] = feed_tile();
      if (plan.is_direct[0]) return in_buffer(starts[0]);
      buffers->stages[0].source = nullptr;
    }
    if (plan.prefetches) prefetch(in_place(operand), tile.length, tile.lines * width_of(plan.job.work));
    if (plan.is_direct[operand]) return in_place(operand);
    ReduceBuffers::Stage& stage = buffers->stages[operand];
    if (stage.source != starts[operand] || stage.lines != tile.lines || stage.length != tile.length) {
      stage.source = starts[operand];
      stage.lines = tile.lines;
      stage.length = tile.length;
      copy_tile(operand, stage.data, false);
    }
    return in_buffer(stage.data);
  }

  Runs destination(bool is_output) const {
    return is_output && plan.is_direct[1] ? in_place(1) : in_buffer(buffers->made);
  }

  /// Points the tile at its elements, as the reducer prepares them.
  void load() {
    tile.src = read(source == Source::Other ? 1 : 0);
    if (reducer == nullptr) return;
    tile.other = source == Source::Both ? read(1) : tile.src;
    tile.given = reducer->given;
    tile.exponent = reducer->exponent;
    tile.smallest = reducer->smallest;
    tile.locates = reducer->locates;
    if (reducer->prepare == nullptr) return;
    tile.other = destination(keep);
    reducer->prepare(tile);
    tile.src = tile.other;
  }

  void reduce(char* accumulators, size_t begin, size_t end) {
    const size_t part = ceil_div(end - begin, tuned::kFanOut);
    for (size_t at = begin; at < end; at += std::min(part, end - at)) {
      if (part == 1) {
        go_to(at);
        load();
        tile.accumulators = accumulators;
        tile.is_first = at == begin;
        reducer->reduce(tile);
      } else {
        Accumulators later;
        reduce(at == begin ? accumulators : later.first, at, at + std::min(part, end - at));
        if (at != begin) reducer->combine_accumulators(accumulators, later.first, bundle.count_);
      }
      if (reducer->tests_only && reducer->is_settled(accumulators, bundle.count_)) return;
    }
  }

  void emit(TileKernel kernel, char* accumulators, size_t begin, size_t end) {
    for (size_t at = begin; at < end; ++at) {
      go_to(at);
      tile.other = destination(true);
      tile.src = tile.other;
      if (!keep || (!plan.is_direct[1] && plan.tiles > 1)) load();
      tile.given = accumulators;
      tile.accumulators = accumulators;
      tile.is_first = at == 0;
      kernel(tile);
      if (!plan.is_direct[1]) copy_tile(1, buffers->made, true);
    }
  }

  /// Calls `body` with ranges of `count` parts, each time on a copy of this pass with buffers of its own.
  void share(size_t count, FunctionRef<void(Pass&, size_t, size_t)> body) const {
    const Work cost = plan.load_cost + (reducer != nullptr && reducer->prepare != nullptr ? plan.job.cost : 2);
    parallel_for(count, cost * bundle.count_ * plan.line.count(), [&](size_t begin, size_t end) {
      ReduceBuffers own;
      Pass pass = *this;
      pass.buffers = &own;
      body(pass, begin, end);
    });
  }

  /// The same tree as reduce() over all tiles, with the parts of its root shared.
  [[gnu::noinline]] void reduce_shared(char* accumulators) const {
    const size_t part = ceil_div(plan.tiles, tuned::kFanOut);
    const size_t count = ceil_div(plan.tiles, part);
    Accumulators parts[tuned::kFanOut];
    share(count, [&](Pass& pass, size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) {
        pass.reduce(i == 0 ? accumulators : parts[i].first, i * part, i * part + std::min(part, plan.tiles - i * part));
      }
    });
    for (size_t i = 1; i < count; ++i) reducer->combine_accumulators(accumulators, parts[i].first, bundle.count_);
  }
};

void Bundle::reduce(const Reducer& reducer, char* accumulators, Source source, bool keep) const {
  Pass pass{*this, *plan_, buffers_, &reducer, source, keep};
  if (!plan_->shares_passes) return pass.reduce(accumulators, 0, plan_->tiles);
  if (reducer.tests_only) {
    pass.reduce(accumulators, 0, 1);
    if (reducer.is_settled(accumulators, count_)) return;
  }
  pass.reduce_shared(accumulators);
}

void Bundle::emit(TileKernel kernel, char* accumulators, const Reducer* kept) const {
  Pass pass{*this, *plan_, buffers_, kept, Source::Input, kept != nullptr};
  if (!plan_->shares_passes) return pass.emit(kernel, accumulators, 0, plan_->tiles);
  pass.share(plan_->tiles, [&](Pass& own, size_t begin, size_t end) { own.emit(kernel, accumulators, begin, end); });
}

void Bundle::write(int result, const char* accumulators, DType dtype) const {
  const Runs& target = operands_[2 + result];
  write_plane({target.data, target.step, 0}, plan_->job.results[result]->dtype, accumulators, dtype, 1, count_);
}

namespace {

int fastest_dim(const Tensor& tensor) {
  int fastest = -1;
  for (int d = 0; d < tensor.rank(); ++d) {
    if (tensor.sizes[d] == 1 || tensor.strides[d] == 0) continue;
    if (fastest < 0 || std::abs(tensor.strides[d]) < std::abs(tensor.strides[fastest])) fastest = d;
  }
  return fastest;
}

}  // namespace

void for_each_bundle(const ReduceJob& job, FunctionRef<void(const Bundle&)> body) {
  const Tensor& input = *job.input;
  const size_t count = check_visitable(input.sizes);
  if (job.writes_other && count > kMostAlong && fastest_dim(input) != fastest_dim(*job.other)) {
    // Tiles that suit one would scatter over the other, so the copy engine does the transposing.
    chosen(Strategy::ReduceTransposed);
    copy_elements(*job.other, input);
    ReduceJob in_place = job;
    in_place.input = job.other;
    return for_each_bundle(in_place, body);
  }

  const Tensor* operands[4] = {&input, job.other != nullptr ? job.other : &input};
  int operand_count = 2;
  Tensor results[2];
  for (int r = 0; r < 2 && job.results[r] != nullptr; ++r) {
    const Tensor* result = job.results[r];
    if (result->rank() != input.rank() && result->rank() != 0) {
      results[r] = *result;
      for (int d = 0; d < input.rank(); ++d) {
        if (contains(job.dims, d)) results[r].insert_dim(d, 1, 0);
      }
      result = &results[r];
    }
    operands[operand_count++] = result;
  }

  Dims line_sizes = input.sizes;
  Dims kept_sizes = input.sizes;
  // A loop starts from the far end of the axes that it walks backwards.
  Step shifts[2] = {};
  for (int d = 0; d < input.rank(); ++d) {
    (contains(job.dims, d) ? kept_sizes : line_sizes)[d] = 1;
    if (input.step(d) >= 0 || job.in_order) continue;
    for (int i = 0; i < 2; ++i) shifts[i] += times(line_sizes[d] - 1, operands[i]->step(d));
  }
  const Loop line(line_sizes, {operands, 2}, job.in_order ? job.dims : 0);
  const Loop kept(kept_sizes, {operands, static_cast<size_t>(operand_count)});
  const bool may_be_deferred = fusion::state.role != fusion::Role::None;
  // Computing what reads a result that is given may also compute the input.
  for (int i = 2; i < operand_count && may_be_deferred; ++i) fusion::prepare_write(operands[i]->storage);
  const ReducePlan plan(job, line, kept, may_be_deferred ? fusion::offer_feed(input) : nullptr);
  if (may_be_deferred && plan.feed == nullptr) fusion::settle(input.storage);

  const bool by_rows = plan.bundle_axis == 1;
  kept.in_parts(plan.shares_passes ? 0 : plan.line_work(), [&](const Loop& part) {
    ReduceBuffers buffers;
    Bundle bundle;
    bundle.plan_ = &plan;
    bundle.buffers_ = &buffers;
    const size_t size = plan.bundle_size;
    part.for_each_block(by_rows ? size : 1, by_rows ? SIZE_MAX : size, [&](const Block& block) {
      bundle.count_ = by_rows ? block.rows : block.cols;
      for (size_t c = 0; c < (by_rows ? block.cols : 1); ++c) {
        for (int i = 0; i < operand_count; ++i) {
          const Plane& plane = block.planes[i];
          bundle.operands_[i] = {plane.at(0, c) + (i < 2 ? shifts[i] : 0), by_rows ? plane.row : plane.col};
        }
        body(bundle);
      }
    });
  });
}

}  // namespace sw
