// These are called from many places, where inlining them would only lengthen the download.
#include "engine/fusion/assembler.h"

#include "runtime/modules.h"

namespace sw::fusion {
namespace {

constexpr uint8_t kInteger = 0x7F;
constexpr uint8_t kVector = 0x7B;

}  // namespace

[[gnu::noinline]] Assembler& Assembler::byte(uint8_t value) {
  if (size_ < room_.size()) room_[size_] = value;
  ++size_;
  return *this;
}

[[gnu::noinline]] Assembler& Assembler::bytes(std::span<const uint8_t> values) {
  for (const uint8_t value : values) byte(value);
  return *this;
}

[[gnu::noinline]] Assembler& Assembler::number(uint32_t value) {
  for (; value >= 0x80; value >>= 7) byte(value | 0x80);
  return byte(value);
}

[[gnu::noinline]] Assembler& Assembler::op(Op code) {
  const auto value = static_cast<uint32_t>(code);
  return value < 0x100 ? byte(value) : byte(0xFD).number(value - 0x100);
}

[[gnu::noinline]] Assembler& Assembler::integer(int32_t value) {
  op(Op::Integer);
  for (; value < -0x40 || value >= 0x40; value >>= 7) byte(value | 0x80);
  return byte(value & 0x7F);
}

[[gnu::noinline]] Assembler& Assembler::op(Op code, uint32_t immediate) { return op(code).number(immediate); }

[[gnu::noinline]] Assembler& Assembler::memory(Op code, uint32_t offset) { return op(code, 0).number(offset); }

Assembler& Assembler::increase(uint32_t local, int32_t amount) {
  return get(local).integer(amount).op(Op::Add).set(local);
}

Assembler& Assembler::check(uint32_t pointer, int32_t offset, int32_t size) {
  if (!__has_feature(address_sanitizer)) return *this;
  for (const int32_t at : {offset, offset + size - 1}) {
    // The shadow of 8 bytes is 0 if all may be touched, and else at most how many may.
    const auto address = [&]() -> Assembler& { return get(pointer).integer(at).op(Op::Add); };
    const auto shadow = [&]() -> Assembler& {
      return address().integer(3).op(Op::ShiftRight).memory(Op::LoadSignedByte, 0);
    };
    shadow().begin(Op::If);
    shadow();
    address().integer(7).op(Op::And).op(Op::SignedAtMost).begin(Op::If).op(Op::Trap).op(Op::End).op(Op::End);
  }
  return *this;
}

void write_module(Assembler& out, uint32_t integers, uint32_t vectors, std::span<const Assembler> parts) {
  const uint8_t limits = is_memory_shared() ? 3 : 1;
  // The header, and then the sections of types, imports, functions and exports, each with its number and length.
  out.bytes({0, 'a', 's', 'm', 1, 0, 0, 0});
  out.bytes({1, 7, 1, 0x60, 3, kInteger, kInteger, kInteger, 0});
  out.bytes({2, 18, 1, 3, 'e', 'n', 'v', 6, 'm', 'e', 'm', 'o', 'r', 'y', 2, limits, 0}).number(65536);
  out.bytes({3, 2, 1, 0});
  out.bytes({7, 7, 1, 3, 'r', 'u', 'n', 0, 0});

  uint8_t room[2][16];
  Assembler locals(room[0]);
  locals.number(2).number(integers).byte(kInteger).number(vectors).byte(kVector);
  size_t size = locals.size() + 1;
  for (const Assembler& part : parts) size += part.size();
  Assembler sizes(room[1]);
  sizes.number(1).number(size);
  out.byte(10).number(sizes.size() + size).bytes(sizes.written()).bytes(locals.written());
  for (const Assembler& part : parts) out.bytes(part.written());
  out.op(Op::End);
}

}  // namespace sw::fusion
