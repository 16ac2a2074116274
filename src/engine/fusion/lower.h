// Turns a program into pieces. A conversion becomes a few that each double or halve the lanes, and a bool stays a
// comparison's mask, at the width that its user needs, for as long as it can.
#pragma once

#include "engine/fusion/program.h"

namespace sw::fusion {

/// A piece that is applied to earlier nodes. It widens or narrows if their lanes have another width.
struct Node {
  /// With None, it is the leaf whose instruction is `inputs[0]`, filled up with zeros to `width`.
  Piece piece;
  uint8_t width;
  uint8_t arity;
  uint8_t inputs[kMostArguments];

  bool operator==(const Node&) const = default;
};

struct Graph {
  static constexpr int kMostNodes = 255;

  int count = 0;
  int root;
  Node nodes[kMostNodes];
};

/// Returns false if there is no room for all nodes.
bool lower(const Program& program, Graph& graph);

}  // namespace sw::fusion
