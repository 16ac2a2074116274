#include "engine/fft/plan.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numbers>

#include "engine/fft/table_cache.h"
#include "engine/fft/tuning.h"

namespace sw::fft {
namespace {

struct Root {
  double real;
  double imag;
};

/// exp(-2 pi i k / n), from Taylor's series around the nearest quarter turn.
Root exact_root(uint64_t k, uint64_t n) {
  const uint64_t quarters = (4 * k + n / 2) / n;
  const auto rest = static_cast<double>(static_cast<int64_t>(4 * k - quarters * n));
  const double angle = rest / static_cast<double>(n) * (-std::numbers::pi / 2);
  Root root{1, 1};
  for (int term = 18; term > 0; term -= 2) {
    root = {1 - root.real * angle * angle / (term * (term - 1)), 1 - root.imag * angle * angle / (term * (term + 1))};
  }
  root.imag *= angle;
  for (uint64_t i = 0; i < quarters; ++i) root = {root.imag, -root.real};
  return root;
}

/// The nth roots of unity, each the product of two from short tables.
class Roots {
 public:
  explicit Roots(size_t n) : shift_(std::max(std::bit_width(n) / 2, 8)) {
    const size_t fine = std::min(n, size_t{1} << shift_);
    const size_t coarse = (n >> shift_) + 1;
    fine_ = temporary<Root>(fine + coarse).data();
    coarse_ = fine_ + fine;
    for (size_t i = 0; i < fine + coarse; ++i) fine_[i] = exact_root(i < fine ? i : (i - fine) << shift_, n);
  }

  /// Writes root `k`, which is below n, with its imaginary part `gap` bytes after its real part.
  void write_to(char* dst, size_t gap, const Kernels& kernels, size_t k) const {
    const Root a = coarse_[k >> shift_];
    const Root b = fine_[k & ((1 << shift_) - 1)];
    const Root root{a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real};
    if (&kernels == &kDouble) {
      write(dst, root.real);
      write(dst + gap, root.imag);
    } else {
      write(dst, static_cast<float>(root.real));
      write(dst + gap, static_cast<float>(root.imag));
    }
  }

  /// Writes the roots `first + i * step`, and returns where they end.
  char* write_run(char* dst, const Kernels& kernels, size_t first, size_t step, size_t count) const {
    for (; count != 0; --count, first += step, dst += kernels.width) write_to(dst, kernels.width / 2, kernels, first);
    return dst;
  }

 private:
  int shift_;
  Root* fine_;
  Root* coarse_;
};

TableCache cache;

size_t smallest_odd_factor(size_t n) {
  for (size_t factor = 3; factor <= std::min(n, kLargestRadix); factor += 2) {
    if (n % factor == 0) return factor;
  }
  return 0;
}

bool has_small_factors(size_t n) {
  n >>= std::countr_zero(n);
  while (const size_t factor = smallest_odd_factor(n)) n /= factor;
  return n == 1;
}

/// The shorter side of a matrix for the four-step algorithm, or 0. Sides that fill whole vectors are preferred.
size_t shorter_side(size_t length) {
  const size_t unit = length % (kMostLanes * kMostLanes) == 0 ? kMostLanes : 1;
  size_t best = 0;
  for (size_t side = kMostLanes; side * side <= length; side += unit) {
    if (length % (side * unit) == 0) best = side;
  }
  return best;
}

class Planner {
 public:
  explicit Planner(const Kernels& kernels) : kernels_(kernels) {}

  const Plan* make(size_t length, bool is_packed, Strategy strategy) {
    Plan& plan = *cache.allocate<Plan>(1) = {.kernels = &kernels_, .strategy = strategy, .length = length};
    if (strategy == Strategy::FftBluestein) {
      add_four_step(plan, fast_length(2 * length - 1));
      add_chirp(plan);
    } else if (strategy == Strategy::FftFourStep) {
      add_four_step(plan, length);
    } else {
      plan.columns = passes(length);
    }
    if (is_packed) {
      const size_t count = std::min(length / 2 + kMostLanes, length + 1);
      char* twiddles = cache.allocate<char>(uint64_t{count} * kernels_.width);
      Roots(4 * length).write_run(twiddles, kernels_, length, 2, count);
      plan.real_twiddles = twiddles;
    }
    return &plan;
  }

