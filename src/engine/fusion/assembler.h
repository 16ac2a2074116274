// Writes WebAssembly's binary format.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>

namespace sw::fusion {

/// Those from 0x100 on follow the prefix of vector instructions.
enum class Op : uint16_t {
  Trap = 0x00,
  Loop = 0x03,
  If = 0x04,
  End = 0x0B,
  Branch = 0x0C,
  BranchIf = 0x0D,
  Get = 0x20,
  Set = 0x21,
  LoadInteger = 0x28,
  LoadSignedByte = 0x2C,
  Integer = 0x41,
  SignedAtMost = 0x4C,
  Less = 0x49,
  AtMost = 0x4D,
  Add = 0x6A,
  Sub = 0x6B,
  Mul = 0x6C,
  And = 0x71,
  ShiftRight = 0x76,
  Load = 0x100,
  /// Those for 2, 4 and 8 bytes follow.
  LoadByteSplat = 0x107,
  Store = 0x10B,
  Shuffle = 0x10D,
  Swizzle = 0x10E,
  SplatInteger = 0x111,
  LanesGreater = 0x13B,
  VectorAnd = 0x14E,
  VectorOr = 0x150,
  StoreLane = 0x15A,
  AddFloats = 0x1E4,
};

class Assembler {
 public:
  explicit Assembler(std::span<uint8_t> room) : room_(room) {}

  /// Whether all that was written has found room.
  bool fits() const { return size_ <= room_.size(); }
  size_t size() const { return size_; }
  std::span<const uint8_t> written() const { return room_.first(std::min(size_, room_.size())); }

  Assembler& byte(uint8_t value);
  Assembler& bytes(std::span<const uint8_t> values);
  Assembler& bytes(std::initializer_list<uint8_t> values) { return bytes({values.begin(), values.size()}); }
  Assembler& number(uint32_t value);

  Assembler& op(Op code);
  Assembler& op(Op code, uint32_t immediate);
  Assembler& get(uint32_t local) { return op(Op::Get, local); }
  Assembler& set(uint32_t local) { return op(Op::Set, local); }
  Assembler& integer(int32_t value);
  /// A load or a store, at any alignment.
  Assembler& memory(Op code, uint32_t offset);
  /// Comes before an access of so many bytes. With ASan, it traps if the first or the last is poisoned.
  Assembler& check(uint32_t pointer, int32_t offset, int32_t size);
  /// A loop or an `if` that gives no value.
  Assembler& begin(Op code) { return op(code, 0x40); }
  Assembler& increase(uint32_t local, int32_t amount);

 private:
  std::span<uint8_t> room_;
  size_t size_ = 0;
};

/// Writes a module that imports the memory and exports one function as `run`. That takes three integers, and has so
/// many more integers and then vectors as locals. Its code is `parts`, one after the other.
void write_module(Assembler& out, uint32_t integers, uint32_t vectors, std::span<const Assembler> parts);

}  // namespace sw::fusion
