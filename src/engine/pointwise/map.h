// The pointwise engine. Kernels see only contiguous runs of their own dtypes: whatever is strided, broadcast or of
// another dtype passes through small buffers that stay in cache.
#pragma once

#include "core/tensor.h"
#include "engine/staging.h"
#include "runtime/parallel.h"

namespace sw {

namespace math {
struct Functor;
}

struct Mapping {
  /// Without one, the only input is the result.
  DenseKernel kernel = nullptr;
  /// The dtypes that the kernel writes and reads.
  DType result;
  DType inputs[kMaxInputs];
  const void* params = nullptr;
  /// The kernel's Work for one element, beyond moving its bytes.
  Work cost = 0;
  /// For a kernel that can read the same kGroup elements of an input again and again, which spares filling a buffer
  /// with a broadcast value. Before the kernel runs, this gets a bit for each input that it must read so.
  unsigned* scalar_inputs = nullptr;
  /// For the kernel of a functor, which can be fused: `params` are its Arguments, with so many numbers.
  const math::Functor* functor = nullptr;
  size_t numbers = 0;
};

class Loop;

/// Chooses the rows of a loop's blocks. Returns the first operand whose memory runs across them, or else 0.
int arrange_blocks(Loop& loop, int operands);

/// Computes `out` from inputs that broadcast to its shape. An input that overlaps `out` is read as it was before.
void map(const Tensor& out, Operands inputs, const Mapping& mapping);

/// The same for inputs known to lie apart from `out`, or exactly on it. It neither allocates nor fails.
void map_apart(const Tensor& out, Operands inputs, const Mapping& mapping);

}  // namespace sw
