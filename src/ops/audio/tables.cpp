#include "ops/audio/tables.h"

namespace sw::ops {

constinit fft::TableCache audio_tables;

Tensor table_tensor(const Dims& sizes, DType dtype) {
  const uint64_t bytes = check_shape(sizes) * width_of(dtype);
  return {.storage = audio_tables.allocate<char>(bytes),
          .capacity = static_cast<size_t>(bytes),
          .origin = Tensor::kTemporary,
          .dtype = dtype,
          .sizes = sizes,
          .strides = contiguous_strides(sizes)};
}

}  // namespace sw::ops
