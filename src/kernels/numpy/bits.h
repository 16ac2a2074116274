// Dense kernels on bits. The `params` of each is one bool.
#pragma once

#include <cstddef>

namespace sw {

/// Between a byte and the 8 bytes of an int64, each of which is 0 or not. The bool says that the highest bit comes
/// first.
void pack_bits(char* out, const char* const* in, size_t count, const void* params);
void unpack_bits(char* out, const char* const* in, size_t count, const void* params);

/// From 8-bit or 64-bit integers to uint8. The bool says that they are signed.
void count_bits_of_bytes(char* out, const char* const* in, size_t count, const void* params);
void count_bits_of_words(char* out, const char* const* in, size_t count, const void* params);

}  // namespace sw
