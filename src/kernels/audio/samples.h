// What the kernels of sound share. Each takes a dtype, which is float32 or float64.
#pragma once

#include "core/dtype.h"
#include "kernels/copy/bytes.h"
#include "kernels/simd/lanes.h"

namespace sw::audio {

/// Calls `body` with a null pointer to the type of a sample.
template <class Body>
SW_INLINE auto with_sample_type(DType dtype, const Body& body) {
  return dtype == DType::Float32 ? body(static_cast<float*>(nullptr)) : body(static_cast<double*>(nullptr));
}

/// Stores a vector, or as much of it as `room` bytes hold.
template <class V>
SW_INLINE void write_within(void* dst, V value, size_t room) {
  if (room >= sizeof(V)) return write(dst, value);
  const V spilled = value;
  copy_bytes(static_cast<char*>(dst), reinterpret_cast<const char*>(&spilled), room);
}

}  // namespace sw::audio
