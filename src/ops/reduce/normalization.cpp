#include "ops/reduce/normalization.h"

#include <algorithm>
#include <cmath>

#include "core/overlap.h"
#include "engine/copy/copy.h"
#include "engine/reduce/layer_norm.h"
#include "engine/staging.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/pointwise/comparison.h"
#include "ops/pointwise/special.h"
#include "ops/reduce/statistics.h"
#include "ops/reduce/sum.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

constexpr double kDefaultEps = 1e-5;
constexpr double kDefaultMomentum = 0.1;

/// Checks the optional tensors at the op's parameters from `position` on. They share a dtype, which is the input's, or
/// float32 beside a half dtype.
void check_parameters(const Tensor& input, Operands parameters, int position, const Dims& sizes,
                      bool any_dtype = false) {
  check_floating(input.dtype);
  std::optional<DType> dtype;
  for (const Tensor* parameter : parameters) {
    const Parameter name{position++};
    if (parameter == nullptr) continue;
    if (parameter->sizes != sizes) fail(Error::Shape, "{} must have shape {}, not {}", name, sizes, parameter->sizes);
    if (!dtype) dtype = parameter->dtype == accumulate_dtype(input.dtype) ? parameter->dtype : input.dtype;
    if (parameter->dtype != dtype && !any_dtype)
      fail(Error::DType, "{} must be {}, not {}", name, *dtype, parameter->dtype);
  }
}

/// Lays out a new result with its channels last.
void put_channels_last(Tensor& result) {
  if (result.origin == Tensor::kFresh) result.strides = channels_last_strides(result.sizes);
}

using Moments = LayerNorm::Moments;

/// Runs the kernel on a contiguous copy, if need be. The result is contiguous.
Tensor in_rows(const Tensor& input, LayerNorm norm, const Tensor* weight, const Tensor* bias, const Out& out) {
  const DType work = norm.dtype = accumulate_dtype(input.dtype);
  if (weight != nullptr) norm.weight = as_contiguous(*weight, work).data();
  if (bias != nullptr) norm.bias = as_contiguous(*bias, work).data();
  const Tensor rows = as_contiguous(input, work);
  const bool is_copy = rows.storage != input.storage;
  const Tensor result = is_copy ? rows : out.contiguous(input.sizes, work);
  normalize_each_row(result, rows, norm);
  return as_dtype(result, input.dtype);
}

Tensor over_last_dims(Moments moments, const Tensor& input, const Dims& shape, const Tensor* weight, const Tensor* bias,
                      double eps, const Out& out) {
  if (shape.empty() || shape.size() > input.rank() ||
      shape != input.sizes.range(input.rank() - shape.size(), input.rank()))
    fail(Error::Shape, "normalizedShape {} must be the last sizes of shape {}", shape, input.sizes);
  check_parameters(input, {{weight, bias}}, 2, shape, moments == Moments::Squares);
  if (input.empty()) return new_tensor(input.sizes, input.dtype);
  const size_t length = product(shape);
  return in_rows(input, {.moments = moments, .eps = eps, .length = length, .period = length, .run = 1}, weight, bias,
                 out);
}

/// `rows` with the channels last, if `input` has them so.
Tensor in_format_of(const Tensor& input, const Tensor& rows, const Out& out) {
  if (!is_channels_last(input) || out.is_given()) return rows;
  Tensor result = new_tensor(rows.sizes, rows.dtype);
  put_channels_last(result);
  copy_elements(result, rows);
  return result;
}

/// For `[N, C, ...]`, with a row for each group of channels.
LayerNorm by_groups(const Tensor& input, size_t groups, Moments moments, double eps) {
  const size_t channels = input.sizes[1];
  const size_t plane = product(input.sizes.range(2, input.rank()));
  return {.moments = moments, .eps = eps, .length = channels / groups * plane, .period = channels, .run = plane};
}

/// A normalisation of each channel of `[N, C, ...]`, which may have running statistics.
struct ChannelNorm {
  bool is_over_batch;
  const Tensor* running[2];
  const Tensor* weight;
  const Tensor* bias;
  bool uses_input;
  double momentum;
  double eps;

