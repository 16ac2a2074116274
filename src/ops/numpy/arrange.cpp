#include "ops/numpy/arrange.h"

#include "engine/copy/copy.h"
#include "ops/join/repeat.h"
#include "ops/numpy/arrays.h"
#include "ops/view/dim_views.h"
#include "ops/view/split.h"

namespace sw::ops {

Tensor numpy_repeat(const Tensor& a, const Value& repeats, OptionalInt axis) {
  const Tensor counts = as_array(repeats);
  if (!is_integer(counts.dtype)) repeats.fail_expected("integers");
  return repeat_interleave(with_min_rank(a, 1), {.kind = Value::Kind::Tensor, .position = 1, .tensor = &counts}, axis,
                           {}, {});
}

Results numpy_split(const Tensor& ary, const Value& indices_or_sections, OptionalInt axis) {
  return split_evenly(ary, indices_or_sections, existing_dim(ary, axis.value_or(0)));
}

Results numpy_meshgrid(TensorList xi, const Value& indexing, Flag sparse, Flag copy) {
  const bool swaps = indexing.to_choice("xy, ij", 0) == 0 && xi.size() > 1;
  const auto axis_of = [&](size_t i) { return static_cast<int>(swaps && i < 2 ? 1 - i : i); };
  Dims sizes(static_cast<int>(xi.size()), 1);
  for (size_t i = 0; i < xi.size(); ++i) sizes[axis_of(i)] = xi[i].numel();
  const auto grids = new_tensor_list(xi.size());
  for (size_t i = 0; i < xi.size(); ++i) {
    Tensor& grid = grids[i] = flattened(xi[i]);
    for (int d = 0; d < sizes.size(); ++d) {
      if (d != axis_of(i)) unsqueeze_in_place(grid, d);
    }
    if (sparse != true) grid = expand(grid, sizes);
    if (copy != false) grid = copy_of(grid, grid.dtype);
  }
  return grids;
}

}  // namespace sw::ops
