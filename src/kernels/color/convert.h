// Conversions of adjacent pixels, in uint8 or float32.
#pragma once

#include "kernels/copy/strided_copy.h"

namespace sw {

/// A kernel may round its count up to a multiple of this, and write 4 bytes more.
constexpr size_t kPixelGroup = 16;

struct Conversion {
  void (*kernel)(char* dst, const char* src, size_t count, const Conversion& conversion);
  size_t from_channels;
  size_t to_channels;
  /// The bytes in an element.
  size_t width;
  /// Whether blue comes first, on one side only.
  bool is_bgr;
  /// For `mix`: each result's weights of three channels, and then its offset.
  float matrix[3][4];
  /// For `mix` of floats, what the results are divided by. For HSV, the hue of a whole turn.
  float unit;
  /// For `threshold`: an element that is above the limit, or with `is_inverted` one that is not, becomes the first of
  /// `values`, and any other the second. Where one of `keeps` is set, the element stays instead.
  struct {
    float limit;
    bool is_inverted;
    float values[2];
    bool keeps[2];
  } rule;
};

/// Copies channels. Grey is repeated, and a new alpha is opaque.
void reorder(char* dst, const char* src, size_t count, const Conversion& conversion);

/// Gives one or three weighted sums. For uint8, weights are rounded to 16 bits of fraction for one, and to 14 for
/// three.
void mix(char* dst, const char* src, size_t count, const Conversion& conversion);

void to_hsv(char* dst, const char* src, size_t count, const Conversion& conversion);
void from_hsv(char* dst, const char* src, size_t count, const Conversion& conversion);

/// For one channel. In uint8, the limit is whole and below 255.
void threshold(char* dst, const char* src, size_t count, const Conversion& conversion);

}  // namespace sw
