// Minima, maxima and sums of lines.
#pragma once

#include "kernels/filter/lines.h"

namespace sw {

enum class Fold : uint8_t { MinBytes, MaxBytes, MinFloats, MaxFloats, SumFloats, SumShorts };

/// `dst` may be the first tap.
using FoldKernel = void (*)(char* dst, LineTaps taps, size_t bytes);
FoldKernel fold_kernel(Fold fold);

void copy_line(char* dst, const char* src, size_t bytes);
void scale_floats(char* line, float factor, size_t bytes);

/// `a - b` of bytes, as int16.
void subtract_bytes(char* dst, const char* a, const char* b, size_t count);

/// Up to this many bytes, or differences of them, have a sum that fits int16.
constexpr size_t kMostBytesInShort = 128;

/// Adds the sum of int16 taps to `totals`, and writes those over `area`, rounded, as bytes. Totals are int16 up to an
/// area of kMostBytesInShort, and else int32. The area is at least 2. A quotient within 0.01 of a half may round either
/// way.
void add_and_average(char* dst, char* totals, LineTaps taps, size_t area, size_t count);

}  // namespace sw
