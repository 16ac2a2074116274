// The constants that JavaScript shares with the C++, as TypeScript that the compiler writes into this file's object.
// The facade writes arguments and reads results and errors as the C++ structs themselves, so it needs their layouts.
#include <array>
#include <cstddef>
#include <string>

#include "invoke.h"
#include "kernels/random/mt19937.h"
#include "runtime/modules.h"
#include "runtime/parallel.h"

namespace sw::bindings {
namespace {

struct Member {
  constexpr Member(const char* name, auto value) : name(name), value(static_cast<int>(value)) {}

  const char* name;
  int value;
};

constexpr std::string digits(int value) {
  if (value < 0) return "-" + digits(-value);
  return (value < 10 ? std::string() : digits(value / 10)) + static_cast<char>('0' + value % 10);
}

/// `unit` turns offsets in bytes into those in words.
constexpr std::string enumeration(const char* name, std::initializer_list<Member> members, int unit = 1) {
  std::string text = std::string("export const enum ") + name + " {\n";
  for (const Member& member : members)
    text += std::string("  ") + member.name + " = " + digits(member.value / unit) + ",\n";
  return text + "}\n";
}

constexpr std::string dtypes() {
  std::string text = "export const DTYPE_NAMES = [";
  for (const DTypeTraits& traits : kDTypes) text += std::string("'") + traits.name + "', ";
  return text + "] as const;\n";
}

#define SW_MEMBER(Enum, name) {#name, Enum::name}

constexpr std::string module_text() {
  constexpr int kWord = 4;
  constexpr size_t kNumber = offsetof(Value, number);
  // A Dims is its size and then its values.
  constexpr size_t kValues = sizeof(Dims) - kMaxRank * sizeof(int64_t);
  return "// BEGIN: made from bindings/constants.cpp.\n" + dtypes() +
         enumeration("ValueAt",
                     {{"Position", offsetof(Value, position)},
                      {"Category", kNumber + offsetof(Scalar, category)},
                      {"Integer", kNumber + offsetof(Scalar, integer)},
                      {"Real", kNumber + offsetof(Scalar, real)},
                      {"Text", offsetof(Value, text)},
                      {"Tensor", offsetof(Value, tensor)},
                      {"Items", offsetof(Value, first_item)},
                      {"ItemCount", offsetof(Value, item_count)},
                      {"End", sizeof(Value)}},
                     kWord) +
         enumeration("TensorAt",
                     {{"Capacity", offsetof(Tensor, capacity)},
                      {"Origin", offsetof(Tensor, origin)},
                      {"DType", offsetof(Tensor, dtype)},
                      {"Offset", offsetof(Tensor, offset)},
                      {"Rank", offsetof(Tensor, sizes)},
                      {"Sizes", offsetof(Tensor, sizes) + kValues},
                      {"StrideCount", offsetof(Tensor, strides)},
                      {"Strides", offsetof(Tensor, strides) + kValues},
                      {"End", sizeof(Tensor)}},
                     kWord) +
         enumeration("OutcomeAt",
                     {{"Tensors", offsetof(Outcome, tensors)},
                      {"Count", offsetof(Outcome, count)},
                      {"Number", offsetof(Outcome, number)}},
                     kWord) +
         enumeration(
             "DetailAt",
             {{"Size", offsetof(Detail, size)}, {"Value", offsetof(Detail, integer)}, {"End", sizeof(Detail)}}) +
         enumeration("BytesOf", {{"Generator", sizeof(Generator)}, {"Op", sizeof(Op)}}) +
         enumeration("ModuleAt",
                     {{"Serial", offsetof(Module, serial)},
                      {"Bytes", offsetof(Module, bytes)},
                      {"Size", offsetof(Module, size)},
                      {"MemoryBase", offsetof(Module, memory_base)},
                      {"TableBase", offsetof(Module, table_base)},
                      {"TableSize", offsetof(Module, table_size)},
                      {"End", sizeof(Module)}},
                     kWord) +
         enumeration("ModulesAt",
                     {{"Version", offsetof(Modules, version)},
                      {"Pages", offsetof(Modules, pages)},
                      {"Slots", offsetof(Modules, slots)},
                      {"End", sizeof(Modules)}},
                     kWord) +
         enumeration("WorkerEntry",
                     {SW_MEMBER(WorkerEntry, First), SW_MEMBER(WorkerEntry, Linked), SW_MEMBER(WorkerEntry, Trapped)}) +
         enumeration("FusionAt", {{"Scope", offsetof(fusion::State, scope)},
                                  {"Version", offsetof(fusion::State, version)},
                                  {"MinElements", offsetof(fusion::State, min_elements)}}) +
         enumeration("Origin", {{"Fresh", Tensor::kFresh}, {"Shared", kSharedOrigin}}) +
         enumeration("Form", {SW_MEMBER(Form, Plain), SW_MEMBER(Form, Out), SW_MEMBER(Form, InPlace)}) +
         enumeration("Kind",
                     {SW_MEMBER(Value::Kind, None), SW_MEMBER(Value::Kind, Number), SW_MEMBER(Value::Kind, Text),
                      SW_MEMBER(Value::Kind, Tensor), SW_MEMBER(Value::Kind, List), SW_MEMBER(Value::Kind, Slice),
                      SW_MEMBER(Value::Kind, Generator)}) +
         enumeration("Category", {SW_MEMBER(Category, Bool),
                                  SW_MEMBER(Category, Int),
                                  SW_MEMBER(Category, Float),
                                  {"BigInt", static_cast<int>(Category::Int) | 1 << 8 * offsetof(Scalar, is_bigint)}}) +
         enumeration("Outcome",
                     {SW_MEMBER(Results::Kind, Tensor), SW_MEMBER(Results::Kind, List), SW_MEMBER(Results::Kind, False),
                      SW_MEMBER(Results::Kind, True), SW_MEMBER(Results::Kind, Number)}) +
         enumeration("NativeCode", {SW_MEMBER(Error, Index), SW_MEMBER(Error, Shape), SW_MEMBER(Error, DType),
                                    SW_MEMBER(Error, Argument), SW_MEMBER(Error, Memory), SW_MEMBER(Error, HeapFull)}) +
         enumeration("DetailKind",
                     {SW_MEMBER(Detail::Kind, Int), SW_MEMBER(Detail::Kind, Float), SW_MEMBER(Detail::Kind, Text),
                      SW_MEMBER(Detail::Kind, Ints), SW_MEMBER(Detail::Kind, Parameter)}) +
         "// END\n";
}

// The facade sets the flags beside a dtype or a category by writing the whole word.
static_assert(offsetof(Tensor, dtype) % 4 == 0 && offsetof(Tensor, number) / 4 == offsetof(Tensor, dtype) / 4 &&
              offsetof(Tensor, may_be_float) / 4 == offsetof(Tensor, dtype) / 4);
static_assert(offsetof(Scalar, category) == 0 && offsetof(Scalar, is_bigint) < 4);

}  // namespace

extern const auto kConstantsText = [] {
  std::array<char, module_text().size()> text{};
  module_text().copy(text.data(), text.size());
  return text;
}();

}  // namespace sw::bindings
