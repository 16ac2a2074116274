#include "invoke.h"

#include "engine/copy/copy.h"

namespace sw::bindings {

Tensor only_result;

namespace {

Outcome outcome;

bool shares_storage(std::span<const Value> values, const Tensor& target) {
  for (const Value& value : values) {
    if (value.is_tensor() ? value.tensor->storage == target.storage : shares_storage(value.items(), target))
      return true;
  }
  return false;
}

/// Whether there is a complex tensor among the values, or the name of a complex dtype.
bool has_complex(std::span<const Value> values) {
  for (const Value& value : values) {
    if (value.is_tensor()) {
      if (is_complex(value.tensor->dtype)) return true;
    } else if (value.is_list()) {
      if (has_complex(value.items())) return true;
    } else if (value.is_text() && value.text.size() > 8) {
      if (value.text == name_of(DType::Complex64) || value.text == name_of(DType::Complex128)) return true;
    }
  }
  return false;
}

Op::Invoke dispatch(const Op& op, Form form, const Value* values) {
  if (op.invoke == op.invoke_complex || !has_complex({values, op.parameters + (form == Form::Out ? 1U : 0U)}))
    return op.invoke;
  if (op.invoke_complex == nullptr)
    fail(Error::DType, "does not take complex dtypes; work on .real, .imag, .abs() or viewAsReal() of the tensor");
  return op.invoke_complex;
}

/// Whether a list after the input holds an index that reads elements, which a view does not.
bool has_advanced_index(std::span<const Value> values) {
  for (const Value& value : values.subspan(1)) {
    for (const Value& item : value.items()) {
      if (item.is_tensor() || item.is_bool()) return true;
    }
  }
  return false;
}

/// Computes the deferred tensors among the values: all of them, or only those that may be read as a number.
void settle(std::span<const Value> values, bool is_all, void (*action)(const char*) = fusion::settle) {
  for (const Value& value : values) {
    if (!value.is_tensor()) {
      settle(value.items(), is_all, action);
    } else if (is_all || value.tensor->numel() == 1) {
      action(value.tensor->storage);
    }
  }
}

/// Gives the op its role while something is deferred, and computes what it cannot take as it is.
[[gnu::noinline]] void meet_deferred(const Op& op, bool is_real, Form form, const Value* values) {
  const std::span<const Value> arguments{values, op.parameters};
  const bool takes_deferred = op.role != fusion::Role::None && is_real && !has_advanced_index(arguments);
  settle(arguments, !takes_deferred);
  if (form != Form::Plain && !takes_deferred)
    settle({values + (form == Form::Out ? op.parameters : 0), 1}, true, fusion::prepare_write);
  for (int i = 0; i < op.parameters; ++i) {
    if (contains(op.writes, i)) settle({values + i, 1}, true, fusion::prepare_write);
  }
  if (takes_deferred) fusion::state.role = op.role;
}

/// Copies several results to as many destinations, once it is certain that all of them fit.
TensorList deliver_each(TensorList results, const Value& destinations) {
  const TensorList targets = destinations.to_tensors();
  if (targets.size() != results.size()) {
    fail(Error::Argument, "there are {} results, but out has {} tensors", results.size(), targets.size());
  }
  const auto delivered = new_tensor_list(results.size());
  const auto sources = new_tensor_list(results.size());
  for (size_t i = 0; i < results.size(); ++i) {
    delivered[i] = Out(&targets[i], false, true).fitted(results[i].sizes, results[i].dtype);
    const bool may_be_overwritten = results[i].origin >= 0 && shares_storage(destinations.items(), results[i]);
    sources[i] = may_be_overwritten ? copy_of(results[i], results[i].dtype) : results[i];
  }
  for (size_t i = 0; i < results.size(); ++i) copy_elements(delivered[i], sources[i]);
  return delivered;
}

void return_list(const Results& results, const Value* destinations) {
  const TensorList tensors = destinations != nullptr ? deliver_each(results.tensors, *destinations) : results.tensors;
  for (const Tensor& tensor : tensors) {
    if (tensor.origin == Tensor::kTemporary) const_cast<Tensor&>(tensor) = copy_of(tensor, tensor.dtype);
  }
  for (size_t i = 0; i < tensors.size(); ++i) {
    if (tensors[i].origin != Tensor::kFresh || hand_over(tensors[i].storage)) continue;
    int earlier = static_cast<int>(i) - 1;
    while (tensors[earlier].storage != tensors[i].storage) --earlier;
    const_cast<Tensor&>(tensors[i]).origin = kSharedOrigin - earlier;
  }
  fusion::end_fused_call(nullptr);
  outcome = {static_cast<uint32_t>(results.kind), tensors.data(), tensors.size()};
}

/// Where the op may compute. A list of destinations is filled afterwards instead.
Out out_for(const Op& op, Form form, const Value* values, const Value* destination) {
  Out out;
  if (form == Form::InPlace) out = Out(&values[0].to_tensor(), true, true);
  if (destination != nullptr && (op.returns_tensor || !destination->is_list())) {
    const Tensor& target = destination->to_tensor();
    out = Out(&target, false, shares_storage({values, op.parameters}, target));
  }
  return out;
}

void return_tensor(const Results& results, Form form, const Out& out, const Value* destination) {
  // Refuses a list as `out`, for an op such as `max` whose arguments decide how many results it has.
  if (destination != nullptr) destination->to_tensor();
  if (results.tensors.data() != &only_result) only_result = results.tensors[0];
  if (form != Form::Plain || only_result.origin == Tensor::kTemporary) out.deliver(only_result);
  if (only_result.origin == Tensor::kFresh) hand_over(only_result.storage);
  fusion::end_fused_call(only_result.storage);
  end_call();
  outcome = {static_cast<uint32_t>(Results::Kind::Tensor), &only_result, 1};
}

}  // namespace

const Outcome& invoke(const Op& op, Form form, const Value* values) {
  const Value* destination = form == Form::Out ? values + op.parameters : nullptr;
  const Out out = out_for(op, form, values, destination);
  const Op::Invoke function = dispatch(op, form, values);
  if (fusion::state.version != 0) {
    meet_deferred(op, function == op.invoke, form, values);
  } else if (op.role == fusion::Role::Defers && function == op.invoke) {
    fusion::state.role = op.role;
  }
  const Results results = function(values, out);
  if (results.kind == Results::Kind::Tensor) {
    return_tensor(results, form, out, destination);
  } else if (results.kind == Results::Kind::Number) {
    outcome = {static_cast<uint32_t>(results.kind), nullptr, 0, *results.tensors[0].data<double>()};
    fusion::end_fused_call(nullptr);
  } else {
    return_list(results, destination);
  }
  return outcome;
}

}  // namespace sw::bindings
