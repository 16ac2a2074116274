// Random bits that are a function of their position, so that any thread can make any of them, and their conversion
// to distributions. Conversions work in place and round `count` up to a multiple of 8.
#pragma once

#include "kernels/simd.h"

namespace sw {

/// Names one endless sequence of words.
struct RandomStream {
  uint64_t seed;
  uint64_t number;
};

constexpr size_t kWordsPerBlock = 16;

/// Writes blocks of a stream, from block `first` on. The generator is Threefry-4x32 with 12 rounds.
void random_blocks(char* words, const RandomStream& stream, size_t first, size_t blocks);

/// One word becomes a float32 multiple of 2^-precision, from 0 up to 1.
void to_uniform_float32(char* words, size_t count, int precision);
/// Two words become a float64 strictly between 0 and 1.
void to_uniform_float64(char* words, size_t count);

/// One word, or two, become a standard normal float32, or float64.
void to_normal_float32(char* words, size_t count);
void to_normal_float64(char* words, size_t count);

/// Enough words to make the integers below `range` equally likely, within one part in 2^16 or better.
constexpr size_t words_for_range(uint64_t range) { return range >> 16 == 0 ? 1 : (range >> 32 == 0 ? 2 : 4); }

/// That many words become an int64 from `low` up to `low + range`.
void to_integers(char* words, size_t count, int64_t low, uint64_t range);

/// Extends a random permutation of the integers below `first` by `count` more, from two words each.
void extend_permutation(uint32_t* permutation, size_t first, size_t count, const char* words);

/// Writes the running sums of `weights`, and returns the last: NaN if a weight is negative. `sums` may be `weights`.
double accumulate_weights(double* sums, const double* weights, size_t count);

/// Turns uniform numbers into the speeds of a race in which each runner's chance to come next follows its weight.
void to_race_speeds(double* uniforms, const double* weights, size_t count, double total);

}  // namespace sw
