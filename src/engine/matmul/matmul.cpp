#include "engine/matmul/matmul.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/division.h"
#include "engine/copy/copy.h"
#include "engine/matmul/tuning.h"
#include "engine/pointwise/map.h"
#include "engine/strategy.h"
#include "engine/tuning.h"
#include "runtime/memory.h"
#include "runtime/parallel.h"

namespace sw {
namespace {

namespace tuned = tuning::matmul;

Plane matrix_of(const Tensor& tensor) {
  return {tensor.data(), tensor.step(tensor.rank() - 1), tensor.step(tensor.rank() - 2)};
}

/// A block length of at most `most`, a multiple of 8 as that is, that cuts `size` into nearly equal parts.
size_t balanced(size_t size, size_t most) {
  return size <= most ? size : (ceil_div(size, ceil_div(size, most)) + 7) / 8 * 8;
}

struct Task : Panels {
  Plane addend;
  /// How far its corner is to the right of the diagonal.
  ptrdiff_t lead;

  void advance(const BatchAxis& axis, size_t count) {
    c.data += times(count, axis.c);
    a.data += times(count, axis.a);
    b.data += times(count, axis.b);
    addend.data += times(count, axis.addend);
  }
};

class Matmul {
 public:
  Matmul(const Tensor& out, const Tensor& a, const Tensor& b, const MatmulOptions& options);

  void run() const {
    const Work work =
        Work{batches_} * m_ * n_ * width_ * (k_ + 4) * (m_ < 4 || options_.term == Term::Power ? 2 : 1) / 2;
    parallel_for(batches_ * row_blocks_ * col_blocks_, work, [&](size_t begin, size_t end) { run_tasks(begin, end); });
  }

  /// Whether there are many small matrices, each of which would pass through the buffers alone.
  bool stages_short_runs() const {
    return batches_ >= tuned::kManyMatrices && (stages_a_ || stages_b_ || stages_c_) && kernel_ != kernels_.tiles &&
           (Work{m_} + n_) * k_ + Work{m_} * n_ <= tuned::kSmallProduct;
  }

  /// Whether `b` is the transpose of `a`. Only the upper triangle is then computed, and the squares of 8 on its edge.
  bool is_symmetric() const { return is_symmetric_; }

 private:
  struct Buffers {
    alignas(64) char a[tuned::kBlockBytes + kReadSlack];
    alignas(64) char b[tuned::kPanelBytes + kReadSlack];
    alignas(64) char sums[tuned::kBlockBytes + kReadSlack];
  };

  void add_batch_axes(const Tensor& out, const Tensor& a, const Tensor& b);
  Strategy choose_strategy() const;
  void choose_blocks(Strategy strategy);
  Task block_of(size_t task, size_t row, size_t col) const;
  bool has_dense_columns() const { return b_.row == static_cast<Step>(width_of(dtype_)); }
  bool is_narrow() const;
  void run_tasks(size_t begin, size_t end) const;
  void run_block(const Task& whole, Buffers& buffers) const;
  Plane staged(char* buffer, const Plane& source, size_t rows, size_t cols) const;
  void stage_at(const Plane& target, const Plane& source, size_t rows, size_t cols) const;
  bool is_dense(Step step, size_t size) const { return size == 1 || step == static_cast<Step>(width_); }

