#include "ops/window/composed.h"

#include <cmath>

#include "engine/copy/copy.h"
#include "engine/window/tuning.h"
#include "kernels/window/vectors.h"
#include "ops/common/pointwise.h"
#include "ops/numpy/arrays.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"
#include "ops/window/arguments.h"
#include "ops/window/convolution.h"
#include "ops/window/pooling.h"

namespace sw::ops {

Tensor norm_pooling(int dims, const Tensor& input, double p, const Value& kernel_size, const Value& stride,
                    bool ceil_mode, const Out& out) {
  if (p == 0) fail(Error::Argument, "normType must not be 0");
  if (std::isinf(p)) {
    const auto signed_as_p = [&](const Tensor& x) { return p > 0 ? x : neg(x); };
    return signed_as_p(
        max_pooling(dims, signed_as_p(abs(input)), kernel_size, stride, {}, {}, ceil_mode, false, {}).tensors[0]);
  }
  const Tensor powers = p == 1 ? input : pow(input, number_tensor(p == 2 ? Scalar(2) : Scalar(p)));
  // As in PyTorch, a window that hangs over the end counts as whole.
  const Tensor means = average_pooling(dims, powers, kernel_size, stride, {}, ceil_mode, true, {}, {});
  int64_t area = 1;
  for (const int64_t side : read_axes(kernel_size, dims, 1, 1)) area *= side;
  return pow(mul(means, number_tensor(area), Out(&means, true, true)), number_tensor(1 / p), out);
}

Tensor local_response_norm(const Tensor& input, int64_t size, std::optional<double> alpha, std::optional<double> beta,
                           std::optional<double> k, const Out& out) {
  check_min_rank(input, 3);
  if (size < 1) fail(Error::Argument, "size must be positive, not {}", size);
  if (input.empty()) return out.strided(input.sizes, input.dtype);
  const int64_t channels = input.sizes[1];
  const Tensor squares = reshape(square(input), {{input.sizes[0], channels, -1}});
  // A longer window would only add zeros.
  const int64_t taps = std::min(size, 2 * channels);
  const auto pair = [](const Value* items) {
    return Value{.kind = Value::Kind::List, .first_item = items, .item_count = 2};
  };
  const Value kernel[] = {number_value(taps), number_value(1)};
  const Value padding[] = {number_value(taps / 2), number_value(0)};
  const Tensor means = average_pooling(2, squares, pair(kernel), number_value(1), pair(padding), false, true, size, {});
  const Tensor bases =
      add(number_tensor(k.value_or(1)),
          as_dtype(narrow(means, 1, 0, channels), common_dtype(rule::kToFloat, {{&input}})), alpha.value_or(1e-4));
  pow(bases, number_tensor(beta.value_or(0.75)), Out(&bases, true, true));
  return div(input, reshape(bases, input.sizes), out);
}

Tensor numpy_convolve(const Value& a, const Value& v, const Value& mode) {
  enum : uint8_t { kFull, kSame, kValid };
  const int chosen = mode.to_choice("full, same, valid", kFull);
  Tensor signal = as_vector(a, true);
  Tensor taps = as_vector(v, true);
  if (taps.sizes[0] > signal.sizes[0]) std::swap(signal, taps);
  const int64_t length = signal.sizes[0];
  const int64_t count = taps.sizes[0];
  const int64_t padding = chosen == kFull ? count - 1 : (chosen == kSame ? count / 2 : 0);
  const int64_t size = chosen == kSame ? length : length + 2 * padding - count + 1;
  const DType dtype = promote_as_numpy(signal.dtype, taps.dtype);
  const DType work = accumulate_dtype(dtype);

  // Padding is no part of the signal, but would turn a tap that is not finite into NaN.
  const bool is_small = static_cast<double>(count) * length <= tuning::window::kUnplannedProducts;
  if (is_floating(work) && (is_small || (padding != 0 && !all_nonzero(isfinite(taps))))) {
    const Tensor result = new_tensor({size}, work);
    VectorCorrelation{result.data(),
                      static_cast<size_t>(size),
                      as_contiguous(signal, work).data(),
                      static_cast<size_t>(length),
                      as_contiguous(taps, work).data(),
                      static_cast<size_t>(count),
                      static_cast<size_t>(padding)}
        .run(work);
    return as_dtype(result, dtype);
  }
  const Tensor filter = with_min_rank(slice(as_dtype(taps, work), 0, {}, {}, -1), 3);
  const Tensor sums = conv<1>(with_min_rank(as_dtype(signal, work), 2), filter, nullptr, {}, number_value(padding));
  return as_dtype(narrow(flattened(sums), 0, 0, size), dtype);
}

}  // namespace sw::ops
