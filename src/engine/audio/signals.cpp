#include "engine/audio/signals.h"

#include <algorithm>
#include <cstring>

#include "kernels/copy/strided_copy.h"

namespace sw::audio {

size_t count_rows(const Tensor& tensor) { return product(tensor.sizes.range(0, tensor.rank() - 1)); }

char* row_of(const Tensor& tensor, size_t row) {
  char* start = tensor.data();
  for (int dim = tensor.rank() - 2; row != 0; --dim) {
    const auto size = static_cast<size_t>(tensor.sizes[dim]);
    start += times(row % size, tensor.step(dim));
    row /= size;
  }
  return start;
}

void move_samples(char* dst, Step dst_step, const char* src, Step src_step, size_t count, size_t width) {
  Plane to{dst, dst_step};
  Plane from{const_cast<char*>(src), src_step};
  // Vectors are only stored forwards.
  if (dst_step < 0) {
    to = {to.at(0, count - 1), -dst_step};
    from = {from.at(0, count - 1), -src_step};
  }
  move_plane(to, from, 1, count, width);
}

void set_sample(DType dtype, char* samples, size_t index, double value) {
  if (dtype == DType::Float32) {
    reinterpret_cast<float*>(samples)[index] = static_cast<float>(value);
  } else {
    reinterpret_cast<double*>(samples)[index] = value;
  }
}

const char* Signals::stage(const char* row, int64_t first, int64_t end, char* scratch) const {
  // At most three runs: before the signal, in it, and after it.
  for (char* dst = scratch; first < end;) {
    const bool is_before = first < 0;
    const bool is_inside = !is_before && first < length_;
    const auto count = static_cast<size_t>(std::min(end, is_before ? 0 : (is_inside ? length_ : end)) - first);
    const int64_t edge = is_before ? 0 : length_ - 1;
    const int64_t inwards = is_before ? 1 : -1;
    const auto move = [&](int64_t from, Step step) {
      move_samples(dst, static_cast<Step>(width_), row + times(from, step_), step, count, width_);
    };
    if (is_inside) {
      move(first, step_);
    } else if (padding_ == Padding::Constant) {
      std::memset(dst, 0, count * width_);
    } else if (padding_ == Padding::Replicate) {
      move(edge, 0);
    } else if (padding_ == Padding::Circular) {
      move(first + inwards * length_, step_);
    } else {
      move(2 * edge - first - (padding_ == Padding::Symmetric ? inwards : 0), -step_);
    }
    first += count;
    dst += count * width_;
  }
  return scratch;
}

}  // namespace sw::audio
