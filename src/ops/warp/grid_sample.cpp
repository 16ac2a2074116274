#include "ops/warp/grid_sample.h"

#include <algorithm>

#include "engine/copy/copy.h"
#include "engine/warp/warp.h"
#include "ops/common/reduction.h"
#include "ops/creation/linspace.h"
#include "ops/matmul/matmul.h"
#include "ops/pointwise/arithmetic.h"
#include "ops/view/dim_views.h"
#include "ops/view/reshape.h"

namespace sw::ops {
namespace {

/// The centres of `size` pixels as a column, rounded as PyTorch's are.
Tensor pixel_centres(int64_t size, DType dtype, bool aligns_corners) {
  const int end = size > 1 ? 1 : 0;
  const Tensor centres = unsqueeze(linspace({number_tensor(-end)}, {number_tensor(end)}, size, dtype, {}), 1);
  return aligns_corners ? centres : div(mul(centres, number_tensor(size - 1)), number_tensor(size));
}

}  // namespace

void check_sampled(const Tensor& input) {
  for (const int64_t size : input.sizes.range(2, input.rank())) {
    if (size == 0 || size > INT32_MAX)
      fail(Error::Shape, "cannot sample shape {}: a side must be from 1 to 2^31 - 1", input.sizes);
  }
}

Tensor grid_sample(const Tensor& input, const Tensor& grid, const Value& mode, const Value& padding_mode,
                   std::optional<bool> align_corners, const Out& out) {
  const int taps = 1 << mode.to_choice("nearest, bilinear, bicubic", 1);
  const auto padding = static_cast<GridPadding>(padding_mode.to_choice("zeros, border, reflection", 0));
  const int dims = input.rank() - 2;
  if (dims < 2 || dims > kMostGridDims || grid.rank() != input.rank() || grid.sizes[0] != input.sizes[0] ||
      grid.sizes.back() != dims) {
    fail(Error::Shape,
         "input and grid must be [N, C, H, W] and [N, h, w, 2], or [N, C, D, H, W] and [N, d, h, w, 3], not {} and {}",
         input.sizes, grid.sizes);
  }
  if (taps == 4 && dims != 2) fail(Error::Argument, "mode 'bicubic' needs 4 dims, not shape {}", input.sizes);
  check_sampled(input);
  Dims sizes = input.sizes;
  for (int d = 0; d < dims; ++d) sizes[d + 2] = grid.sizes[d + 1];
  if (check_shape(sizes) == 0) return new_tensor(sizes, input.dtype);
  check_floating(input.dtype);
  if (grid.dtype != input.dtype) fail(Error::DType, "grid must be {} as the input is, not {}", input.dtype, grid.dtype);

  const DType work = accumulate_dtype(input.dtype);
  const Tensor result = (work == input.dtype ? out : Out()).contiguous(sizes, work);
  const Tensor image = as_dtype(input, work);
  GridSampler sampler{work,         taps, padding, align_corners == true, dims, {}, static_cast<size_t>(sizes[1]),
                      image.step(1)};
  for (int d = 0; d < dims; ++d)
    sampler.axes[d] = {static_cast<int>(image.sizes[dims + 1 - d]), image.step(dims + 1 - d)};
  warp_by_grid(result, image, sampler, flatten(grid, 1, dims));
  return as_dtype(result, input.dtype);
}

// A row of the grid is x θ0 + y θ1 + z θ2 + θ3, where only x varies. So the grid is the product of a matrix with
// (1, y, z, 1) for each row, and one that holds the four terms for a whole row.
Tensor affine_grid(const Tensor& theta, IntList size, std::optional<bool> align_corners) {
  check_floating(theta.dtype);
  const int dims = static_cast<int>(size.size()) - 2;
  if (dims < 2 || dims > kMostGridDims || theta.sizes != Dims{size[0], dims, dims + 1}) {
    fail(Error::Shape,
         "theta and size must be [N, 2, 3] and [N, C, H, W], or [N, 3, 4] and [N, C, D, H, W], not {} and {}",
         theta.sizes, size);
  }
  Dims sizes = size.subspan(2);
  // PyTorch skips this check where it warns about aligning the corners of one pixel.
  if (std::ranges::min(size) <= 0 && !(align_corners == true && std::ranges::min(sizes) == 1))
    fail(Error::Shape, "size must be positive, not {}", size);
  const DType work = accumulate_dtype(theta.dtype);
  Dims row_sizes = sizes;
  row_sizes.back() = dims + 1;
  const Tensor rows = temporary_tensor(row_sizes, work);
  const Tensor terms = temporary_tensor({size[0], dims + 1, size.back(), dims}, work);
  fill(rows, 1);
  assign(terms, unsqueeze(matrix_transpose(theta), 2));
  for (int d = 0; d < dims; ++d) {
    const Tensor centres = pixel_centres(sizes[dims - 1 - d], theta.dtype, align_corners == true);
    const Tensor target = d == 0 ? select(terms, 1, 0) : transpose(narrow(rows, -1, d, 1), dims - 1 - d, -2);
    mul(target, centres, Out(&target, true, true));
  }
  sizes.insert(0, size[0]);
  sizes.push_back(dims);
  return as_dtype(reshape(matmul(flatten(rows, 0, -2), flatten(terms, 2, 3)), sizes), theta.dtype);
}

}  // namespace sw::ops
