// Writing elements through one tensor of indices.
#pragma once

#include "ops/common/out.h"
#include "ops/view/views.h"

namespace sw::ops {

Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Operand& src, const Value& reduce,
               const Out& out);
Tensor scatter_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Out& out);
Tensor scatter_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& src, const Value& reduce,
                      std::optional<bool> include_self, const Out& out);

Tensor index_add(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source,
                 std::optional<Scalar> alpha, const Out& out);
Tensor index_reduce(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, const Value& reduce,
                    std::optional<bool> include_self, const Out& out);
Tensor put(const Tensor& input, const Tensor& index, const Tensor& source, std::optional<bool> accumulate,
           const Out& out);
Tensor index_copy(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source, const Out& out);
Tensor index_fill(const Tensor& input, int64_t dim, const Tensor& index, const Operand& value, const Out& out);

Tensor one_hot(const Tensor& input, OptionalInt num_classes, const Out& out);

}  // namespace sw::ops
