// The inner loop of the assignment problem.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sw {

/// Scans take a multiple of this many columns.
constexpr size_t kScannedColumns = 8;

/// How far a column is by way of a row that is `start` away. The order of the terms decides ties.
template <class T>
T reduced_cost(T start, T cost, T row_price, T column_price) {
  return start + cost - row_price - column_price;
}

struct CostRow {
  const double* costs;
  double start;
  double price;
  const double* column_prices;
};

struct Nearest {
  double distance;
  /// The highest among the columns at that distance.
  int32_t priority;
};

/// Lowers each column's distance to that by way of the row, or for the first row sets it. Priorities are positive.
Nearest scan_row(double* distances, bool is_first, const CostRow& row, const int32_t* priorities, size_t count);

}  // namespace sw
