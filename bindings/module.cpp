// What embind exposes. Ops share one entry, because a function or a handle of embind's costs more than a small op.
#include <emscripten/bind.h>

#include "engine/parallel.h"
#include "op.h"
#include "wire.h"

namespace sw::bindings {
namespace {

/// The order is shared with js/call.ts. With Out, one more value follows the arguments.
enum class Form : uint8_t { Plain, Out, InPlace };

const Family* families = nullptr;

uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

template <class T>
T* pointer_to(uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// The op whose name is the first value in the scratch area, if it has this many parameters. Else 0.
uintptr_t find_op(size_t parameters) {
  const std::string_view name = wire::read_values(1)[0].text;
  end_call();
  for (const Family* family = families; family != nullptr; family = family->next) {
    for (const Op& op : family->ops) {
      if (name == op.name && op.parameters == parameters) return address_of(&op);
    }
  }
  return 0;
}

bool shares_storage(std::span<const Value> values, const Tensor& target) {
  for (const Value& value : values) {
    if (value.is_tensor() ? value.tensor->storage == target.storage : shares_storage(value.items(), target))
      return true;
  }
  return false;
}

/// Copies several results to as many destinations, once it is certain that all of them fit.
TensorList deliver_each(TensorList results, const Value& destinations) {
  const TensorList targets = destinations.to_tensors();
  if (targets.size() != results.size()) {
    fail(Error::Argument, "there are {} results, but out has {} tensors", results.size(), targets.size());
  }
  const auto delivered = new_tensor_list(results.size());
  for (size_t i = 0; i < results.size(); ++i) Out(&targets[i], false, true).fitted(results[i].sizes, results[i].dtype);
  for (size_t i = 0; i < results.size(); ++i) delivered[i] = Out(&targets[i], false, true).deliver(results[i]);
  return delivered;
}

/// Runs an op on the arguments in the scratch area, and returns where the results are.
uintptr_t invoke(uintptr_t op_address, int form_code) {
  const Op& op = *pointer_to<const Op>(op_address);
  const auto form = static_cast<Form>(form_code);
  const auto values = wire::read_values(op.parameters + (form == Form::Out ? 1 : 0));
  const bool has_out_list = form == Form::Out && values.back().is_list();
  Out out;
  if (form == Form::InPlace) out = Out(&values[0].to_tensor(), true, true);
  if (form == Form::Out && !has_out_list) {
    const Tensor& target = values.back().to_tensor();
    out = Out(&target, false, shares_storage(values.first(op.parameters), target));
  }

  const Results results = op.invoke(values.data(), out);
  TensorList tensors = results.tensors;
  Tensor delivered;
  if (results.kind != Results::Kind::Tensor) {
    wire::reserve_results(tensors.size());
    if (form == Form::Out) tensors = deliver_each(tensors, values.back());
  } else if (form != Form::Plain || tensors[0].origin == Tensor::kTemporary) {
    if (has_out_list) values.back().fail_expected("a tensor");
    delivered = out.deliver(tensors[0]);
    tensors = {&delivered, 1};
  }
  const double* written = wire::write_results(results.kind, tensors);
  end_call();
  return address_of(written);
}

uintptr_t allocate(double bytes) {
  char* storage = allocate_storage(static_cast<uint64_t>(bytes));
  hand_over(storage);
  end_call();
  return address_of(storage);
}

void release(uintptr_t storage) { free_storage(pointer_to<char>(storage)); }

uintptr_t scratch(size_t slots) { return address_of(wire::scratch(slots)); }

}  // namespace

Family::Family(std::span<const Op> ops) : ops(ops), next(std::exchange(families, this)) {}

EMSCRIPTEN_BINDINGS(stridewise) {
  emscripten::function("findOp", &find_op);
  emscripten::function("invoke", &invoke);
  emscripten::function("endCall", &end_call);
  emscripten::function("allocate", &allocate);
  emscripten::function("release", &release);
  emscripten::function("scratch", &scratch);
  emscripten::function("setThreadCount", &set_thread_count);
  emscripten::function("threadCount", &thread_count);
  emscripten::function("startWorkers", &start_workers);
}

}  // namespace sw::bindings
