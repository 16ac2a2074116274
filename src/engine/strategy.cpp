#include "engine/strategy.h"

namespace sw {

bool reached_strategies[static_cast<size_t>(Strategy::Count)];

}  // namespace sw
