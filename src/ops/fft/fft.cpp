#include "ops/fft/fft.h"

#include <algorithm>
#include <cmath>

#include "engine/copy/copy.h"
#include "engine/fft/fft.h"

namespace sw::ops {
namespace {

using Kind = FftKind;

/// In the order of their names.
enum class Norm : uint8_t { Backward, Forward, Ortho };

constexpr int64_t kLastTwo[] = {-2, -1};

/// A transform over some dims of one input.
struct Request {
  Kind kind;
  Dims dims;
  /// The length of the signal along each of `dims`.
  Dims lengths;
  double scale = 1;
  const char* window = nullptr;

  bool is_inverse() const { return kind == Kind::Ifft || kind == Kind::Irfft; }
};

/// The dtype that the engine reads.
DType input_dtype(const Request& request, DType dtype) {
  if (is_half(dtype)) fail(Error::DType, "does not take {}; convert with .float()", dtype);
  if (request.kind == Kind::Rfft && is_complex(dtype)) fail(Error::DType, "takes a real input, not {}", dtype);
  const DType complex = to_complex(dtype);
  return is_complex(dtype) || request.kind == Kind::Irfft ? complex : to_real(complex);
}

/// As in PyTorch, the transformed dims are innermost, and the one that is halved comes last of all.
Tensor new_result(const Dims& sizes, DType dtype, const Tensor& input, DimSet dims, int half_dim) {
  Tensor result = new_tensor(sizes, dtype);
  if (sizes.size() < 2) return result;
  const Dims input_order = dim_order(input);
  Dims order;
  for (int level = 0; level < 3; ++level) {
    for (const int64_t d : input_order) {
      if ((d == half_dim ? 2 : static_cast<int>(contains(dims, d))) == level) order.push_back(d);
    }
  }
  result.strides = strides_in_order(sizes, order);
  return result;
}

/// Transforms `source` along one of the request's dims into the start of `target`, which then becomes the source.
/// So lines that would hold only padding are never transformed.
void advance(Tensor& source, const Tensor& target, const Request& request, int position, int64_t size, bool is_last) {
  const auto dim = static_cast<int>(request.dims[position]);
  Tensor part = target;
  part.sizes = source.sizes;
  part.sizes[dim] = size;
  fft::transform(part, source,
                 {dim, static_cast<size_t>(request.lengths[position]), request.is_inverse(),
                  is_last ? request.scale : 1, request.window});
  source = part;
}

Tensor run(const Request& request, const Tensor& input, const Out& out) {
  const DType dtype = input_dtype(request, input.dtype);
  const int last = request.dims.size() - 1;
  const bool gives_real = request.kind == Kind::Irfft;
  if (last < 0) {
    if (gives_real || request.kind == Kind::Rfft) fail(Error::Argument, "needs at least one dim to transform");
    return copy_of(input, to_complex(dtype));
  }
  Tensor source = input;
  Dims sizes = input.sizes;
  DimSet dims = 0;
  for (int i = 0; i <= last; ++i) {
    const auto d = static_cast<int>(request.dims[i]);
    const int64_t length = sizes[d] = request.lengths[i];
    if (length < 1 || length > fft::kMaxLength) {
      fail(Error::Shape, "the length along dim {} must be from 1 to {}, not {}", d, fft::kMaxLength, length);
    }
    source.sizes[d] = std::min(source.sizes[d], gives_real && i == last ? length / 2 + 1 : length);
    dims |= 1 << d;
  }
  // The spectrum of a real signal is symmetric, so only half of it along one dim is computed or read.
  const bool has_half = gives_real || !is_complex(dtype);
  const auto last_dim = static_cast<int>(request.dims[last]);
  const int64_t half = sizes[last_dim] / 2 + 1;
  if (request.kind == Kind::Rfft) sizes[last_dim] = half;
  const DType result_dtype = gives_real ? to_real(dtype) : to_complex(dtype);
  uint64_t working = 0;
  for (int i = 0; i <= last && !source.empty(); ++i)
    working = std::max(working, fft::least_working_bytes(dtype, request.lengths[i], has_half && i == last));
  if (source.dtype != dtype) working += without_broadcast(source).numel() * width_of(dtype);
  check_room(working + (out.is_given() ? 0 : check_shape(sizes) * width_of(result_dtype)));
  // Each dim allocates, so only a single one can write straight to `out`.
  Tensor result = out.is_given() && last == 0 ? out.strided(sizes, result_dtype)
                                              : new_result(sizes, result_dtype, input, dims, has_half ? last_dim : -1);
  if (source.empty()) {
    fill(result, 0);
    return result;
  }
  source = as_dtype(source, dtype);
  if (gives_real) {
    sizes[last_dim] = source.sizes[last_dim];
    if (last > 0) {
      const Tensor spectrum = new_result(sizes, dtype, input, dims, last_dim);
      for (int i = 0; i < last; ++i) advance(source, spectrum, request, i, request.lengths[i], false);
    }
    advance(source, result, request, last, request.lengths[last], true);
    return result;
  }
  for (int i = last; i >= 0; --i) {
    advance(source, result, request, i, has_half && i == last ? half : request.lengths[i], i == 0);
  }
  if (has_half && request.kind != Kind::Rfft) fft::fill_conjugate_symmetry(result, dims, last_dim);
  return result;
}

Tensor run_with_norm(Request& request, const Tensor& input, const Value& name, const Out& out) {
  const auto norm = static_cast<Norm>(name.to_choice("backward, forward, ortho", 0));
  double count = 1;
  for (const int64_t length : request.lengths) count *= static_cast<double>(length);
  if (norm == Norm::Ortho) request.scale = 1 / std::sqrt(count);
  if (norm == (request.is_inverse() ? Norm::Backward : Norm::Forward)) request.scale = 1 / count;
  return run(request, input, out);
}

/// The length of the signal that a dim of this size stands for.
int64_t default_length(int64_t size, bool is_half_spectrum) { return is_half_spectrum ? 2 * (size - 1) : size; }

Tensor transform_dim(Kind kind, const Tensor& input, OptionalInt n, OptionalInt dim, const Value& norm,
                     const Out& out) {
  const int d = existing_dim(input, dim.value_or(-1));
  Request request{kind, {d}, {n.value_or(default_length(input.sizes[d], kind == Kind::Irfft))}};
  return run_with_norm(request, input, norm, out);
}

Tensor transform_dims(Kind kind, const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm,
                      const Out& out) {
  if (s && dim && s->size() != dim->size()) fail(Error::Argument, "s {} and dim {} differ in length", *s, *dim);
  const int count = dim ? static_cast<int>(dim->size()) : s ? static_cast<int>(s->size()) : input.rank();
  Request request{kind};
  for (int i = 0; i < count; ++i) {
    const int d = existing_dim(input, dim ? (*dim)[i] : i - count);
    const bool is_default = !s || (*s)[i] == -1;
    request.dims.push_back(d);
    request.lengths.push_back(is_default ? default_length(input.sizes[d], kind == Kind::Irfft && i == count - 1)
                                         : (*s)[i]);
  }
  wrap_dims(request.dims, input.rank());
  return run_with_norm(request, input, norm, out);
}

}  // namespace

Tensor fft_fft(const Tensor& input, OptionalInt n, OptionalInt dim, const Value& norm, const Out& out) {
  return transform_dim(Kind::Fft, input, n, dim, norm, out);
}

Tensor fft_ifft(const Tensor& input, OptionalInt n, OptionalInt dim, const Value& norm, const Out& out) {
  return transform_dim(Kind::Ifft, input, n, dim, norm, out);
}

Tensor fft_rfft(const Tensor& input, OptionalInt n, OptionalInt dim, const Value& norm, const Out& out) {
  return transform_dim(Kind::Rfft, input, n, dim, norm, out);
}

Tensor fft_irfft(const Tensor& input, OptionalInt n, OptionalInt dim, const Value& norm, const Out& out) {
  return transform_dim(Kind::Irfft, input, n, dim, norm, out);
}

Tensor fft_fft2(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Fft, input, s, dim.value_or(kLastTwo), norm, out);
}

Tensor fft_ifft2(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Ifft, input, s, dim.value_or(kLastTwo), norm, out);
}

Tensor fft_rfft2(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Rfft, input, s, dim.value_or(kLastTwo), norm, out);
}

Tensor fft_irfft2(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Irfft, input, s, dim.value_or(kLastTwo), norm, out);
}

Tensor fft_fftn(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Fft, input, s, dim, norm, out);
}

Tensor fft_ifftn(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Ifft, input, s, dim, norm, out);
}

Tensor fft_rfftn(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Rfft, input, s, dim, norm, out);
}

Tensor fft_irfftn(const Tensor& input, OptionalInts s, OptionalInts dim, const Value& norm, const Out& out) {
  return transform_dims(Kind::Irfft, input, s, dim, norm, out);
}

Tensor transform_frames(FftKind kind, const Tensor& frames, int64_t length, double scale, const char* window) {
  return run({kind, {frames.rank() - 1}, {length}, scale, window}, frames, {});
}

}  // namespace sw::ops
