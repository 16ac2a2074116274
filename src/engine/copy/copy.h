#pragma once

#include "core/layout.h"
#include "core/scalar.h"
#include "core/tensor.h"
#include "runtime/empty_tensor.h"

namespace sw {

/// Copies `src`, broadcast and converted, into `dst`. The caller knows that the shapes fit and the two do not overlap.
/// It does not allocate, if `dst` has memory for each of its elements, and fails only as check_conversion does.
void copy_elements(const Tensor& dst, const Tensor& src);

/// `dst.copy_(src)`: checks the shapes, and reads an overlapping source as it was before.
void assign(const Tensor& dst, const Tensor& src);

/// Sets every element, also of a broadcast view. Refuses a number that does not fit.
void fill(const Tensor& dst, const Scalar& value);

Tensor copy_of(const Tensor& src, DType dtype, MemoryFormat format = MemoryFormat::Contiguous);

/// `src` itself if it is already contiguous and of this dtype, and else a copy that is.
Tensor as_contiguous(const Tensor& src, DType dtype);

/// `src` itself, or a contiguous copy if it is faster to make that and then read `reads` elements along its rows.
Tensor packed_for(const Tensor& src, int64_t reads);

/// `src` itself if it has this dtype, and else a converted copy. Broadcast dims stay broadcast.
Tensor as_dtype(const Tensor& src, DType dtype);

/// `src` itself, or a copy of it if writing to `dst` could change it. Broadcast dims stay broadcast.
Tensor apart_from(const Tensor& src, const Tensor& dst);

/// A 0-d temporary of this dtype. Refuses a number that does not fit.
Tensor scalar_tensor(const Scalar& value, DType dtype);

/// The first element of a tensor that is not empty.
Scalar first_element(const Tensor& tensor);

}  // namespace sw
