#include "engine/numpy/assignment.h"

#include <algorithm>
#include <cmath>

#include "kernels/numpy/assignment.h"
#include "runtime/memory.h"

namespace sw {
namespace {

template <class T>
T* filled(size_t count, T value) {
  const std::span<T> values = temporary<T>(count);
  std::ranges::fill(values, value);
  return values.data();
}

/// Each search is Dijkstra's, from a new row to the nearest free column, over costs that prices keep from being
/// negative.
///
/// Of equally near columns SciPy takes the last free one in its list of open columns, or else the first. That list
/// starts in falling order, and its last entry fills each gap. Here it only sets each column's priority, so that the
/// scans run over contiguous columns.
class Assignment {
 public:
  Assignment(const double* costs, size_t rows, size_t cols)
      : costs_(costs),
        cols_(cols),
        padded_(__builtin_align_up(cols, kScannedColumns)),
        row_prices_(filled(rows, 0.0)),
        prices_(filled(padded_, -HUGE_VAL)),
        open_prices_(filled(padded_, -HUGE_VAL)),
        distances_(filled(padded_, 0.0)),
        priorities_(filled(padded_, 0)),
        row_of_column_(filled(cols, kFree)),
        open_(filled<size_t>(cols, 0)),
        visits_(temporary<Visit>(rows).data()) {
    for (size_t place = 0; place < cols; ++place) reopen(place);
    for (size_t column = 0; column < cols; ++column) prices_[column] = open_prices_[column] = 0;
  }

  bool add_row(size_t row) {
    const size_t count = search(row);
    if (count == 0) return false;
    for (size_t step = count; step != 0;) {
      const Visit& reached = visits_[step - 1];
      step = step_that_reached(reached);
      row_of_column_[reached.column] = visits_[step].row;
    }
    const double total = visits_[count - 1].distance;
    for (size_t step = 0; step < count; ++step) {
      const Visit& visit = visits_[step];
      row_prices_[visit.row] += total - visit.start;
      open_prices_[visit.column] = prices_[visit.column] -= total - visit.distance;
      reopen(visit.place);
      reopen(cols_ - 1 - visit.column);
      reopen(cols_ - 1 - step);
    }
    return true;
  }

  void write(int64_t* column_of_row) const {
    for (size_t column = 0; column < cols_; ++column) {
      if (row_of_column_[column] != kFree) column_of_row[row_of_column_[column]] = column;
    }
  }

 private:
  static constexpr size_t kFree = SIZE_MAX;

  /// A step of a search: the row that it scans and how far that is, and the column that it closes.
  struct Visit {
    size_t row;
    double start;
    size_t column;
    size_t place;
    double distance;
  };

  void put(size_t place, size_t column) {
    open_[place] = column;
    priorities_[column] = static_cast<int32_t>(row_of_column_[column] == kFree ? cols_ + 1 + place : cols_ - place);
  }

  void reopen(size_t place) { put(place, cols_ - 1 - place); }

  /// Returns the number of visits, or 0 if no free column is in reach.
  size_t search(size_t row) {
    double start = 0;
    for (size_t step = 0;; ++step) {
      const Nearest nearest = scan_row(
          distances_, step == 0, {costs_ + row * cols_, start, row_prices_[row], open_prices_}, priorities_, padded_);
      if (nearest.distance == HUGE_VAL) return 0;
      const size_t priority = nearest.priority;
      const size_t place = priority > cols_ ? priority - cols_ - 1 : cols_ - priority;
      const size_t column = open_[place];
      visits_[step] = {row, start, column, place, nearest.distance};
      row = row_of_column_[column];
      if (row == kFree) return step + 1;
      start = nearest.distance;
      put(place, open_[cols_ - 1 - step]);
      distances_[column] = HUGE_VAL;
      open_prices_[column] = -HUGE_VAL;
    }
  }

  /// The scans keep no paths, since finding again the first row that gave a distance costs less.
  size_t step_that_reached(const Visit& reached) const {
    const Visit* from = visits_;
    const auto distance = [&] {
      return reduced_cost(from->start, costs_[from->row * cols_ + reached.column], row_prices_[from->row],
                          prices_[reached.column]);
    };
    while (from != &reached && distance() != reached.distance) ++from;
    return from - visits_;
  }

  const double* costs_;
  size_t cols_;
  size_t padded_;
  double* row_prices_;
  double* prices_;
  /// A closed column has -Infinity here, so that no scan comes near it.
  double* open_prices_;
  double* distances_;
  int32_t* priorities_;
  size_t* row_of_column_;
  size_t* open_;
  Visit* visits_;
};

}  // namespace

bool assign_rows(int64_t* column_of_row, const double* costs, size_t rows, size_t cols) {
  Assignment assignment(costs, rows, cols);
  for (size_t row = 0; row < rows; ++row) {
    if (!assignment.add_row(row)) return false;
  }
  assignment.write(column_of_row);
  return true;
}

}  // namespace sw
