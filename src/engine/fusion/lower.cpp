#include "engine/fusion/lower.h"

#include <algorithm>
#include <bit>

#include "kernels/copy/convert.h"

namespace sw::fusion {
namespace {

using enum DType;

class Lowering {
 public:
  Lowering(const Program& program, Graph& graph) : code_(program.code), graph_(graph) {}

  /// The node that holds an instruction's values as memory would.
  int value(int at) {
    if (values_[at] == 0) values_[at] = find_value(at) + 1;
    return values_[at] - 1;
  }

 private:
  int add(const Node& node) {
    const auto found = static_cast<int>(std::find(graph_.nodes, graph_.nodes + graph_.count, node) - graph_.nodes);
    if (found == Graph::kMostNodes) return 0;
    if (found == graph_.count) graph_.nodes[graph_.count++] = node;
    return found;
  }

  int add(Piece piece, size_t width, int input) {
    return add({piece, static_cast<uint8_t>(width), 1, {static_cast<uint8_t>(input)}});
  }

  size_t width(int node) const { return graph_.nodes[node].width; }

  /// Keeps the value of a signed integer that fits, and so also a mask.
  int resize(int node, size_t to) {
    for (size_t now = width(node); now < to; now *= 2)
      node = add(now == 1 ? Piece::FromInt8 : (now == 2 ? Piece::FromInt16 : Piece::FromInt32), 2 * now, node);
    for (size_t now = width(node); now > to; now /= 2)
      node = add(now == 2 ? Piece::ToInt8 : (now == 4 ? Piece::ToInt16 : Piece::ToInt32), now / 2, node);
    return node;
  }

  int convert_integer(int node, DType to, DType from) {
    const size_t wanted = width_of(to);
    if (from == UInt8 && wanted > 1) return convert_integer(add(Piece::FromUInt8, 2, node), to, UInt16);
    if (from == UInt16 && wanted > 2) node = add(Piece::FromUInt16, 4, node);
    if (wanted >= std::min<size_t>(width(node), 4)) return resize(node, wanted);
    // Narrowing saturates, so the bits that wrapping drops are cleared first.
    if (width(node) == 2) return add(Piece::ToUInt8, 1, add(Piece::LowByteOfInt16, 2, node));
    node = add(wanted == 2 ? Piece::LowHalfOfInt32 : Piece::LowByteOfInt32, 4, resize(node, 4));
    return wanted == 2 ? add(Piece::ToUInt16, 2, node) : add(Piece::ToUInt8, 1, resize(node, 2));
  }

  /// Takes the same steps as convert() does. Neither dtype is bool.
  int convert(int node, DType to, DType from) {
    if (same_bits(to, from)) return node;
    if (is_half(from))
      return convert(add(from == Float16 ? Piece::FromFloat16 : Piece::FromBFloat16, 4, node), to, Float32);
    if (is_half(to)) return add(to == Float16 ? Piece::ToFloat16 : Piece::ToBFloat16, 2, convert(node, Float32, from));
    if (is_floating(from) && is_floating(to))
      return add(to == Float64 ? Piece::Float32ToFloat64 : Piece::Float64ToFloat32, width_of(to), node);
    if (is_floating(from))
      return convert(add(from == Float32 ? Piece::Float32ToInt32 : Piece::Float64ToInt32, 4, node), to, Int32);
    if (!is_floating(to)) return convert_integer(node, to, from);
    return add(to == Float32 ? Piece::Int32ToFloat32 : Piece::Int32ToFloat64, width_of(to), convert(node, Int32, from));
  }

  int convert_mask(int mask, DType to) {
    if (is_floating(to)) return convert(add(Piece::MaskToFloat32, 4, mask), to, Float32);
    return convert(add(Piece::MaskToUInt8, 1, mask), to, UInt8);
  }

  static size_t mask_width_for(DType dtype) { return is_floating(dtype) ? 4 : 1; }

  int nonzero(int node, DType dtype, size_t to) {
    const DType tested = is_half(dtype) ? Float32 : (width_of(dtype) == 2 ? Int32 : dtype);
    const size_t position = width_of(dtype) == 1 ? math::narrowest_kernel(UInt8) : math::narrowest_kernel(tested);
    const auto lanes = static_cast<uint8_t>(width_of(tested));
    const auto input = static_cast<uint8_t>(convert(node, tested, dtype));
    const auto zero = static_cast<uint8_t>(add({Piece::Zero, lanes}));
    return resize(add({piece_of(math::kNe, position), lanes, 2, {input, zero}}), to);
  }

