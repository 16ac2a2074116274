// How a line of complex numbers of one length is transformed, with the tables that it takes.
#pragma once

#include "engine/strategy.h"
#include "kernels/fft/fft.h"
#include "runtime/parallel.h"

namespace sw::fft {

/// The passes for a length without large prime factors.
struct Passes {
  size_t length;
  /// The last one has a stride of 1. A length of 1 has none, and this is null.
  const Pass* first;
  /// Where each frequency is left. Frequency `length` is frequency 0.
  const uint32_t* order;

  /// Transforms `groups` groups of lines that follow each other.
  void run(const Kernels& kernels, Element* data, size_t groups) const;
};

struct Plan {
  const Kernels* kernels;
  Strategy strategy;
  size_t length;
  /// FftLanes has only `columns`. The four-step algorithm sees a line as a matrix: it transforms the columns,
  /// multiplies by `twiddles`, and transforms the rows. 2048 is 32 columns of 64, for example.
  Passes columns;
  Passes rows;
  const Element* twiddles;
  /// A long line keeps only the twiddles of the first group of columns, and these turn them into those of each group.
  const char* shifts;
  /// Bluestein's algorithm convolves with a chirp, through four-step transforms of at least twice the length.
  const char* chirp;
  const char* chirp_spectrum;
  /// For real lines that are packed in pairs.
  const char* real_twiddles;

  /// The groups of lines that are loaded together, for lines of this length that lie side by side.
  static size_t column_groups(size_t length);

  /// The scratch memory of transform_line: `matrix` is for one line, and `tiles` for each thread.
  size_t matrix_elements() const;
  size_t tile_elements() const;

  /// Transforms one contiguous line, which may be in place. Not for FftLanes.
  void transform_line(char* dst, const char* src, bool conjugate, const Scale& scale, Element* matrix,
                      const ThreadWorkspace<Element>& tiles) const;

  /// transform_line without the chirp.
  void four_step(char* dst, const char* src, bool conjugate, const Scale& scale, Element* matrix,
                 const ThreadWorkspace<Element>& tiles) const;
};

/// The Work of transforming one line.
Work work_of(const Kernels& kernels, size_t length);

/// The shortest length from `least` on that is 16 times a product of 2, 3 and 5.
size_t fast_length(size_t least);

Strategy strategy_for(const Kernels& kernels, size_t length, size_t lines);

/// A plan that is valid until the next one is asked for, or the call ends. Recent ones are cached.
const Plan& plan_for(const Kernels& kernels, size_t length, bool is_packed, size_t lines);

}  // namespace sw::fft
