#include "wire.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

extern "C" [[noreturn]] void sw_throw(int code, const char* format, const double* details, size_t count);

namespace sw::wire {
namespace {

enum class Tag : uint8_t { None, Bool, Int, Float, BigInt, Text, Tensor, List, Slice };

constexpr size_t kSmallScratch = 4096;
constexpr size_t kSlotsPerTensor = 3 + 2 * kMaxRank;

double small_area[kSmallScratch];
double* area = small_area;
size_t area_slots = kSmallScratch;

class Reader {
 public:
  std::span<const Value> values(size_t count, int position) {
    const auto list = temporary<Value>(count);
    for (size_t i = 0; i < count; ++i)
      read(*new (&list[i]) Value{.position = position < 0 ? static_cast<int>(i) : position});
    return list;
  }

 private:
  int64_t integer() { return __builtin_wasm_trunc_saturate_s_i64_f64(*next_++); }

  void read(Value& value) {
    const auto* head = reinterpret_cast<const uint32_t*>(next_++);
    const auto tag = static_cast<Tag>(head[0]);
    const uint32_t extra = head[1];
    value.kind = Value::Kind::Number;
    switch (tag) {
      case Tag::None: value.kind = Value::Kind::None; break;
      case Tag::Bool: value.number = extra != 0; break;
      case Tag::Int:
      case Tag::Float:
        value.number = *next_++;
        if (tag == Tag::Int) value.number.category = Category::Int;
        break;
      case Tag::BigInt:
        value.number.is_bigint = true;
        value.number.integer = *reinterpret_cast<const int64_t*>(next_++);
        value.number.real = *next_++;
        break;
      case Tag::Text:
        value.kind = Value::Kind::Text;
        value.text = {reinterpret_cast<const char*>(next_), extra};
        next_ += (extra + 7) / 8;
        break;
      case Tag::Tensor:
        value.kind = Value::Kind::Tensor;
        value.tensor = tensor(extra);
        break;
      default:
        value.kind = tag == Tag::List ? Value::Kind::List : Value::Kind::Slice;
        value.first_item = values(extra, value.position).data();
        value.item_count = extra;
    }
  }

  const Tensor* tensor(uint32_t dtype_and_rank) {
    Tensor& result = *new (temporary<Tensor>(1).data()) Tensor;
    const auto* words = reinterpret_cast<const uint32_t*>(next_++);
    result.storage = reinterpret_cast<char*>(words[0]);  // NOLINT(performance-no-int-to-ptr)
    result.capacity = words[1];
    result.origin = tensors_++;
    result.dtype = static_cast<DType>(dtype_and_rank & 0xFF);
    result.offset = integer();
    const int rank = static_cast<int>(dtype_and_rank >> 8);
    result.sizes.resize(rank);
    result.strides.resize(rank);
    for (int64_t& size : result.sizes) size = integer();
    for (int64_t& stride : result.strides) stride = integer();
    return &result;
  }

  const double* next_ = area;
  int tensors_ = 0;
};

double* write_words(double* slot, uint32_t low, uint32_t high) {
  auto* words = reinterpret_cast<uint32_t*>(slot);
  words[0] = low;
  words[1] = high;
  return slot + 1;
}

uint32_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

}  // namespace

double* scratch(size_t slots) {
  if (slots != 0 && slots <= area_slots) return area;
  double* wanted = slots == 0 ? small_area : static_cast<double*>(std::calloc(slots, sizeof(double)));
  if (wanted == nullptr) return nullptr;
  if (slots != 0) std::memcpy(wanted, area, area_slots * sizeof(double));
  if (area != small_area) std::free(area);
  area_slots = std::max(slots, kSmallScratch);
  return area = wanted;
}

std::span<const Value> read_values(size_t count) { return Reader().values(count, -1); }

void reserve_results(size_t count) {
  if (scratch(1 + count * kSlotsPerTensor) == nullptr)
    fail(Error::HeapFull, "cannot allocate {} bytes: out of memory", count * kSlotsPerTensor * 8);
}

const double* write_results(Results::Kind kind, TensorList tensors) {
  double* next = write_words(area, static_cast<uint32_t>(kind), tensors.size());
  for (const Tensor& tensor : tensors) {
    if (tensor.origin == Tensor::kFresh) hand_over(tensor.storage);
    next = write_words(next, tensor.origin, static_cast<uint32_t>(tensor.dtype) | tensor.rank() << 8);
    next = write_words(next, address_of(tensor.storage), tensor.capacity);
    *next++ = static_cast<double>(tensor.offset);
    for (const int64_t size : tensor.sizes) *next++ = static_cast<double>(size);
    for (const int64_t stride : tensor.strides) *next++ = static_cast<double>(stride);
  }
  return area;
}

}  // namespace sw::wire

// JavaScript spells the numbers, which keeps printf out of the binary.
void sw::raise_error(Error code, const char* format, std::initializer_list<Detail> details) {
  constexpr size_t kMostDetails = 8;
  double slots[2 * kMostDetails];
  double* next = slots;
  for (const Detail& detail : details) {
    next = wire::write_words(next, static_cast<uint32_t>(detail.kind), detail.size);
    std::memcpy(next++, &detail.integer, sizeof(double));
  }
  sw_throw(static_cast<int>(code), format, slots, details.size());
}
