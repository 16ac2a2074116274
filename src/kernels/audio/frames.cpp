#include "kernels/audio/frames.h"

#include "kernels/audio/samples.h"

namespace sw::audio {
namespace {

/// The sum of a function of each value, which takes vectors and numbers.
template <class T, class Term>
SW_INLINE double sum_terms(const char* src, size_t count, const Term& term) {
  using V = math::Lanes<T, 4>;
  const char* const end = src + count * sizeof(T);
  V sums{};
  for (; src + sizeof(V) <= end; src += sizeof(V)) sums += term(read<V>(src));
  const auto [a, b, c, d] = math::parts_of<math::Lanes<T>>(sums);
  const auto lanes = (a + b) + (c + d);
  double sum = 0;
  SW_UNROLL for (size_t i = 0; i < 16 / sizeof(T); ++i) sum += lanes[i];
  for (; src != end; src += sizeof(T)) sum += term(read<T>(src));
  return sum;
}

}  // namespace

double sum_of(DType dtype, const char* src, size_t count) {
  return with_sample_type(dtype, [=]<class T>(T*) { return sum_terms<T>(src, count, [](auto x) { return x; }); });
}

double sum_of_squares(DType dtype, const char* src, size_t count, double center) {
  return with_sample_type(dtype, [=]<class T>(T*) {
    return sum_terms<T>(src, count, [mean = static_cast<T>(center)](auto x) { return (x - mean) * (x - mean); });
  });
}

void scale_and_add(DType dtype, char* dst, const char* src, double scale, size_t count) {
  with_sample_type(dtype, [=]<class T>(T*) {
    using V = math::Lanes<T>;
    for (size_t i = 0, bytes = count * sizeof(T); i < bytes; i += sizeof(V)) {
      write_within(dst + i, read<V>(src + i) + read<V>(dst + i) * static_cast<T>(scale), bytes - i);
    }
  });
}

void shape_frame(DType dtype, char* dst, const char* src, const char* window, size_t count, double mean,
                 double preemphasis) {
  with_sample_type(dtype, [=]<class T>(T*) {
    const auto shape = [&]<class V>(V, size_t at, size_t before) SW_INLINE_LAMBDA {
      const auto center = static_cast<T>(mean);
      const V step = (read<V>(src + at) - center) - (read<V>(src + before) - center) * static_cast<T>(preemphasis);
      write(dst + at, step * read<V>(window + at));
    };
    using V = math::Lanes<T, 2>;
    const size_t bytes = count * sizeof(T);
    shape(T{}, 0, 0);
    if (bytes <= sizeof(V)) {
      for (size_t i = sizeof(T); i < bytes; i += sizeof(T)) shape(T{}, i, i - sizeof(T));
      return;
    }
    // The last vector overlaps the one before, if it must.
    const size_t last = bytes - sizeof(V);
    for (size_t i = sizeof(T); i < last; i += sizeof(V)) shape(V{}, i, i - sizeof(T));
    shape(V{}, last, last - sizeof(T));
  });
}

void RunningSums::add(const char* frame, int sign) const {
  with_sample_type(dtype, [=, *this]<class T>(T*) {
    using V = math::Lanes<T>;
    for (size_t i = 0; i < count * sizeof(T); i += sizeof(V)) {
      const V term = read<V>(frame + i) * static_cast<T>(sign);
      write(sums + i, read<V>(sums + i) + term);
      if (squares != nullptr) write(squares + i, read<V>(squares + i) + term * read<V>(frame + i));
    }
  });
}

void RunningSums::normalize(char* dst, const char* frame, size_t frames) const {
  with_sample_type(dtype, [=, *this]<class T>(T*) {
    using V = math::Lanes<T>;
    const auto size = static_cast<T>(frames);
    for (size_t i = 0, bytes = count * sizeof(T); i < bytes; i += sizeof(V)) {
      const V sum = read<V>(sums + i);
      V value = read<V>(frame + i) - sum / size;
      if (squares != nullptr) {
        value = frames == 1 ? V{} : value / math::sqrt(read<V>(squares + i) / size - sum * sum / (size * size));
      }
      write_within(dst + i, value, bytes - i);
    }
  });
}

}  // namespace sw::audio
