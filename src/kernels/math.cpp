#include "kernels/math.h"

namespace sw::math {

F64 exp(F64 x) { return exp<F64>(x); }
F64 log(F64 x) { return log<F64>(x); }

}  // namespace sw::math
