// Reading runs of samples from the last dim of a float32 or float64 tensor, of any layout, and past its ends.
#pragma once

#include "core/tensor.h"

namespace sw::audio {

/// The modes of `pad`, and Kaldi's, which repeats the sample at the edge.
enum class Padding : uint8_t { Constant, Reflect, Replicate, Circular, Symmetric };

/// How many signals there are, which is the product of all sizes but the last.
size_t count_rows(const Tensor& tensor);

/// The first element of one of them, in row-major order.
char* row_of(const Tensor& tensor, size_t row);

/// Copies `count` elements between runs with these steps.
void move_samples(char* dst, Step dst_step, const char* src, Step src_step, size_t count, size_t width);

/// Stores a number in an array of float32 or float64.
void set_sample(DType dtype, char* samples, size_t index, double value);

class Signals {
 public:
  Signals(const Tensor& tensor, Padding padding)
      : length_(tensor.sizes.back()),
        step_(tensor.step(tensor.rank() - 1)),
        width_(tensor.width()),
        padding_(padding) {}

  /// Contiguous samples of a row: where they lie if possible, and else in `scratch`. Padding that mirrors or wraps the
  /// signal reaches no further than one copy of it.
  const char* read(const char* row, int64_t first, size_t count, char* scratch) const {
    const bool is_direct = step_ == static_cast<Step>(width_) && first >= 0 && first + count <= length_;
    return is_direct ? row + static_cast<size_t>(first) * width_ : stage(row, first, first + count, scratch);
  }

 private:
  const char* stage(const char* row, int64_t first, int64_t end, char* scratch) const;

  int64_t length_;
  Step step_;
  size_t width_;
  Padding padding_;
};

}  // namespace sw::audio