  const MatmulOptions& options_;
  DType dtype_;
  DType accumulator_;
  size_t width_;
  GemmKernels kernels_;
  GemmKernel kernel_;
  Plane c_, a_, b_, addend_{};
  size_t m_, n_, k_;
  /// A task is `rows_` by `cols_` results. It takes `depth_` terms at a time, for `panel_` columns at a time.
  size_t rows_, cols_, depth_, panel_;
  size_t row_blocks_, col_blocks_;
  bool stages_a_, stages_b_, stages_c_;
  /// Whether the terms that are taken together lie far apart. Each is then a long stream, which the processor fetches
  /// ahead, as it does not for neighbouring rows.
  bool spreads_terms_ = false;
  bool is_symmetric_;
  size_t batches_ = 1;
  int batch_rank_ = 0;
  BatchAxis batch_[kMaxRank];
};

Matmul::Matmul(const Tensor& out, const Tensor& a, const Tensor& b, const MatmulOptions& options)
    : options_(options),
      dtype_(out.dtype),
      accumulator_(gemm_dtype(dtype_)),
      width_(width_of(accumulator_)),
      kernels_(gemm_kernels(accumulator_, options.term)),
      c_(matrix_of(out)),
      a_(matrix_of(a)),
      b_(matrix_of(b)),
      m_(out.sizes[out.rank() - 2]),
      n_(out.sizes.back()),
      k_(a.sizes.back()) {
  if (options.addend != nullptr) addend_ = matrix_of(*options.addend);
  add_batch_axes(out, a, b);
  // Vectors run along the rows of the result. If those are short, its transpose is computed.
  if (!is_narrow() && n_ < tuned::kShortRow && m_ > n_ && std::max(m_, k_) >= tuned::kLongSide) {
    chosen(Strategy::MatmulSwapped);
    std::swap(m_, n_);
    std::swap(a_, b_);
    for (Plane* plane : {&c_, &a_, &b_, &addend_}) *plane = plane->transposed();
    for (int i = 0; i < batch_rank_; ++i) std::swap(batch_[i].a, batch_[i].b);
  }
  choose_blocks(chosen(choose_strategy()));
  is_symmetric_ = a_.data == b_.data && a_.row == b_.col && a_.col == b_.row && m_ == n_ &&
                  m_ == out.sizes[out.rank() - 2] && std::min(m_, k_) >= tuned::kSymmetricSide &&
                  options.addend == nullptr && options.scales == nullptr &&
                  std::all_of(batch_, batch_ + batch_rank_, [](const BatchAxis& axis) { return axis.a == axis.b; });
  row_blocks_ = ceil_div(m_, rows_);
  col_blocks_ = ceil_div(n_, cols_);
}

void Matmul::add_batch_axes(const Tensor& out, const Tensor& a, const Tensor& b) {
  for (int d = out.rank() - 3; d >= 0; --d) {
    const auto step_of = [&](const Tensor& operand) {
      const int dim = d - out.rank() + operand.rank();
      return dim < 0 || operand.sizes[dim] == 1 ? 0 : operand.step(dim);
    };
    const BatchAxis axis{static_cast<size_t>(out.sizes[d]), out.step(d), step_of(a), step_of(b),
                         options_.addend != nullptr ? step_of(*options_.addend) : 0};
    if (axis.size == 1) continue;
    if (m_ == 1) a_.row = axis.a, c_.row = axis.c, addend_.row = axis.addend;
    // Matrices that follow each other and share their `b` are one tall matrix.
    if (axis.b == 0 && axis.a == times(m_, a_.row) && axis.c == times(m_, c_.row) &&
        axis.addend == times(m_, addend_.row)) {
      m_ *= axis.size;
    } else {
      batch_[batch_rank_++] = axis;
      batches_ *= axis.size;
    }
  }
}

/// Whether many short rows meet one tiny matrix, as in `rgb @ m`.
bool Matmul::is_narrow() const {
  const auto width = static_cast<Step>(width_of(dtype_));
  return kernels_.narrow != nullptr && m_ >= tuned::kLongSide && std::min(n_, k_) >= 2 &&
         std::max(n_, k_) <= kNarrowSide && options_.addend == nullptr && a_.col == width && c_.col == width &&
         c_.row == times(n_, width);
}

/// A query [1, 384] times the transpose of a table [10000, 384] is MatmulDots, and times a contiguous [384, 10000] it
/// is MatmulRows. With 100 queries, both are MatmulTiles.
Strategy Matmul::choose_strategy() const {
  const bool has_few_rows = m_ <= std::clamp<size_t>(k_ / tuned::kTermsPerDotRow, 4, tuned::kMostDotRows);
  const bool runs_down_columns = has_dense_columns() || (b_.row != 0 && std::abs(b_.row) < std::abs(b_.col));
  if (kernels_.dots != nullptr && has_few_rows && k_ >= tuned::kDotTerms && (runs_down_columns || n_ < 4))
    return Strategy::MatmulDots;
  return m_ < 4 || is_narrow() || Work{m_} * n_ * (k_ + 1) <= tuned::kSmallProduct ? Strategy::MatmulRows
                                                                                   : Strategy::MatmulTiles;
}

void Matmul::choose_blocks(Strategy strategy) {
  const size_t block = tuned::kBlockBytes / width_;
  const size_t panel = tuned::kPanelBytes / width_;
  const bool converts = dtype_ != accumulator_;
  stages_a_ = converts;
  stages_b_ = converts || !is_dense(b_.col, n_);
  stages_c_ = converts || !is_dense(c_.col, n_) || options_.scales != nullptr || k_ == 0;
  kernel_ = kernels_.rows;
  rows_ = m_;
  if (strategy == Strategy::MatmulDots) {
    kernel_ = kernels_.dots;
    stages_a_ |= !is_dense(a_.col, k_);
    stages_b_ = converts || !has_dense_columns();
    cols_ = 256;
    depth_ = std::min({k_, stages_b_ ? panel / 4 : block / 8, block / m_});
    panel_ = stages_b_ ? panel / depth_ / 4 * 4 : cols_;
  } else if (strategy == Strategy::MatmulRows) {
    // Each element of `b` is used once or little more, so it is read in long runs.
    cols_ = std::min(n_, panel / 8);
    depth_ = std::min(panel / cols_, size_t{256});
    // Without a buffer they can be longer still. That changes the order of no sum.
    if (m_ == 1 && !stages_b_) cols_ = balanced(n_, std::clamp(n_ / thread_count() / 8 * 8 + 8, panel / 8, panel));
    panel_ = cols_;
    if (is_narrow()) kernel_ = kernels_.narrow, rows_ = balanced(m_, block / kNarrowSide);
    spreads_terms_ = !stages_b_ && k_ > 2 * tuning::kStreams && Work{n_} * width_ >= tuning::kStreamedRowBytes &&
                     Work{k_} * n_ * width_ * batches_ >= tuned::kStreamedBytes;
    if (spreads_terms_) depth_ = tuning::kStreams;
  } else {
    if (kernels_.tiles != nullptr) kernel_ = kernels_.tiles;
    stages_a_ = true;
    rows_ = balanced(m_, tuned::kBlockBytes / kTilePitch);
    cols_ = balanced(n_, m_ > tuned::kFewRows ? kTilePitch / width_ : 512);
    depth_ = kTilePitch / width_;
    // With few rows, fetching `b` takes the time, and longer runs of it come faster.
    if (m_ <= tuned::kFewRows && !has_dense_columns() && n_ > 128) depth_ /= 4;
    panel_ = panel / std::clamp<size_t>(k_, 1, depth_) / 32 * 32;
    stages_b_ |= n_ > panel_ || b_.row != times(n_, b_.col);
  }
}

/// Tasks count through the column blocks, then the row blocks, then the batch axes.
Task Matmul::block_of(size_t task, size_t row, size_t col) const {
  Task block{{.c = c_.from(row, col),
              .a = a_.from(row),
              .b = b_.from(0, col),
              .m = std::min(rows_, m_ - row),
              .n = std::min(cols_, n_ - col),
              .k = k_,
              .exponent = options_.exponent},
             addend_.from(row, col),
             static_cast<ptrdiff_t>(col - row)};
  size_t batch = task / (row_blocks_ * col_blocks_);
  for (int i = 0; i < batch_rank_; batch /= batch_[i++].size) block.advance(batch_[i], batch % batch_[i].size);
  return block;
}

void Matmul::run_tasks(size_t begin, size_t end) const {
  Buffers buffers;
  const size_t blocks = row_blocks_ * col_blocks_;
  const bool is_one_call = !stages_a_ && !stages_b_ && !stages_c_ && k_ <= depth_ && options_.addend == nullptr;
  for (size_t task = begin, run = 0; task < end; task += run) {
    const size_t col = task % col_blocks_ * cols_;
    const size_t row = task % blocks / col_blocks_ * rows_;
    Task block = block_of(task, row, col);
    // Small matrices are taken in runs along the innermost batch axis, which spares each of them the divisions.
    run = blocks == 1 && batch_rank_ > 0 ? std::min(end - task, batch_[0].size - task % batch_[0].size) : 1;
    if (run > 1 && is_one_call && kernel_ == kernels_.rows && kernels_.batch != nullptr && n_ * width_ < 64) {
      // The kernel passes over the run once for each tile, so the run is kept in cache.
      BatchAxis axis = batch_[0];
      axis.size = run = std::min(run, tuned::kSmallProduct * 4 / ((m_ + n_) * k_ + m_ * n_) + 1);
      kernels_.batch(block, axis);
      continue;
    }
    for (size_t i = 0; i < run; ++i) {
      if (i > 0) block.advance(batch_[0], 1);
      is_one_call ? kernel_(block) : run_block(block, buffers);
    }
  }
}

Plane Matmul::staged(char* buffer, const Plane& source, size_t rows, size_t cols) const {
  read_plane(buffer, accumulator_, source, dtype_, rows, cols);
  return dense_plane(buffer, cols, width_);
}

/// The same into rows that may have gaps between them.
void Matmul::stage_at(const Plane& target, const Plane& source, size_t rows, size_t cols) const {
  if (dtype_ == accumulator_) return move_plane(target, source, rows, cols, width_);
  if (target.row == times(cols, target.col)) {
    staged(target.data, source, rows, cols);
  } else {
    for (size_t r = 0; r < rows; ++r) staged(target.at(r), source.from(r), 1, cols);
  }
}

void Matmul::run_block(const Task& whole, Buffers& buffers) const {
  const size_t rows = whole.m;
  const size_t cols = whole.n;
  if (is_symmetric_ && whole.lead + static_cast<ptrdiff_t>(cols) <= 0) return;
  const Plane sums =
      stages_c_ ? dense_plane(buffers.sums, cols, width_) : Plane{whole.c.data, static_cast<Step>(width_), whole.c.row};
  const bool starts_from_addend = options_.addend != nullptr && options_.scales == nullptr;
  if (starts_from_addend) {
    if (sums.data != whole.addend.data) stage_at(sums, whole.addend, rows, cols);
  } else if (k_ == 0) {
    std::memset(buffers.sums, 0, rows * cols * width_);
  }
  Panels part{.m = rows, .exponent = options_.exponent};
  // An even gap would put the streams of round sizes in the same sets of the cache.
  const size_t gap = spreads_terms_ ? ceil_div(k_, depth_) | 1 : 1;
  for (size_t p = 0; p < (spreads_terms_ ? gap : k_); p += spreads_terms_ ? 1 : part.k) {
    part.k = std::min(depth_, ceil_div(k_ - p, gap));
    if (p != 0 || starts_from_addend) part.update = options_.subtracts ? Update::Subtract : Update::Add;
    part.a = {whole.a.at(0, p), times(gap, whole.a.col), whole.a.row};
    if (kernel_ == kernels_.tiles) {
      part.a = {buffers.a, static_cast<Step>(width_), kTilePitch};
      stage_at(part.a, whole.a.from(0, p), rows, part.k);
    } else if (stages_a_) {
      part.a = staged(buffers.a, part.a, rows, part.k);
    }
    for (size_t j = 0; j < cols; j += part.n) {
      part.n = std::min(panel_, cols - j);
      if (is_symmetric_) part.m = std::clamp<ptrdiff_t>(whole.lead + j + part.n, 0, rows);
      if (part.m == 0) continue;
      part.c = sums.from(0, j);
      part.b = {whole.b.at(p, j), whole.b.col, times(gap, whole.b.row)};
      if (stages_b_) {
        part.b = kernel_ == kernels_.dots ? staged(buffers.b, part.b.transposed(), part.n, part.k).transposed()
                                          : staged(buffers.b, part.b, part.k, part.n);
      }
      kernel_(part);
    }
  }
  if (options_.scales != nullptr) {
    // Scaling and adding is itself a product: the two scales times the sums and the addend, as two long rows.
    if (options_.addend != nullptr) staged(buffers.a, whole.addend, rows, cols);
    const Plane both{buffers.sums, 0, static_cast<Step>(buffers.a - buffers.sums)};
    const Plane scales = dense_plane(const_cast<char*>(options_.scales), 2, width_);
    kernels_.rows({both, scales, both, 1, rows * cols, options_.addend != nullptr ? 2U : 1U});
  }
  if (stages_c_) write_plane(whole.c, dtype_, buffers.sums, accumulator_, rows, cols);
}

/// Fills the lower triangle of rows `begin` to `end` from the upper one, by halves.
void mirror(const Tensor& out, int64_t begin, int64_t end) {
  if (end - begin <= 8) return;
  const int64_t middle = begin + (end - begin + 8) / 16 * 8;
  const int last = out.rank() - 1;
  Tensor lower = out;
  Tensor upper = out;
  std::swap(upper.strides[last], upper.strides[last - 1]);
  for (Tensor* part : {&lower, &upper}) {
    part->narrow_dim(last - 1, middle, end - middle);
    part->narrow_dim(last, begin, middle - begin);
  }
  copy_elements(lower, upper);
  mirror(out, begin, middle);
  mirror(out, middle, end);
}

}  // namespace

DType gemm_dtype(DType dtype) {
  if (width_of(dtype) >= 4) return dtype;
  return is_floating(dtype) ? DType::Float32 : DType::Int16;
}

void multiply_matrices(const Tensor& out, const Tensor& a, const Tensor& b, const MatmulOptions& options) {
  if (out.empty()) return;
  const Matmul matmul(out, a, b, options);
  if (matmul.is_symmetric()) {
    matmul.run();
    return mirror(out, 0, out.sizes.back());
  }
  const auto is_compact = [](const Tensor& tensor) { return tensor.numel() <= tensor.capacity; };
  if (!matmul.stages_short_runs() || !is_compact(a) || !is_compact(b)) return matmul.run();
  chosen(Strategy::MatmulPrepacked);
  const DType dtype = gemm_dtype(out.dtype);
  const Tensor sums = dtype == out.dtype && out.is_contiguous() ? out : temporary_tensor(out.sizes, dtype);
  const Tensor addend = options.addend != nullptr ? as_dtype(*options.addend, dtype) : sums;
  MatmulOptions converted = options;
  if (options.addend != nullptr) converted.addend = &addend;
  Matmul(sums, as_contiguous(a, dtype), as_contiguous(b, dtype), converted).run();
  assign(out, sums);
}

}  // namespace sw
