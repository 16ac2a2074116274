// A step of the loop takes a few pixels, so that each node has whole vectors. Those are computed as the stores need
// them, which keeps few in registers at a time.
#include "engine/fusion/emit.h"

#include <bit>
#include <cstring>

#include "engine/fusion/assembler.h"
#include "engine/fusion/lower.h"

namespace sw::fusion {
namespace {

using Local = uint16_t;

/// The function's parameters, and its first integers. Those of pieces follow, and then the pointers.
enum : Local { kOperands, kRows, kPixels, kRow, kPixel, kPieceIntegers };
constexpr Local kPointers = kPieceIntegers + local::kConstants - local::kIntegers;

constexpr int kVectorsAtOnce = 2;
constexpr int kMostConstants = 128;
constexpr int kMostVectors = kStepPixels * kMostChannels * sizeof(double) / sizeof(Vec);
/// How many elements reducers::sum adds up before it starts afresh.
constexpr int kSumBlock = 256;

/// A byte of a vector, or 0 if there is no vector.
struct Pick {
  Local vector;
  uint8_t byte;
};

struct Element {
  int pixel;
  int channel;
};

class Emitter {
 public:
  Emitter(const Program& program, const Graph& graph, uint8_t* room);
  std::span<const uint8_t> run();

 private:
  /// The code that runs once, at the start of each row, and in the rest of it.
  enum Part : uint8_t { kOnce, kEachRow, kBody };

  struct Operand {
    Access access;
    Part part;
    /// Its position among the arguments, and its first pointer. A planar one has a pointer for each channel.
    int position;
    Local pointer;

    int step() const { return access.pixel_step * static_cast<int>(width_of(access.stored)); }
  };

  struct Loaded {
    Local pointer;
    Op op;
    int offset;
    Local vector;
  };

  int vectors_of(int node) const { return pixels_ * channels_ * graph_.nodes[node].width / 16; }
  int pointers_of(const Operand& operand) const { return operand.access.is_planar ? channels_ : 1; }
  Element element_at(int lane) const;
  int offset_of(const Operand& operand, Element element) const;
  Local finish(Part part);
  Local constant(const void* bytes);
  Local load(Part part, Local pointer, Op op, int offset);
  Local permute(Part part, const Pick* picks);
  Local gather(const Operand& operand, int width, int index);
  Local splice(Part part, Piece piece, const Local* arguments);
  Local vector(int node, int index);
  void point_at(const Operand& operand);
  void advance(bool moves_result);
  Local stored_vector(int index);
  Local sum_of_channels(int index);
  void store_row();
  void sum_row();

