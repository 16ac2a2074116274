#include "kernels/fft/fft.h"

#include <algorithm>
#include <cstdlib>

#include "kernels/fft/butterflies.h"

namespace sw::fft {
namespace {

/// More rows than this may evict each other, unless all of them lie within so many bytes.
constexpr size_t kRowsAtOnce = 8;
constexpr size_t kCachedBytes = 32 << 10;
/// Rows that span more than this come from memory, and no processor foresees them. So many are fetched together.
constexpr size_t kFarBytes = 2 << 20;
constexpr size_t kTouchedRows = 64;

[[gnu::noinline]] void touch_rows(const volatile char* row, Step step, size_t rows, size_t bytes) {
  for (; rows != 0; --rows, row += step) {
    for (size_t i = 0; i < bytes; i += 64) static_cast<void>(row[i]);
  }
}

template <class T>
void load_lines(Element* dst, const Lines& src, const char* window, bool conjugate) {
  using C = Complex<T>;
  const LaneLines<T> lines(src.starts);
  const auto sign = C::sign(conjugate);
  for (size_t offset = 0, end = src.length * C::kWidth; offset < end; offset += 2 * C::kWidth, dst += 2) {
    auto [first, second] = lines.get(offset, window);
    if (conjugate) {
      first.imag *= sign;
      second.imag *= sign;
    }
    first.put(dst);
    second.put(dst + 1);
  }
}

template <class T>
void store_lines(const Lines& dst, const Element* src, const uint32_t* order, const Scale& scale) {
  using C = Complex<T>;
  const LaneLines<T> lines(dst.starts);
  const C factor = C::of(scale);
  // The last pair overlaps the one before, if it must.
  for (size_t next = 0, last = dst.length - 2; next < last + 2; next += 2) {
    const size_t k = std::min(next, last);
    lines.set(k * C::kWidth, {C::at(src, order[k]).scaled(factor), C::at(src, order[k + 1]).scaled(factor)});
  }
}

/// Calls `body(numbers, group, row)` for a few rows at a time, whose cache lines so serve all groups.
template <class T, class Body>
SW_INLINE void for_each_group(Columns columns, const Body& body) {
  using C = Complex<T>;
  const size_t last = (columns.count - C::kLanes) * C::kWidth;
  const size_t bytes = columns.length * std::abs(columns.step);
  const size_t rows = bytes <= kCachedBytes ? columns.length : kRowsAtOnce;
  for (size_t first = 0; first < columns.length; first += rows, columns.data += times(rows, columns.step)) {
    const size_t end = std::min(first + rows, columns.length);
    if (bytes > kFarBytes && first % kTouchedRows == 0) {
      touch_rows(columns.data, columns.step, std::min(kTouchedRows, columns.length - first), last + sizeof(C));
    }
    for (size_t group = 0; group * C::kLanes < columns.count; ++group) {
      char* numbers = columns.data + std::min(group * sizeof(C), last);
      size_t row = first;
      do {
        body(numbers, group, row);
        numbers += columns.step;
      } while (++row != end);
    }
  }
}

template <class T>
void load_columns(Element* dst, const Columns& src, bool conjugate) {
  using C = Complex<T>;
  const auto sign = C::sign(conjugate);
  const size_t pitch = src.length;
  for_each_group<T>(src, [&](const char* numbers, size_t group, size_t row) SW_INLINE_LAMBDA {
    const C value = C::load_adjacent(numbers);
    C{value.real, value.imag * sign}.put(dst + group * pitch + row);
  });
}

template <class T>
void store_columns(const Columns& dst, const Element* src, size_t pitch, const uint32_t* order, const Scale& scale) {
  using C = Complex<T>;
  const C factor = C::of(scale);
  for_each_group<T>(dst, [&](char* numbers, size_t group, size_t row) SW_INLINE_LAMBDA {
    C::at(src + group * pitch, order[row]).scaled(factor).store_adjacent(numbers);
  });
}

template <class T>
void store_half_spectrum(const Lines& dst, const Element* src, const uint32_t* order, const char* twiddles,
                         const Scale& scale) {
  using C = Complex<T>;
  const LaneLines<T> lines(dst.starts);
  const C factor = C::of(scale);
  for (size_t k = 0, m = dst.length; 2 * k <= m; k += 2) {
    const size_t mirror = m - k - 1;
    C front[] = {C::at(src, order[k]), C::at(src, order[k + 1])};
    C back[] = {C::at(src, order[mirror]), C::at(src, order[mirror + 1])};
    untangle(front[0], back[1], C::splat(twiddles + k * C::kWidth));
    untangle(front[1], back[0], C::splat(twiddles + (k + 1) * C::kWidth));
    lines.set(k * C::kWidth, {front[0].scaled(factor), front[1].scaled(factor)});
    lines.set(mirror * C::kWidth, {back[0].scaled(factor), back[1].scaled(factor)});
  }
}

template <class T>
void load_half_spectrum(Element* dst, const Lines& src, const char* twiddles) {
  using C = Complex<T>;
  const LaneLines<T> lines(src.starts);
  // The imaginary parts of the first and last frequencies are ignored.
  const auto first = lines.get(0)[0].real;
  const auto last = lines.get(src.length * C::kWidth)[0].real;
  for (size_t k = 1; 2 * k <= src.length; k += 2) {
    const size_t mirror = src.length - k - 1;
    auto front = lines.get(k * C::kWidth);
    auto back = lines.get(mirror * C::kWidth);
    SW_UNROLL for (size_t i = 0; i < 2; ++i) {
      front[i].imag = -front[i].imag;
      back[1 - i].imag = -back[1 - i].imag;
      untangle(front[i], back[1 - i], C::splat(twiddles + (k + i) * C::kWidth));
      front[i].put(dst + k + i);
      back[1 - i].put(dst + mirror + 1 - i);
    }
  }
  C{first + last, last - first}.put(dst);
}

template <class T>
void convert_half_spectrum(char* dst, const char* src, size_t m, const char* twiddles, bool inverse,
                           const Scale& scale) {
  using C = Complex<T>;
  const auto sign = C::sign(inverse);
  const C factor = C::of(scale);
  const T* in = reinterpret_cast<const T*>(src);
  const T ends[] = {in[0], in[inverse ? 2 * m : 1]};
  // The two sides meet in the middle, so each step loads the next one's numbers before it stores its own.
  size_t mirror = (m - C::kLanes) * C::kWidth;
  C next_front = C::load_adjacent(src + C::kWidth);
  C next_back = C::load_reversed(src + mirror);
  for (size_t k = C::kWidth; k <= m / 2 * C::kWidth; k += sizeof(C), mirror -= sizeof(C)) {
    C front{next_front.real, next_front.imag * sign};
    C back{next_back.real, next_back.imag * sign};
    next_front = C::load_adjacent(src + k + sizeof(C));
    next_back = C::load_reversed(src + mirror - sizeof(C));
    untangle(front, back, C::load_adjacent(twiddles + k));
    front.scaled(factor).store_adjacent(dst + k);
    back.scaled(factor).store_reversed(dst + mirror);
  }
  T* out = reinterpret_cast<T*>(dst);
  if (inverse) {
    out[0] = ends[0] + ends[1];
    out[1] = ends[1] - ends[0];
  } else {
    out[0] = (ends[0] + ends[1]) * 2 * factor.real[0];
    out[2 * m] = (ends[0] - ends[1]) * 2 * factor.real[0];
    out[1] = out[2 * m + 1] = 0;
  }
}

template <class T>
void twiddle_and_transpose(Element* dst, size_t pitch, const Element* src, const uint32_t* order, size_t length,
                           const Element* twiddles, const char* shifts) {
  using C = Complex<T>;
  for (size_t next = 0; next < length; next += C::kLanes, dst += pitch) {
    const size_t first = std::min(next, length - C::kLanes);
    // For two lanes, the real and the imaginary parts share one transposition.
    std::array<Vec, 4> parts[C::kLanes / 2];
    const auto part = [&](size_t i) SW_INLINE_LAMBDA -> Vec& { return parts[i / 4][i % 4]; };
    SW_UNROLL for (size_t i = 0; i < C::kLanes; ++i) {
      C product = C::at(src, order[first + i]) * C::at(twiddles + first + i);
      if (shifts != nullptr) product = product * C::splat(shifts + (first + i) * C::kWidth);
      part(i) = math::as<Vec>(product.real);
      part(C::kLanes + i) = math::as<Vec>(product.imag);
    }
    SW_UNROLL for (auto& four : parts) four = transposed<T>(four);
    SW_UNROLL for (size_t i = 0; i < C::kLanes; ++i) dst[i] = {part(i), part(C::kLanes + i)};
  }
}

template <class T>
void multiply(char* dst, const char* src, const char* factors, size_t count, bool conjugate, const Scale& scale) {
  using C = Complex<T>;
  const auto sign = C::sign(conjugate);
  const C factor = C::of(scale);
  for (size_t i = 0; i < count * C::kWidth; i += sizeof(C)) {
    C value = C::load_adjacent(src + i);
    value.imag *= sign;
    (value * C::load_adjacent(factors + i)).scaled(factor).store_adjacent(dst + i);
  }
}

template <class T>
void reverse_conjugate(char* dst, const char* src, Step step, size_t count) {
  // The sign of the imaginary part is the top bit of a number's last word.
  constexpr size_t kLastWord = 2 * sizeof(T) - sizeof(uint64_t);
  for (; count != 0; --count, dst -= step, src += step) {
    if constexpr (kLastWord != 0) write(dst, read<uint64_t>(src));
    write(dst + kLastWord, read<uint64_t>(src + kLastWord) ^ uint64_t{1} << 63);
  }
}

template <class T>
void multiply_add(char* dst, const char* a, const char* b, size_t count) {
  using V = math::Lanes<T>;
  const size_t bytes = count * sizeof(T);
  size_t i = 0;
  for (; i + sizeof(V) <= bytes; i += sizeof(V)) write(dst + i, read<V>(dst + i) + read<V>(a + i) * read<V>(b + i));
  for (; i < bytes; i += sizeof(T)) write(dst + i, read<T>(dst + i) + read<T>(a + i) * read<T>(b + i));
}

template <class T>
constexpr Kernels kKernels{
    .lanes = Complex<T>::kLanes,
    .width = Complex<T>::kWidth,
    .run_pass = run_pass<T>,
    .load = load_lines<T>,
    .store = store_lines<T>,
    .load_columns = load_columns<T>,
    .store_columns = store_columns<T>,
    .store_half_spectrum = store_half_spectrum<T>,
    .load_half_spectrum = load_half_spectrum<T>,
    .convert_half_spectrum = convert_half_spectrum<T>,
    .twiddle_and_transpose = twiddle_and_transpose<T>,
    .multiply = multiply<T>,
    .reverse_conjugate = reverse_conjugate<T>,
    .multiply_add = multiply_add<T>,
};

}  // namespace

constinit const Kernels kSingle = kKernels<float>;
constinit const Kernels kDouble = kKernels<double>;

}  // namespace sw::fft
