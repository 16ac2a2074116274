#include "engine/reduce/plan.h"

#include <algorithm>
#include <cstdlib>

#include "core/division.h"
#include "engine/fusion/tuning.h"
#include "engine/reduce/tuning.h"
#include "engine/tuning.h"
#include "kernels/copy/convert.h"

namespace sw {
namespace {

namespace tuned = tuning::reduce;

/// The fastest kept axis, unless it is so short that its tiles would be tiny.
int choose_bundle_axis(const ReduceJob& job, const Loop& line, const Loop& kept) {
  const Loop::Axis& fastest = kept.axis(0);
  if (fastest.size >= tuned::kShortRun && fastest.steps[0] == static_cast<Step>(job.input->width())) return 0;
  return kept.axis(1).size > fastest.size && line.count() < tuned::kTinyTile / fastest.size ? 1 : 0;
}

}  // namespace

ReducePlan::ReducePlan(const ReduceJob& job, const Loop& line, const Loop& kept, const fusion::Expression* offered)
    : job(job), line(line), bundle_axis(choose_bundle_axis(job, line, kept)) {
  const Loop::Axis& lines = kept.axis(bundle_axis);
  const Strategy strategy = chosen(choose_strategy(lines));
  is_wide = strategy == Strategy::ReduceOuterWide;
  across = is_wide || strategy == Strategy::ReduceOuter;
  cut_axis = strategy == Strategy::ReducePacked ? 1 : 0;
  const bool is_buffered = choose_staging(across ? lines : line.axis(0));
  if (offered != nullptr && takes_feed(lines)) {
    chosen(Strategy::ReduceFed);
    feed = offered;
    load_cost += feed->cost();
  }
  choose_tiles(lines.size, is_buffered || feed != nullptr);
  shares_passes = has_few_bundles(kept);
  if (shares_passes) chosen(Strategy::ReduceSplitLines);
}

/// Whether the lines are so few, like the channels of a picture in bytes, that they would leave most lanes empty. They
/// are then parted, all in one tile.
bool ReducePlan::has_narrow_channels(size_t lines) const {
  return lines <= 4 / width_of(job.work) && line.axis(0).size >= tuned::kTinyTile && !job.writes_other;
}

Strategy ReducePlan::choose_strategy(const Loop::Axis& lines) const {
  const Loop::Axis& run = line.axis(0);
  if (line.axis(1).size > lines.size && run.size < tuned::kTinyTile / 2 / lines.size) return Strategy::ReducePacked;
  if (has_narrow_channels(lines.size)) return Strategy::ReduceInner;
  const bool lines_lie_closer = lines.steps[0] != 0 && std::abs(lines.steps[0]) < std::abs(run.steps[0]);
  // A scan has little work for each run, so it takes short ones as they lie.
  const bool transposes = run.size < tuned::kShortRun && lines.size > run.size && !(job.in_order && job.writes_other);
  if (lines.size == 1 || !(lines_lie_closer || transposes)) return Strategy::ReduceInner;
  return lines.size >= (kWideBytes - 8) / width_of(job.work) ? Strategy::ReduceOuterWide : Strategy::ReduceOuter;
}

/// Returns whether any operand passes through a buffer. `inner` is the axis that vectors run along.
bool ReducePlan::choose_staging(const Loop::Axis& inner) {
  bool is_buffered = job.prepares;
  for (int i = 0; i < (job.other != nullptr ? 2 : 1); ++i) {
    stored[i] = (i == 0 ? job.input : job.other)->dtype;
    wanted[i] = job.work == DType::Bool && stored[i] == DType::Bool ? DType::UInt8 : job.work;
    // Any byte is as good as 1 to a kernel that reads a bool as uint8.
    if (job.work == DType::UInt8 && stored[i] == DType::Bool) stored[i] = DType::UInt8;
    is_direct[i] =
        same_bits(wanted[i], stored[i]) && cut_axis == 0 && inner.steps[i] == static_cast<Step>(width_of(job.work));
    is_buffered |= !is_direct[i];
  }
  constexpr Work kStagingCost = 12;
  load_cost = job.input->width() + (is_direct[0] ? 0 : kStagingCost);
  return is_buffered;
}

/// Whether each tile is a few long runs of the input. One that is staged must be a single run.
bool ReducePlan::takes_feed(const Loop::Axis& lines) const {
  const auto width = static_cast<Step>(job.input->width());
  const Loop::Axis& inner = across && is_direct[0] ? lines : line.axis(0);
  const Loop::Axis& outer = across && is_direct[0] ? line.axis(0) : lines;
  if (cut_axis != 0 || inner.steps[0] != width) return false;
  if (inner.size >= tuning::fusion::kFedRun) return is_direct[0];
  const size_t runs = across && is_direct[0] ? std::min(outer.size, kMostAcross) : outer.size;
  return outer.steps[0] == times(inner.size, width) && runs * inner.size >= 2 * tuning::fusion::kFedRun &&
         (is_direct[0] || !across || inner.size < tuned::kShortRun);
}

void ReducePlan::choose_tiles(size_t lines, bool is_buffered) {
  const size_t width = width_of(job.work);
  const size_t room = width == 8 ? kReduceBufferBytes / 8 : kMostAlong;
  const size_t run = cut_axis == 0 ? 1 : line.axis(0).size;
  const size_t cut_size = line.axis(cut_axis).size;
  if (across) {
    const size_t few_runs = job.widens && width < 4 ? tuned::kFewRunsWidening : tuned::kFewRuns;
    const bool stages_once = job.revisits && !is_direct[0] && cut_size <= kMostAcross;
    span = cut_size < tuned::kShortRun || stages_once ? cut_size : std::clamp(room / lines, few_runs, kMostAcross);
    if (is_direct[0] && !job.in_order && !job.widens && cut_size >= tuned::kShortRun &&
        tuned::spreads_rows(uint64_t{lines} * width, job.input->numel() * width)) {
      span = tuning::kStreams;
      // An even gap would put the streams of round sizes in the same sets of the cache.
      gap = ceil_div(cut_size, span) | 1;
    }
    prefetches = !is_buffered && std::min(span, cut_size) > tuned::kShortRun && lines >= 8 * kWideBytes / width &&
                 job.input->capacity > tuned::kCachedBytes;
  } else {
    span = std::min(cut_size, room / (lines > 1 && !is_direct[0] && has_narrow_channels(lines) ? 4 : run));
  }
  cuts = gap > 1 ? gap : ceil_div(cut_size, span);
  tiles = cuts;
  for (int a = cut_axis + 1; a < line.rank(); ++a) tiles *= line.axis(a).size;

  const size_t accumulator_width = job.widens ? 8 : std::max(width, job.in_order ? sizeof(uint32_t) : 1);
  const size_t tile_room = is_buffered || (job.revisits && !across) ? room : 8 * room;
  bundle_size = std::min(kAccumulatorBytes / accumulator_width, tile_room / (span * run));
  // The lines between a bundle's are visited next, and should still be in cache.
  if (bundle_axis == 1) bundle_size = std::min(bundle_size, tuned::kTinyTile);
  if (across && bundle_size < lines) bundle_size -= bundle_size % (kWideBytes / width);
}

bool ReducePlan::has_few_bundles(const Loop& kept) const {
  const bool is_scan = job.in_order && job.writes_other;
  if (line_work() * kept.count() < kParallelWork || tiles < tuned::kFewBundles || is_scan || thread_count() == 1)
    return false;
  const size_t lines = std::min(bundle_size, kept.axis(bundle_axis).size);
  const size_t bundles = ceil_div(kept.count(), lines);
  return bundles < tuned::kFewBundles * thread_count() &&
         (bundles == 1 || line_work() * lines >= tuned::kFewBundles * kParallelWork);
}

}  // namespace sw