 private:
  /// Odd radices come first, so that a power of two makes the last pass, which needs no twiddles.
  Passes passes(size_t length) {
    const Roots roots(length);
    Pass* const first = cache.allocate<Pass>(std::bit_width(length));
    auto* order = cache.allocate<uint32_t>(length + 1);
    order[0] = order[length] = 0;
    Pass* pass = first;
    for (size_t block = length, blocks = 1; block > 1; ++pass) {
      size_t radix = smallest_odd_factor(block);
      if (radix == 0) radix = block == 2 || (block == 8 && &kernels_ == &kSingle) ? block : 4;
      const size_t stride = block / radix;
      char* table = cache.allocate<char>((radix + block - stride) * kernels_.width);
      *pass = {radix, stride, table};
      table = roots.write_run(table, kernels_, 0, length / radix, radix);
      for (size_t i = 0; i < stride; ++i) table = roots.write_run(table, kernels_, i * blocks, i * blocks, radix - 1);
      for (size_t k = blocks; k < blocks * radix; ++k) order[k] = order[k - blocks] + stride * sizeof(Element);
      blocks *= radix;
      block = stride;
    }
    return {length, length > 1 ? first : nullptr, order};
  }

  void add_four_step(Plan& plan, size_t length) {
    const size_t width = shorter_side(length);
    const size_t height = length / width;
    const size_t lanes = kernels_.lanes;
    plan.columns = passes(height);
    plan.rows = passes(width);
    const uint64_t count = uint64_t{(width + lanes - 1) / lanes} * height;
    const bool is_shifted = length >= tuning::fft::kShiftedLine;
    auto* twiddles = cache.allocate<Element>(is_shifted ? height : count);
    char* shifts = is_shifted ? cache.allocate<char>(count * kernels_.width) : nullptr;
    plan.twiddles = twiddles;
    plan.shifts = shifts;
    const Roots roots(length);
    for (size_t next = 0; next < width; next += lanes) {
      const size_t first = std::min(next, width - lanes);
      if (is_shifted) shifts = roots.write_run(shifts, kernels_, 0, first, height);
      if (is_shifted && next != 0) continue;
      for (size_t row = 0; row < height; ++row, ++twiddles) {
        for (size_t lane = 0; lane < lanes; ++lane) {
          roots.write_to(reinterpret_cast<char*>(twiddles) + lane * kernels_.width / 2, sizeof(Vec), kernels_,
                         row * (first + lane));
        }
      }
    }
  }

  /// The chirp is exp(-i pi j^2 / n), and its conjugate, wrapped around, is what a line is convolved with.
  void add_chirp(Plan& plan) {
    const size_t n = plan.length;
    const size_t padded = plan.columns.length * plan.rows.length;
    const size_t width = kernels_.width;
    char* chirp = cache.allocate<char>(uint64_t{n} * width);
    char* spectrum = cache.allocate<char>(uint64_t{padded} * width);
    const AllocationScope scope;
    const Roots roots(2 * n);
    std::memset(spectrum, 0, padded * width);
    for (size_t j = 0, square = 0; j < n; ++j) {
      for (char* dst : {chirp + j * width, spectrum + j * width, spectrum + (j == 0 ? 0 : padded - j) * width}) {
        roots.write_to(dst, width / 2, kernels_, square);
      }
      square += 2 * j + 1;
      if (square >= 2 * n) square -= 2 * n;
    }
    const double scale = 1.0 / static_cast<double>(padded);
    plan.four_step(spectrum, spectrum, true, {scale, scale}, temporary<Element>(plan.matrix_elements()).data(),
                   ThreadWorkspace<Element>(plan.tile_elements()));
    plan.chirp = chirp;
    plan.chirp_spectrum = spectrum;
  }

  const Kernels& kernels_;
};

}  // namespace

size_t fast_length(size_t least) {
  size_t best = SIZE_MAX;
  for (const size_t odd : {1, 3, 5, 9, 15, 25, 45, 75}) {
    size_t length = 16 * odd;
    while (length < least) length *= 2;
    best = std::min(best, length);
  }
  return best;
}

Strategy strategy_for(const Kernels& kernels, size_t length, size_t lines) {
  if (!has_small_factors(length)) return Strategy::FftBluestein;
  const bool is_long = length >= (lines < kernels.lanes ? tuning::fft::kLongSingleLine : tuning::fft::kLongLine);
  return is_long && shorter_side(length) != 0 ? Strategy::FftFourStep : Strategy::FftLanes;
}

const Plan& plan_for(const Kernels& kernels, size_t length, bool is_packed, size_t lines) {
  const bool has_few_lines = lines < kernels.lanes;
  const auto key =
      static_cast<double>(int64_t{length} << 8 | kernels.width | (is_packed ? 2 : 0) | (has_few_lines ? 1 : 0));
  return *static_cast<const Plan*>(cache.get({&key, 1}, [&]() -> const void* {
    return Planner(kernels).make(length, is_packed, strategy_for(kernels, length, lines));
  }));
}

}  // namespace sw::fft
