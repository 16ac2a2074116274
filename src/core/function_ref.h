#pragma once

#include <type_traits>

namespace sw {

template <class Signature>
class FunctionRef;

/// A borrowed callable, so that the engine's loops need not be templates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)
      : callable_(&callable),
        call_([](const void* target, Args... args) { return (*static_cast<const Callable*>(target))(args...); }) {}

  Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace sw
