#include "engine/fusion/schedule.h"

#include <algorithm>
#include <cstdlib>

#include "engine/fusion/cache.h"
#include "engine/fusion/tuning.h"
#include "engine/pointwise/tuning.h"
#include "engine/staging.h"

namespace sw::fusion {
namespace {

namespace tuned = tuning::fusion;

Strategy choose_strategy(const Expression& expression, const Block& whole) {
  if (whole.cols <= kMostChannels && whole.rows >= kStepPixels) return Strategy::FusedChannels;
  // A repeated row is staged only once, so without gaps elsewhere even longer rows are better run as one.
  const auto loads = std::ranges::count_if(expression.used(), &Term::reads_memory);
  const bool has_gaps = std::any_of(whole.planes, whole.planes + 1 + loads, [&](const Plane& plane) {
    return plane.row != 0 && plane.row != times(whole.cols, plane.col);
  });
  return whole.cols >= (has_gaps ? tuned::kLongRow : tuned::kLongRepeatedRow) ? Strategy::FusedRows
                                                                              : Strategy::FusedBlocks;
}

}  // namespace

bool can_gather(Step step, DType dtype) {
  const auto reach = static_cast<Step>(kMostChannels * width_of(dtype));
  return step >= -reach && step <= reach;
}

Schedule::Schedule(const Expression& expression) : expression(expression) {
  choose_homes({});
  place_buffers(true);
}

Schedule::Schedule(const Expression& expression, const Block& whole, size_t elements)
    : expression(expression), strategy(choose_strategy(expression, whole)), cols(whole.cols) {
  choose_homes(whole);
  const int root = expression.count - 1;
  bool has_all_loops = true;
  for (int t = 0; t <= root; ++t) {
    const Term& term = expression.terms[t];
    if (term.reads_memory()) {
      const Plane& plane = whole.planes[slots[t].operand];
      if (plane.row != 0 && std::abs(plane.row) < std::abs(plane.col)) height = tuning::pointwise::kCrossingRows;
    }
    if (term.is_leaf() ? t != root || slots[t].home != Home::InPlace
                       : slots[t].home != Home::Dense || !is_spliced(term))
      continue;
    slots[t].loop = find_loop(program_of(t, whole), elements);
    has_all_loops &= slots[t].loop != nullptr;
  }
  if (!has_all_loops) {
    strategy = Strategy::FusedKernels;
    choose_homes(whole);
  }
  const size_t rows = strategy == Strategy::FusedRows ? 1 : whole.rows;
  place_buffers(slots[root].loop == nullptr ||
                !is_dense(whole.planes[0], rows, cols, width_of(expression.target.dtype)));
}

EmittedLoop Schedule::find_sum(const Expression& expression, const Block& whole, size_t elements) {
  Schedule schedule(expression);
  schedule.strategy = whole.cols <= kMostChannels ? Strategy::FusedChannels : Strategy::FusedRows;
  schedule.cols = whole.cols;
  schedule.choose_homes(whole);
  for (int t = 0; t < expression.count; ++t) {
    const Term& term = expression.terms[t];
    const Slot& slot = schedule.slots[t];
    if (term.is_leaf() ? slot.home != Home::InPlace : !schedule.is_spliced(term)) return nullptr;
    // The last step reads past a row, which only this keeps within the slack.
    const Step step =
        term.reads_memory() && schedule.strategy == Strategy::FusedRows ? whole.planes[slot.operand].col : 0;
    if (step != 0 && step != static_cast<Step>(width_of(term.place.dtype))) return nullptr;
  }
  Program program = schedule.program_of(expression.count - 1, whole);
  program.sums = true;
  return find_loop(program, elements);
}

bool Schedule::is_spliced(const Term& term) const {
  if (strategy == Strategy::FusedKernels) return false;
  if (term.kind == Kind::Convert) return has_pieces(term.dtype, expression.terms[term.inputs[0]].dtype);
  return term.kind == Kind::Select || term.piece != Piece::None;
}

void Schedule::choose_homes(const Block& whole) {
  const int root = expression.count - 1;
  operands = 1;
  for (int t = 0; t <= root; ++t) {
    const Term& term = expression.terms[t];
    slots[t] = {t == root ? Home::Dense : Home::Registers, static_cast<uint8_t>(term.reads_memory() ? operands++ : 0)};
    if (term.kind == Kind::Constant) {
      slots[t].home = Home::InPlace;
    } else if (term.kind == Kind::Load) {
      const Plane& plane = whole.planes[slots[t].operand];
      const bool is_column = strategy == Strategy::FusedRows && plane.col == 0 && t != root;
      Access access;
      const bool is_direct = has_pieces(term.dtype, term.place.dtype) && find_access(plane, term.place.dtype, access);
      slots[t].home = is_direct ? Home::InPlace : (is_column ? Home::Column : Home::Dense);
    } else if (!is_spliced(term)) {
      slots[t].home = Home::Dense;
      for (int i = 0; i < term.tensors; ++i) slots[term.inputs[i]].home = Home::Dense;
    }
  }
}

bool Schedule::find_access(const Plane& plane, DType stored, Access& access) const {
  const auto width = static_cast<Step>(width_of(stored));
  const bool has_channels = strategy == Strategy::FusedChannels;
  const Step step = has_channels ? plane.row : plane.col;
  access = {stored, static_cast<int8_t>(step / width)};
  if (has_channels) {
    access.is_planar = std::abs(plane.col) > width;
    access.channel_step = static_cast<int8_t>(access.is_planar ? 0 : plane.col / width);
  }
  if (strategy == Strategy::FusedBlocks && plane.row != times(cols, step)) return false;
  return strategy != Strategy::FusedKernels && can_gather(step, stored);
}

/// Also notes the loop's leaves in the slot of `root`.
Program Schedule::program_of(int root, const Block& whole) {
  const auto is_leaf = [&](int t) {
    return t == root ? expression.terms[t].is_leaf() : slots[t].home != Home::Registers;
  };
  Terms members = Terms{1} << root;
  for (int t = root; t >= 0; --t) {
    const Term& term = expression.terms[t];
    if ((members >> t & 1) == 0 || is_leaf(t)) continue;
    for (int i = 0; i < term.arity; ++i) members |= Terms{1} << term.inputs[i];
  }
  Program program;
  program.channels = strategy == Strategy::FusedChannels ? cols : 1;
  program.sums = false;
  program.count = 0;
  uint8_t positions[kMostTerms];
  for (int t = 0; t <= root; ++t) {
    if ((members >> t & 1) == 0) continue;
    const Term& term = expression.terms[t];
    Instruction& instruction = program.code[positions[t] = program.count++];
    if (!is_leaf(t)) {
      instruction = {term};
      for (int i = 0; i < term.arity; ++i) instruction.inputs[i] = positions[term.inputs[i]];
      continue;
    }
    slots[root].leaves |= Terms{1} << t;
    const Home home = slots[t].home;
    instruction = {{home == Home::InPlace ? term.kind : Kind::Load, term.dtype}, {term.dtype}};
    if (home == Home::Dense)
      find_access(dense_plane(nullptr, cols, width_of(term.dtype)), term.dtype, instruction.access);
    if (home == Home::InPlace && term.reads_memory())
      find_access(whole.planes[slots[t].operand], term.place.dtype, instruction.access);
  }
  return program;
}

void Schedule::place_buffers(bool buffers_result) {
  const int root = expression.count - 1;
  const auto width_in_buffer = [&](int t) -> size_t {
    const size_t width = width_of(expression.terms[t].dtype);
    if (t == root) return buffers_result ? width : 0;
    // A row has at least kStepPixels, so a column takes less than a byte for each element.
    return slots[t].home == Home::Dense ? width : (slots[t].home == Home::Column ? 1 : 0);
  };
  size_t total = 0;
  for (int t = 0; t <= root; ++t) total += width_in_buffer(t);
  is_one_loop = slots[root].loop != nullptr &&
                std::none_of(slots, slots + root, [](const Slot& slot) { return slot.home == Home::Dense; });
  room = total != 0 ? std::max<size_t>(tuned::kStagedBytes / total / 256, 1) * 256 : tuned::kDirectBlock;
  for (size_t t = 0, used = 0; t <= static_cast<size_t>(root); ++t) {
    slots[t].buffer = used;
    if (const size_t width = width_in_buffer(static_cast<int>(t))) used += width * room + kReadSlack;
  }
}

}  // namespace sw::fusion