  const Program& program_;
  const Graph& graph_;
  uint8_t* room_;
  int channels_;
  int pixels_;
  /// Whether a vector holds one channel of several pixels. If not, it holds elements in the order of the result.
  bool by_channel_;
  Local piece_vectors_;
  Local next_local_;
  /// Those of the leaves by their instruction, and then the result.
  Operand operands_[kMostTerms + 1] = {};
  /// A node that is the same all along a row is computed at its start.
  Part part_of_[Graph::kMostNodes];
  /// 0 until it is computed.
  Local vectors_[Graph::kMostNodes][kMostVectors] = {};
  int constant_count_ = 0;
  Local constants_[kMostConstants];
  size_t load_count_ = 0;
  Loaded loads_[64];
  bool has_failed_ = false;
  uint8_t code_[3][kMostModuleBytes];
  Assembler parts_[3] = {Assembler(code_[kOnce]), Assembler(code_[kEachRow]), Assembler(code_[kBody])};
};

Emitter::Emitter(const Program& program, const Graph& graph, uint8_t* room)
    : program_(program), graph_(graph), room_(room), channels_(program.channels), pixels_(channels_ == 1 ? 16 : 2) {
  for (int n = 0; n < graph.count; ++n) pixels_ = std::max(pixels_, 16 / graph.nodes[n].width);
  const auto result_step = static_cast<int8_t>(program.sums ? 1 : channels_);
  operands_[program.count] = {{program.used().back().dtype, result_step}, kBody, 0, kPointers};
  by_channel_ = program.sums;
  next_local_ = kPointers + 1;
  for (int i = 0, position = 0; i < program.count; ++i) {
    const Instruction& leaf = program.code[i];
    if (!leaf.is_leaf()) continue;
    const Part part = leaf.kind == Kind::Constant ? kOnce : (leaf.access.pixel_step == 0 ? kEachRow : kBody);
    operands_[i] = {leaf.access, part, ++position, next_local_};
    next_local_ += pointers_of(operands_[i]);
    by_channel_ |= leaf.access.is_planar && part == kBody;
  }
  for (int n = 0; n < graph.count; ++n) {
    const Node& node = graph.nodes[n];
    part_of_[n] = node.piece == Piece::None ? operands_[node.inputs[0]].part : kEachRow;
    for (int i = 0; i < node.arity && node.piece != Piece::None; ++i)
      part_of_[n] = std::max(part_of_[n], part_of_[node.inputs[i]]);
  }
  piece_vectors_ = next_local_;
  next_local_ += local::kIntegers - local::kVectors;
}

Element Emitter::element_at(int lane) const {
  return by_channel_ ? Element{lane % pixels_, lane / pixels_} : Element{lane / channels_, lane % channels_};
}

/// An instruction's offset cannot be negative, so a pointer is at the lowest address of its step.
int Emitter::offset_of(const Operand& operand, Element element) const {
  const auto along = [](int step, int index, int size) { return step * (step < 0 ? index - size + 1 : index); };
  const Access& access = operand.access;
  return static_cast<int>(width_of(access.stored)) *
         (along(access.pixel_step, element.pixel, pixels_) + along(access.channel_step, element.channel, channels_));
}

/// Keeps the vector that the last instructions have made.
Local Emitter::finish(Part part) {
  parts_[part].set(next_local_);
  return next_local_++;
}

/// V8 builds a v128.const anew at each use, so constants are loaded before the loop.
Local Emitter::constant(const void* bytes) {
  for (int i = 0; i < constant_count_; ++i) {
    if (std::memcmp(room_ + 16 * i, bytes, 16) == 0) return constants_[i];
  }
  has_failed_ |= constant_count_ == kMostConstants;
  if (has_failed_) return 0;
  const void* place = std::memcpy(room_ + 16 * constant_count_, bytes, 16);
  parts_[kOnce].integer(0).memory(Op::Load, reinterpret_cast<uintptr_t>(place));
  return constants_[constant_count_++] = finish(kOnce);
}

Local Emitter::load(Part part, Local pointer, Op op, int offset) {
  for (const Loaded& known : std::span(loads_, std::min(load_count_, std::size(loads_)))) {
    if (known.pointer == pointer && known.op == op && known.offset == offset) return known.vector;
  }
  const int size = op == Op::Load ? 16 : 1 << (static_cast<int>(op) - static_cast<int>(Op::LoadByteSplat));
  parts_[part].check(pointer, offset, size).get(pointer).memory(op, offset);
  return (loads_[load_count_++ % std::size(loads_)] = {pointer, op, offset, finish(part)}).vector;
}

/// Makes a vector of 16 picks. Shuffles are fast only if they move whole words, so smaller lanes are swizzled.
Local Emitter::permute(Part part, const Pick* picks) {
  bool moves_words = true;
  bool moves_nothing = true;
  for (int i = 0; i < 16; ++i) {
    const Pick& word = picks[i & ~3];
    moves_words &= word.vector != 0 && picks[i].vector == word.vector && picks[i].byte == (word.byte & ~3) + i % 4;
    moves_nothing &= picks[i].vector == picks[0].vector && picks[i].byte == i;
  }
  if (moves_nothing) return picks[0].vector;
  Local sources[16];
  int count = 0;
  for (int i = 0; i < 16; ++i) {
    if (picks[i].vector != 0 && std::find(sources, sources + count, picks[i].vector) == sources + count)
      sources[count++] = picks[i].vector;
  }
  Assembler& code = parts_[part];
  uint8_t lanes[16];
  if (moves_words) {
    code.get(sources[0]);
    for (int s = std::min(1, count - 1); s < count; ++s) {
      for (int i = 0; i < 16; ++i) {
        const bool is_in_first = s <= 1 && picks[i].vector == sources[0];
        lanes[i] = is_in_first ? picks[i].byte : (picks[i].vector == sources[s] ? 16 + picks[i].byte : i);
      }
      code.get(sources[s]).op(Op::Shuffle).bytes(lanes);
    }
    return finish(part);
  }
  for (int s = 0; s < count; ++s) {
    for (int i = 0; i < 16; ++i) lanes[i] = picks[i].vector == sources[s] ? picks[i].byte : 0x80;
    const Local indices = constant(lanes);
    code.get(sources[s]).get(indices).op(Op::Swizzle);
    if (s > 0) code.op(Op::VectorOr);
  }
  return finish(part);
}

/// One vector of a leaf, with lanes of this width. Each load starts at an element, and so ends within the slack.
Local Emitter::gather(const Operand& operand, int width, int index) {
  const auto stored = static_cast<int>(width_of(operand.access.stored));
  const int lanes = 16 / width;
  Local pointers[16];
  int offsets[16];
  bool is_one_value = stored == width;
  for (int lane = 0; lane < lanes; ++lane) {
    const Element element = element_at(index * lanes + lane);
    pointers[lane] = operand.pointer + (operand.access.is_planar ? element.channel : 0);
    offsets[lane] = offset_of(operand, element);
    is_one_value &= pointers[lane] == pointers[0] && offsets[lane] == offsets[0];
  }
  if (is_one_value) {
    const auto splat = static_cast<Op>(static_cast<int>(Op::LoadByteSplat) + std::countr_zero<unsigned>(width));
    return load(operand.part, pointers[0], splat, offsets[0]);
  }
  Pick picks[16] = {};
  for (;;) {
    int lowest = -1;
    for (int lane = 0; lane < lanes; ++lane) {
      if (picks[lane * width].vector == 0 && (lowest < 0 || offsets[lane] < offsets[lowest])) lowest = lane;
    }
    if (lowest < 0) return permute(operand.part, picks);
    const Local loaded = load(operand.part, pointers[lowest], Op::Load, offsets[lowest]);
    for (int lane = 0; lane < lanes; ++lane) {
      const int start = offsets[lane] - offsets[lowest];
      if (pointers[lane] != pointers[lowest] || start < 0 || start >= 16) continue;
      for (int i = 0; i < stored; ++i) picks[lane * width + i] = {loaded, static_cast<uint8_t>(start + i)};
    }
  }
}

Local Emitter::splice(Part part, Piece piece, const Local* arguments) {
  for (const uint8_t* code = kPieceCode + kPieceStarts[static_cast<int>(piece)];; code += code[0] + 2) {
    parts_[part].bytes({code + 1, code[0]});
    const uint8_t name = code[code[0] + 1];
    if (name == local::kEnd) return finish(part);
    if (name >= local::kConstants) {
      const uint64_t half = kPieceConstants[name - local::kConstants];
      const uint64_t both[] = {half, half};
      parts_[part].number(constant(both));
    } else if (name >= local::kIntegers) {
      parts_[part].number(kPieceIntegers + name - local::kIntegers);
    } else {
      parts_[part].number(name >= local::kVectors ? piece_vectors_ + name - local::kVectors : arguments[name]);
    }
  }
}

Local Emitter::vector(int node, int index) {
  Local& known = vectors_[node][index];
  if (known != 0) return known;
  const auto& [piece, width, arity, inputs] = graph_.nodes[node];
  if (piece == Piece::None) return known = gather(operands_[inputs[0]], width, index);
  Local arguments[kMostArguments] = {};
  const int input_width = arity == 0 ? width : graph_.nodes[inputs[0]].width;
  if (input_width < width) {
    arguments[0] = vector(inputs[0], index / 2);
    return known = splice(part_of_[node], static_cast<Piece>(static_cast<int>(piece) + index % 2), arguments);
  }
  const bool narrows = input_width > width;
  for (int i = 0; i < (narrows ? 2 : arity); ++i)
    arguments[i] = narrows ? vector(inputs[0], 2 * index + i) : vector(inputs[i], index);
  return known = splice(part_of_[node], piece, arguments);
}

/// Sets an operand's pointers for the current row and pixel.
void Emitter::point_at(const Operand& operand) {
  Assembler& code = parts_[std::min(operand.part, kEachRow)];
  const auto field = [&](size_t offset) -> Assembler& {
    return code.get(kOperands).memory(Op::LoadInteger, operand.position * sizeof(Plane) + offset);
  };
  field(offsetof(Plane, data)).integer(-offset_of(operand, {})).op(Op::Add);
  if (channels_ == 1) field(offsetof(Plane, row)).get(kRow).op(Op::Mul).op(Op::Add);
  code.get(kPixel).integer(operand.step()).op(Op::Mul).op(Op::Add).set(operand.pointer);
  for (int c = 1; c < pointers_of(operand); ++c)
    field(offsetof(Plane, col)).get(operand.pointer + c - 1).op(Op::Add).set(operand.pointer + c);
}

void Emitter::advance(bool moves_result) {
  for (const Operand& operand : std::span(operands_, program_.count + (moves_result ? 1 : 0))) {
    for (int c = 0; operand.part == kBody && c < pointers_of(operand); ++c)
      parts_[kBody].increase(operand.pointer + c, pixels_ * operand.step());
  }
  parts_[kBody].increase(kPixel, pixels_);
}

Local Emitter::stored_vector(int index) {
  const int width = graph_.nodes[graph_.root].width;
  Pick picks[16];
  for (int i = 0; i < 16; ++i) {
    const int element = (16 * index + i) / width;
    const int lane = by_channel_ ? element % channels_ * pixels_ + element / channels_ : element;
    picks[i] = {vector(graph_.root, lane * width / 16), static_cast<uint8_t>(lane * width % 16 + i % width)};
  }
  return permute(kBody, picks);
}

Local Emitter::sum_of_channels(int index) {
  Local sum = vector(graph_.root, index);
  for (int c = 1; c < channels_; ++c) {
    const Local term = vector(graph_.root, c * pixels_ / 4 + index);
    parts_[kBody].get(sum).get(term).op(Op::AddFloats);
    sum = finish(kBody);
  }
  return sum;
}

void Emitter::store_row() {
  Assembler& code = parts_[kBody].begin(Op::Loop);
  const int count = vectors_of(graph_.root) / (program_.sums ? channels_ : 1);
  // V8 interleaves the steps of all that comes between two stores, which hides their latencies.
  for (int first = 0; first < count; first += kVectorsAtOnce) {
    Local results[kVectorsAtOnce];
    const int size = std::min(kVectorsAtOnce, count - first);
    for (int i = 0; i < size; ++i) results[i] = program_.sums ? sum_of_channels(first + i) : stored_vector(first + i);
    code.check(kPointers, 16 * first, 16 * size);
    for (int i = 0; i < size; ++i) code.get(kPointers).get(results[i]).memory(Op::Store, 16 * (first + i));
  }
  advance(true);
  const auto last_start = [&]() -> Assembler& { return code.get(kPixels).integer(pixels_).op(Op::Sub); };
  code.get(kPixel);
  last_start().op(Op::AtMost).op(Op::BranchIf, 0).op(Op::End);
  // The row is entered again for a last step that ends with it.
  code.get(kPixel).get(kPixels).op(Op::Less).begin(Op::If);
  last_start().set(kPixel).op(Op::Branch, 1).op(Op::End);
}

void Emitter::sum_row() {
  Assembler& code = parts_[kBody];
  const Local zero = splice(kBody, Piece::Zero, nullptr);
  const Local total = splice(kBody, Piece::Zero, nullptr);
  const Local block = next_local_++;
  const auto has_step = [&]() -> Assembler& {
    return code.get(kPixel).get(kPixels).integer(pixels_).op(Op::Sub).op(Op::AtMost);
  };
  code.begin(Op::Loop).get(zero).set(block).begin(Op::Loop);
  Local terms[4];
  for (int i = 0; i < 4; ++i) terms[i] = vector(graph_.root, i);
  code.get(block).get(terms[0]).get(terms[1]).op(Op::AddFloats).get(terms[2]).get(terms[3]).op(Op::AddFloats);
  code.op(Op::AddFloats).op(Op::AddFloats).set(block);
  advance(false);
  code.get(kPixel).integer(kSumBlock - 1).op(Op::And).begin(Op::If);
  has_step().op(Op::BranchIf, 1).op(Op::End).op(Op::End);
  code.get(total).get(block).op(Op::AddFloats).set(total);
  has_step().op(Op::BranchIf, 0).op(Op::End);

  // The rest is a step of its own, in which what lies past the row counts as 0.
  std::memset(vectors_, 0, graph_.count * sizeof vectors_[0]);
  load_count_ = 0;
  code.get(kPixel).get(kPixels).op(Op::Less).begin(Op::If);
  for (int i = 0; i < 4; ++i) {
    const int32_t lanes[] = {4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3};
    const Local term = vector(graph_.root, i);
    const Local positions = constant(lanes);
    code.get(kPixels).get(kPixel).op(Op::Sub).op(Op::SplatInteger).get(positions).op(Op::LanesGreater);
    code.get(term).op(Op::VectorAnd).get(total).op(Op::AddFloats).set(total);
  }
  code.op(Op::End);
  for (const int distance : {8, 4}) {
    Pick picks[16];
    for (int i = 0; i < 16; ++i) picks[i] = {total, static_cast<uint8_t>(i ^ distance)};
    const Local others = permute(kBody, picks);
    code.get(total).get(others).op(Op::AddFloats).set(total);
  }
  code.check(kPointers, 0, sizeof(float)).get(kPointers).get(total).memory(Op::StoreLane, 0).byte(0);
}

std::span<const uint8_t> Emitter::run() {
  parts_[kEachRow].begin(Op::Loop);
  for (const Operand& operand : std::span(operands_, program_.count + 1)) {
    if (operand.pointer != 0) point_at(operand);
  }
  program_.sums&& channels_ == 1 ? sum_row() : store_row();
  parts_[kBody].integer(0).set(kPixel).increase(kRow, 1);
  parts_[kBody].get(kRow).get(kRows).op(Op::Less).op(Op::BranchIf, 0).op(Op::End);

  Assembler module(std::span(room_, kMostModuleBytes).subspan(16 * constant_count_));
  write_module(module, piece_vectors_ - kRow, next_local_ - piece_vectors_, parts_);
  return module.fits() && !has_failed_ ? module.written() : std::span<const uint8_t>();
}

}  // namespace

std::span<const uint8_t> emit(const Program& program, uint8_t* room) {
  Graph graph;
  if (!lower(program, graph)) return {};
  return Emitter(program, graph, room).run();
}

}  // namespace sw::fusion
