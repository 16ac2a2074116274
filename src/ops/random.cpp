#include "ops/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/copy.h"
#include "engine/order.h"
#include "engine/parallel.h"
#include "engine/search.h"
#include "kernels/convert.h"
#include "kernels/random.h"
#include "ops/reduction_rules.h"

namespace sw::ops {
namespace {

constexpr size_t kChunk = 512;
constexpr Work kWordWork = 48;

RandomStream stream;
bool is_seeded = false;

/// Calls `use(words, first, count)` with the present stream's words for each chunk of `count` elements.
void for_each_chunk(size_t count, size_t words_each, Work work, FunctionRef<void(char*, size_t, size_t)> use) {
  if (!is_seeded) stream.seed = host_entropy();
  is_seeded = true;
  parallel_for(count == 0 ? 0 : (count - 1) / kChunk + 1, work, [&](size_t begin, size_t end) {
    alignas(16) char words[16 * kChunk + kReadSlack];
    for (size_t chunk = begin; chunk < end; ++chunk) {
      const size_t size = std::min(kChunk, count - chunk * kChunk);
      random_blocks(words, stream, chunk * words_each * (kChunk / kWordsPerBlock),
                    (size * words_each - 1) / kWordsPerBlock + 1);
      use(words, chunk * kChunk, size);
    }
  });
}

/// Fills a contiguous tensor with what `shape` makes of the words, which is of dtype `drawn`.
void draw(const Tensor& result, DType drawn, size_t words_each, FunctionRef<void(char*, size_t)> shape) {
  const auto count = static_cast<size_t>(result.numel());
  for_each_chunk(count, words_each, kWordWork * words_each * count, [&](char* words, size_t first, size_t size) {
    shape(words, size);
    convert(result.data() + first * result.width(), result.dtype, words, drawn, size);
  });
}

/// Ends a call that can no longer fail, so that a refused one leaves the generator as it was.
Tensor finish(const Tensor& result) {
  ++stream.number;
  return result;
}

int precision_of(DType dtype) {
  switch (dtype) {
    case DType::Float16: return 11;
    case DType::BFloat16: return 8;
    case DType::Float32: return 24;
    default: return 53;
  }
}

void draw_floats(const Tensor& result, bool is_normal) {
  const bool is_double = result.dtype == DType::Float64;
  draw(result, is_double ? DType::Float64 : DType::Float32, is_double ? 2 : 1, [&](char* words, size_t count) {
    if (is_normal) return is_double ? to_normal_float64(words, count) : to_normal_float32(words, count);
    is_double ? to_uniform_float64(words, count) : to_uniform_float32(words, count, precision_of(result.dtype));
  });
}

Tensor random_floats(IntList sizes, OptionalDType dtype, const Out& out, bool is_normal) {
  const DType type = dtype.value_or(out.dtype_or(DType::Float32));
  check_floating(type);
  const Tensor result = out.contiguous(sizes, type);
  draw_floats(result, is_normal);
  return finish(result);
}

/// Refuses a dtype that cannot hold the integers from `lowest` to `highest`.
void check_holds(DType dtype, int64_t lowest, int64_t highest) {
  check_fits(lowest, dtype);
  check_fits(highest, dtype);
  const bool is_unsigned = !is_floating(dtype) && !is_signed_integer(dtype);
  if ((is_unsigned && lowest < 0) || (dtype == DType::Bool && highest > 1)) {
    fail(Error::Argument, "{} does not fit in {}", lowest < 0 ? lowest : highest, dtype);
  }
}

/// The nearest integer above or below `value` that a float of this precision holds.
int64_t representable(int64_t value, int precision, bool rounds_up) {
  const int dropped = std::bit_width(static_cast<uint64_t>(value < 0 ? -value : value) >> precision);
  const int64_t mask = (int64_t{1} << dropped) - 1;
  return rounds_up && value <= INT64_MAX - mask ? (value + mask) & ~mask : value & ~mask;
}

/// Calls `use` for each row of a matrix with `length` columns.
void for_each_row(size_t rows, size_t length, FunctionRef<void(size_t)> use) {
  parallel_for(rows, Work{32} * rows * length, [&](size_t begin, size_t end) {
    for (; begin < end; ++begin) use(begin);
  });
}

}  // namespace

bool manual_seed(const Value& seed) {
  // A bigint may use all 64 bits.
  stream = {static_cast<uint64_t>(seed.is_number() && seed.number.is_bigint ? seed.number.integer : seed.to_int()), 0};
  return is_seeded = true;
}

Tensor rand(IntList sizes, OptionalDType dtype, const Out& out) { return random_floats(sizes, dtype, out, false); }

Tensor randn(IntList sizes, OptionalDType dtype, const Out& out) { return random_floats(sizes, dtype, out, true); }

Tensor randint(const Value& low, const Value& high, const Value& sizes, OptionalDType dtype, const Out& out) {
  const bool has_low = !low.is_none() && !high.is_none() && !sizes.is_none();
  const bool is_shifted = sizes.is_none() && high.is_list();
  int64_t lowest = has_low ? low.to_int() : 0;
  const int64_t end = (is_shifted || high.is_none() ? low : high).to_int();
  const IntList shape = (is_shifted ? high : sizes).to_ints();
  if (lowest >= end) fail(Error::Argument, "low must be less than high, but they are {} and {}", lowest, end);
  const DType type = dtype.value_or(out.dtype_or(DType::Int64));
  int64_t highest = end - 1;
  check_holds(type, lowest, highest);
  if (is_floating(type)) {
    // Otherwise rounding could carry a value out of the range.
    const int64_t first = representable(lowest, precision_of(type), true);
    highest = representable(highest, precision_of(type), false);
    if (first < lowest || first > highest)
      fail(Error::Argument, "{} has no integer from {} up to {}", type, lowest, end);
    lowest = first;
  }
  const uint64_t range = highest - lowest + 1;
  const Tensor result = out.contiguous(shape, type);
  draw(result, DType::Int64, words_for_range(range),
       [&](char* words, size_t count) { to_integers(words, count, lowest, range); });
  return finish(result);
}

Tensor randperm(int64_t n, OptionalDType dtype, const Out& out) {
  const DType type = dtype.value_or(out.dtype_or(DType::Int64));
  if (type == DType::Bool) fail(Error::DType, "cannot count in bool");
  const Tensor result = out.contiguous({n}, type);
  if (n > 0) check_holds(type, 0, n - 1);
  if (is_floating(type) && type != DType::BFloat16 && n - 1 > int64_t{1} << precision_of(type)) {
    fail(Error::Argument, "{} does not hold every integer below {}", type, n);
  }
  const Tensor permutation = temporary_tensor({n}, DType::Int32);
  for_each_chunk(n, 2, 0, [&](const char* words, size_t first, size_t count) {
    extend_permutation(permutation.data<uint32_t>(), first, count, words);
  });
  copy_elements(result, permutation);
  return finish(result);
}

Tensor multinomial(const Tensor& input, int64_t samples, std::optional<bool> replacement, const Out& out) {
  check_floating(input.dtype);
  if (input.rank() != 1 && input.rank() != 2)
    fail(Error::Shape, "input must have 1 or 2 dims, but has shape {}", input.sizes);
  if (samples < 1) fail(Error::Argument, "numSamples must be positive, not {}", samples);
  const bool is_race = samples > 1 && !replacement.value_or(false);
  if (input.sizes.back() < (is_race ? samples : 1)) {
    fail(Error::Argument, "cannot draw {} samples from {} categories{}", samples, input.sizes.back(),
         is_race ? " without replacement" : "");
  }
  Dims sizes = input.sizes;
  sizes.back() = samples;
  const Tensor result = out.contiguous(sizes, DType::Int64);
  const Tensor weights = copy_of(input, DType::Float64);
  const Tensor draws = temporary_tensor(is_race ? input.sizes : sizes, DType::Float64);
  const auto length = static_cast<size_t>(input.sizes.back());
  const auto totals = temporary<double>(input.rank() == 2 ? input.sizes[0] : 1);
  double* const sums = (is_race ? draws : weights).data<double>();
  for_each_row(totals.size(), length, [&](size_t row) {
    totals[row] = accumulate_weights(sums + row * length, weights.data<double>() + row * length, length);
  });
  for (size_t row = 0; row < totals.size(); ++row) {
    if (totals[row] > 0 && std::isfinite(totals[row])) continue;
    fail(Error::Argument, "the weights of row {} {}", row,
         totals[row] == 0 ? "are all 0" : "must not be negative or NaN, and must have a finite sum");
  }

  draw_floats(draws, false);
  const auto per_row = static_cast<size_t>(draws.sizes.back());
  for_each_row(totals.size(), per_row, [&](size_t row) {
    double* const uniforms = draws.data<double>() + row * per_row;
    const double total = totals[row];
    if (is_race) return to_race_speeds(uniforms, weights.data<double>() + row * length, length, total);
    const auto below_total = std::bit_cast<double>(std::bit_cast<int64_t>(total) - 1);
    for (size_t i = 0; i < per_row; ++i) uniforms[i] = std::min(uniforms[i] * total, below_total);
  });
  if (is_race) {
    order_lines(nullptr, &result, draws, input.rank() - 1, {{0, static_cast<size_t>(samples)}, true});
  } else {
    search_rows(result, weights, draws, Sought::Right);
  }
  return finish(result);
}

}  // namespace sw::ops
