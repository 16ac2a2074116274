#include "kernels/offsets.h"

namespace sw {
namespace {

/// Converts whole groups of eight. Returns false if any index is out of bounds.
template <size_t kWidth>
bool convert_groups(Step* offsets, const Step* addends, const char* indices, size_t count, const IndexedDim& dim) {
  const Vec size = wasm_i32x4_splat(static_cast<int32_t>(dim.size));
  const Vec wrap = wasm_i32x4_splat(dim.wraps ? static_cast<int32_t>(dim.size) : 0);
  const Vec step = wasm_i32x4_splat(dim.step);
  Vec highest = wasm_i32x4_const_splat(0);
  Vec too_wide = highest;
  const auto quad = [&] {
    Vec index = load(indices);
    if constexpr (kWidth == 8) index = low_words(index, load(indices + 16));
    const Vec negative = wasm_i32x4_shr(index, 31);
    if constexpr (kWidth == 8) {
      too_wide = wasm_v128_or(too_wide, wasm_v128_xor(negative, high_words(load(indices), load(indices + 16))));
    }
    index = wasm_i32x4_add(index, wasm_v128_and(negative, wrap));
    highest = wasm_u32x4_max(highest, index);
    indices += 4 * kWidth;
    return wasm_i32x4_mul(index, step);
  };
  for (; count != 0; count -= 8, offsets += 8) {
    Vec first = quad();
    Vec second = quad();
    if (addends != nullptr) {
      first = wasm_i32x4_add(first, load(addends));
      second = wasm_i32x4_add(second, load(addends + 4));
      addends += 8;
    }
    store(offsets, first);
    store(offsets + 4, second);
  }
  return !wasm_v128_any_true(wasm_v128_or(too_wide, wasm_u32x4_ge(highest, size)));
}

}  // namespace

size_t to_offsets(Step* offsets, const Step* addends, const char* indices, size_t index_width, size_t count,
                  const IndexedDim& dim) {
  size_t done = dim.size <= INT32_MAX ? count / 8 * 8 : 0;
  const auto convert = index_width == 8 ? convert_groups<8> : convert_groups<4>;
  // After a failure, the scalar loop starts over to find the culprit.
  if (done != 0 && !convert(offsets, addends, indices, done, dim)) done = 0;
  for (; done < count; ++done) {
    int64_t index = index_width == 8 ? read<int64_t>(indices + 8 * done) : read<int32_t>(indices + 4 * done);
    if (dim.cycles && dim.size != 0) index %= dim.size;
    if (index < 0 && dim.wraps) index += dim.size;
    if (index < 0 || index >= dim.size) break;
    offsets[done] = (addends != nullptr ? addends[done] : 0) + static_cast<Step>(index) * dim.step;
  }
  return done;
}

void add_offsets(Step* offsets, const Step* addends, const char* entries, size_t count) {
  for (size_t i = 0; i < count; i += 4) {
    const Vec entry = load(entries + i * sizeof(Step));
    store(offsets + i, addends != nullptr ? wasm_i32x4_add(entry, load(addends + i)) : entry);
  }
}

void repeat_offsets(Step* offsets, const int64_t* repeats, size_t count, Step step) {
  Vec offset = wasm_i32x4_const_splat(0);
  for (size_t i = 0; i < count; ++i) {
    // Writing too many spares most counts a branch. The next offset overwrites them.
    Step* end = offsets + repeats[i];
    do {
      store(offsets, offset);
      store(offsets + 4, offset);
      offsets += kRepeatSlack;
    } while (offsets < end);
    offsets = end;
    offset = wasm_i32x4_add(offset, wasm_i32x4_splat(step));
  }
}

}  // namespace sw
