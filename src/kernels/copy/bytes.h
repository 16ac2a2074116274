// Moving one element of any width. A contiguous row counts as one wide element.
#pragma once

#include <bit>

#include "kernels/simd/simd.h"

namespace sw {

/// Moves exactly sizeof(T) bytes.
template <class T>
struct ExactMove {
  SW_INLINE static size_t width(size_t /*given*/) { return sizeof(T); }
  SW_INLINE static void move(char* dst, const char* src, size_t /*width*/) { write(dst, read<T>(src)); }
};

/// Moves between one and two times sizeof(T) bytes, as two pieces that may overlap.
template <class T>
struct PairMove {
  SW_INLINE static size_t width(size_t given) { return given; }
  SW_INLINE static void move(char* dst, const char* src, size_t width) {
    const size_t last = width - sizeof(T);
    write(dst, read<T>(src));
    write(dst + last, read<T>(src + last));
  }
};

/// Moves more than 32 bytes.
struct LongMove {
  /// From here on, the runtime's memmove repays the cost of calling it.
  static constexpr size_t kBulk = 512;

  SW_INLINE static size_t width(size_t given) { return given; }
  SW_INLINE static void move(char* dst, const char* src, size_t width) {
    if (width >= kBulk) {
      __builtin_memcpy(dst, src, width);
      return;
    }
    const size_t last = width - 32;
    for (size_t i = 0; i < last; i += 32) PairMove<Vec>::move(dst + i, src + i, 32);
    PairMove<Vec>::move(dst + last, src + last, 32);
  }
};

/// Calls `use(mover)` with the mover for a width of at least 1.
template <class Use>
SW_INLINE auto with_mover(size_t width, const Use& use) {
  switch (width) {
    case 1: return use(ExactMove<uint8_t>{});
    case 2: return use(ExactMove<uint16_t>{});
    case 3: return use(PairMove<uint16_t>{});
    case 4: return use(ExactMove<uint32_t>{});
    case 5:
    case 6:
    case 7: return use(PairMove<uint32_t>{});
    case 8: return use(ExactMove<uint64_t>{});
    case 16: return use(ExactMove<Vec>{});
    default:
      if (width < 16) return use(PairMove<uint64_t>{});
      return width <= 32 ? use(PairMove<Vec>{}) : use(LongMove{});
  }
}

/// The width to move in place of this one, where the bytes after an element are about to be overwritten. A pixel of
/// three bytes is then one load and one store.
inline size_t spilled_width(size_t width) { return width < 16 ? std::bit_ceil(width) : width; }

/// memcpy, without the runtime's cost for short lengths.
void copy_bytes(char* dst, const char* src, size_t count);

}  // namespace sw
