// The assignment problem, by shortest augmenting paths (Jonker and Volgenant, in Crouse's rectangular form).
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

/// Gives each row a column of its own, at the least total cost. `costs` is contiguous, has no more rows than columns,
/// and holds no NaN or -Infinity. Returns false if no total is finite.
bool assign_rows(int64_t* column_of_row, const double* costs, size_t rows, size_t cols);

}  // namespace sw