  int leaf(int at, DType dtype) { return add(Piece::None, width_of(dtype), at); }

  int load(int at) {
    const DType to = code_[at].dtype;
    const DType stored = code_[at].access.stored;
    if (stored == to) return leaf(at, to);
    if (stored == Bool) return convert_mask(nonzero(leaf(at, Bool), Bool, mask_width_for(to)), to);
    // Bytes that must be picked apart anyway are widened by the same swizzle.
    const bool is_picked = stored == UInt8 && code_[at].access.pixel_step != 1;
    const DType from = is_picked && (is_floating(to) || width_of(to) >= 4) ? Int32 : stored;
    return convert(leaf(at, from), to, from);
  }

  /// Applies an instruction's piece at this width. Its first `masks` inputs are taken as masks.
  int apply(const Instruction& op, size_t lanes, int masks) {
    Node node{op.kind == Kind::Select ? Piece::Select : op.piece, static_cast<uint8_t>(lanes), op.arity};
    for (int i = 0; i < op.arity; ++i) node.inputs[i] = i < masks ? mask(op.inputs[i], lanes) : value(op.inputs[i]);
    return add(node);
  }

  int find_value(int at) {
    const Instruction& op = code_[at];
    const bool is_raw = op.kind == Kind::Select || (op.is_leaf() && op.access.stored == Bool);
    if (op.dtype == Bool && !is_raw) return convert_mask(mask(at, 1), UInt8);
    if (op.is_leaf()) return load(at);
    if (op.kind != Kind::Convert) return apply(op, width_of(op.dtype), op.kind == Kind::Select ? 1 : 0);
    const Instruction& input = code_[op.inputs[0]];
    if (input.dtype == Bool) return convert_mask(mask(op.inputs[0], mask_width_for(op.dtype)), op.dtype);
    // Between two ops on halves, the values are rounded where they are.
    if (is_half(input.dtype) && input.kind == Kind::Convert && code_[input.inputs[0]].dtype == Float32) {
      const Piece rounding = input.dtype == Float16 ? Piece::RoundToFloat16 : Piece::RoundToBFloat16;
      return convert(add(rounding, 4, value(input.inputs[0])), op.dtype, Float32);
    }
    return convert(value(op.inputs[0]), op.dtype, input.dtype);
  }

  /// The node whose lanes of this width have all bits set where an instruction's values are not 0.
  int mask(int at, size_t lanes) {
    int& known = masks_[at][std::countr_zero(lanes)];
    if (known == 0) known = find_mask(at, lanes) + 1;
    return known - 1;
  }

  int find_mask(int at, size_t lanes) {
    const Instruction& op = code_[at];
    if (op.dtype != Bool || op.kind == Kind::Select) return nonzero(value(at), op.dtype, lanes);
    if (op.is_leaf()) return nonzero(leaf(at, op.access.stored), op.access.stored, lanes);
    if (op.kind == Kind::Convert) return mask(op.inputs[0], lanes);
    if (op.kind == Kind::Map) return apply(op, lanes, op.arity);
    return resize(apply(op, width_of(code_[op.inputs[0]].dtype), 0), lanes);
  }

  const Instruction* code_;
  Graph& graph_;
  /// Each is a node plus 1, or 0 until it is known.
  int values_[kMostTerms] = {};
  int masks_[kMostTerms][4] = {};
};

}  // namespace

Piece piece_of(const math::Functor& functor, size_t position) {
  const auto lifted = std::ranges::find(kLiftedFunctors, &functor, &LiftedFunctor::functor);
  return lifted == kLiftedFunctors.end() ? Piece::None : static_cast<Piece>(lifted->pieces[position]);
}

bool has_pieces(DType to, DType from) {
  const auto has_no_vectors = [](DType integer, DType other) {
    return integer == UInt32 || integer == UInt64 || (integer == Int64 && is_floating(other));
  };
  return !has_no_vectors(to, from) && !has_no_vectors(from, to);
}

bool lower(const Program& program, Graph& graph) {
  graph.root = Lowering(program, graph).value(program.count - 1);
  return graph.count < Graph::kMostNodes;
}

}  // namespace sw::fusion
