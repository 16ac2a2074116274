// Reading elements through one tensor of indices.
#pragma once

#include "engine/index/selection.h"
#include "ops/common/out.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index, const Out& out);
Tensor gather(const Tensor& input, int64_t dim, const Tensor& index, const Out& out);
Tensor take(const Tensor& input, const Tensor& index, const Out& out);
Tensor take_along_dim(const Tensor& input, const Tensor& indices, OptionalInt dim, const Out& out);

/// The slices along `dim` that `index`, of any shape, names.
Tensor gather_slices(const Tensor& input, int dim, const Tensor& index, const Out& out);

/// Refuses indices that are not int64 or, where that is allowed, int32.
void check_index_dtype(const Tensor& index, bool allows_int32);
void check_index_vector(const Tensor& index, bool allows_int32);

/// Refuses an `index` with another number of dims than `tensor`, or larger than it outside `free_dim`.
void check_index_fits(const Tensor& index, const Tensor& tensor, const char* name, int free_dim);

/// The shape of `input` with the shape of `index` in the place of `dim`. A 0-d `input` counts as a vector.
Dims shape_of_slices(const Tensor& input, int dim, IntList index_sizes);

/// The slices along `dim` that `index` names, in the shape above.
Selection select_slices(const Tensor& input, int dim, const Tensor& index, bool wraps, Checking checking);

/// For each entry of `index`, the element that has its coordinates, but the entry's value along `dim`.
/// Negative values are out of bounds, unless values count modulo the size with `cycles`.
Selection select_elements(const Tensor& input, int dim, const Tensor& index, Checking checking, bool cycles = false);

/// The elements at row-major positions in `input`.
Selection select_positions(const Tensor& input, const Tensor& index, bool wraps, Checking checking);

}  // namespace sw::ops