  /// The last pass gives x * scale + shift, as in PyTorch.
  Tensor normalize(const Tensor& input, const Out& out) const {
    const DType work = accumulate_dtype(input.dtype);
    if (!is_over_batch && running[0] == nullptr && eps != 0)
      return in_rows(input, by_groups(input, input.sizes[1], Moments::Centred, eps), weight, bias, out);
    const auto parameter = [&](const Tensor* vector) __attribute__((noinline)) {
      Tensor view = as_dtype(*vector, work);
      while (view.rank() < input.rank() - 1) view.insert_dim(1, 1, 0);
      return view;
    };

    Tensor statistics[2];
    Tensor updates[2];
    if (uses_input) {
      Value dims[kMaxRank];
      size_t count = 0;
      for (int d = is_over_batch ? 0 : 2; d < input.rank(); ++d) {
        if (d != 1) dims[count++] = number_value(d);
      }
      const TensorList both =
          var_mean(as_dtype(input, work), {.kind = Value::Kind::List, .first_item = dims, .item_count = count}, false,
                   true, {})
              .tensors;
      std::ranges::reverse_copy(both, statistics);
    }
    for (int i = 0; i < 2 && running[i] != nullptr; ++i) {
      if (!uses_input) {
        statistics[i] = parameter(running[i]);
        continue;
      }
      check_writable(*running[i]);
      const auto length = static_cast<double>(input.numel()) / static_cast<double>(statistics[i].numel());
      const double share = momentum / statistics[i].sizes[0] * (i == 0 ? 1 : length / (length - 1));
      const Tensor kept = mul(parameter(running[i]), number_tensor(1 - momentum));
      updates[i] = flattened(add(kept, sum(statistics[i], IntList({0})), share));
    }

    Tensor scale = rsqrt(add(statistics[1], number_tensor(eps)));
    if (!is_over_batch && uses_input && eps == 0) scale = nan_to_num(scale, NAN, 0, {});
    if (weight != nullptr) scale = mul(scale, parameter(weight));
    const Tensor shift = addcmul(bias != nullptr ? parameter(bias) : number_tensor(0), statistics[0], scale, -1, {});
    const bool keeps_format = is_over_batch && is_channels_last(input);
    const LayerNorm planes = by_groups(input, input.sizes[1], Moments::None, 0);
    if (!uses_input && !keeps_format && planes.run >= kLongRow) return in_rows(input, planes, &scale, &shift, out);
    Tensor result = out.strided(input.sizes, input.dtype);
    if (keeps_format) put_channels_last(result);
    addcmul(shift, input, scale, {}, Out(&result, true, true));
    for (int i = 0; i < 2 && uses_input && running[i] != nullptr; ++i) copy_elements(*running[i], updates[i]);
    return result;
  }

  Tensor run(const Tensor& input, const Out& out) const {
    if (input.rank() != 1 || !input.empty()) check_min_rank(input, 2);
    if (input.rank() > 1 && uses_input &&
        product(input.sizes.range(2, input.rank())) * (is_over_batch ? input.sizes[0] : 1) == 1)
      fail(Error::Shape, "the statistics of a channel need more than one value, but the shape is {}", input.sizes);
    if (input.empty()) return new_tensor(input.sizes, input.dtype);
    if ((running[0] == nullptr) != (running[1] == nullptr) || (running[0] == nullptr && !uses_input))
      fail(Error::Argument, "give both runningMean and runningVar{}", uses_input ? ", or neither" : "");
    check_parameters(input, {{running[0], running[1], weight, bias}}, 1, {input.sizes[1]});
    return normalize(input, out);
  }
};

}  // namespace

Tensor layer_norm(const Tensor& input, IntList normalized_shape, const Tensor* weight, const Tensor* bias,
                  std::optional<double> eps, const Out& out) {
  return over_last_dims(Moments::Centred, input, normalized_shape, weight, bias, eps.value_or(kDefaultEps), out);
}

Tensor rms_norm(const Tensor& input, IntList normalized_shape, const Tensor* weight, std::optional<double> eps,
                const Out& out) {
  const double epsilon = input.dtype == DType::Float64 ? DBL_EPSILON : FLT_EPSILON;
  return in_format_of(
      input, over_last_dims(Moments::Squares, input, normalized_shape, weight, nullptr, eps.value_or(epsilon), out),
      out);
}

Tensor group_norm(const Tensor& input, int64_t num_groups, const Tensor* weight, const Tensor* bias,
                  std::optional<double> eps, const Out& out) {
  check_min_rank(input, 2);
  if (num_groups <= 0 || input.sizes[1] % num_groups != 0 || product(input.sizes.range(1, input.rank())) == 0 ||
      input.numel() == num_groups) {
    fail(Error::Shape, "cannot split the channels of shape {} into {} groups with several values", input.sizes,
         num_groups);
  }
  check_parameters(input, {{weight, bias}}, 2, {input.sizes[1]});
  if (input.empty()) return new_tensor(input.sizes, input.dtype);
  const LayerNorm norm = by_groups(input, num_groups, Moments::Centred, eps.value_or(kDefaultEps));
  return in_format_of(input, in_rows(input, norm, weight, bias, out), out);
}

Tensor batch_norm(const Tensor& input, const Tensor* running_mean, const Tensor* running_var, const Tensor* weight,
                  const Tensor* bias, Flag training, std::optional<double> momentum, std::optional<double> eps,
                  const Out& out) {
  const ChannelNorm norm{true,
                         {running_mean, running_var},
                         weight,
                         bias,
                         training == true,
                         momentum.value_or(kDefaultMomentum),
                         eps.value_or(kDefaultEps)};
  if (norm.eps < 0 || (norm.eps == 0 && norm.uses_input))
    fail(Error::Argument, "eps must be positive, not {}", norm.eps);
  return norm.run(input, out);
}

Tensor instance_norm(const Tensor& input, const Tensor* running_mean, const Tensor* running_var, const Tensor* weight,
                     const Tensor* bias, Flag use_input_stats, std::optional<double> momentum,
                     std::optional<double> eps, const Out& out) {
  const ChannelNorm norm{false,
                         {running_mean, running_var},
                         weight,
                         bias,
                         use_input_stats != false,
                         momentum.value_or(kDefaultMomentum),
                         eps.value_or(kDefaultEps)};
  return norm.run(input, out);
}

}  // namespace sw::ops
