#include "ops/audio/arguments.h"

#include "engine/copy/copy.h"

namespace sw::ops {

void check_float_samples(const Tensor& waveform) {
  const DType dtype = waveform.dtype;
  if (is_integer(dtype)) {
    const int bits = 8 * static_cast<int>(std::min<size_t>(waveform.width(), 4));
    const int64_t half_range = int64_t{1} << (bits - 1);
    const char* const format = is_signed_integer(dtype)
                                   ? "takes floating-point samples, not {}; scale them with .float().div({})"
                                   : "takes floating-point samples, not {}; scale them with .float().div({}).sub(1)";
    fail(Error::DType, format, dtype, half_range);
  }
  check_floating(dtype);
}

Tensor samples_of(const Tensor& waveform) {
  check_float_samples(waveform);
  check_min_rank(waveform, 1);
  check_visitable(waveform.sizes);
  return as_dtype(waveform, accumulate_dtype(waveform.dtype));
}

int64_t check_between(const char* name, int64_t value, int64_t least, int64_t most) {
  if (value < least) fail(Error::Argument, "{} must be at least {}, not {}", name, least, value);
  if (value > most) fail(Error::Argument, "{} must be at most {}, not {}", name, most, value);
  return value;
}

int64_t check_rate(const char* name, int64_t rate) {
  if (rate < 1 || rate > kMaxSize) fail(Error::Argument, "{} must be a positive whole number, not {}", name, rate);
  return rate;
}

audio::Padding padding_of(const Value& mode, audio::Padding fallback, int64_t amount, int64_t length) {
  using enum audio::Padding;
  const auto padding =
      static_cast<audio::Padding>(mode.to_choice("constant, reflect, replicate, circular", static_cast<int>(fallback)));
  const int64_t least =
      padding == Reflect ? amount + 1 : (padding == Circular ? amount : (padding == Replicate ? 1 : 0));
  if (length < least) {
    fail(Error::Shape, "padding each end by {} needs a length of at least {}, not {}; pad with 'constant' instead",
         amount, least, length);
  }
  return padding;
}

Dims with_length(Dims sizes, int64_t length) {
  sizes.back() = length;
  return sizes;
}

}  // namespace sw::ops
