#include "ops/random.h"

#include <emscripten/emscripten.h>

#include "op.h"

namespace sw {

// Every runtime has Math.random and seeds it from the system, which is not so for `crypto`. A float carries 24 bits.
uint64_t host_entropy() {
  uint64_t bits = 0;
  for (int i = 0; i < 4; ++i) bits = (bits << 16) ^ static_cast<uint32_t>(emscripten_random() * 0x1p24F);
  return bits;
}

namespace bindings {
namespace {

constexpr Op kOps[] = {
    op<ops::manual_seed>("manualSeed"), op<ops::rand>("rand"),         op<ops::randn>("randn"),
    op<ops::randint>("randint"),        op<ops::randperm>("randperm"), op<ops::multinomial>("multinomial"),
};

const Family family(kOps);

}  // namespace
}  // namespace bindings
}  // namespace sw
