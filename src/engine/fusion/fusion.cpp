// Decides for each mapping whether it is deferred, run with its deferred inputs, or left to the eager kernels.
#include "engine/fusion/fusion.h"

#include <algorithm>

#include "engine/fusion/deferred.h"
#include "engine/fusion/evaluate.h"
#include "kernels/copy/convert.h"
#include "kernels/pointwise/functors.h"
#include "kernels/pointwise/where.h"

namespace sw::fusion {
namespace {

/// Whether it is a copy, a functor or `where`, on real numbers. Other kernels have arguments that only they know.
bool is_known(Operands inputs, const Mapping& mapping) {
  if (std::ranges::any_of(inputs, [](const Tensor* input) { return is_complex(input->dtype); })) return false;
  return mapping.kernel == nullptr || mapping.functor != nullptr ||
         mapping.kernel == select_kernel(width_of(mapping.result));
}

/// Whether a tensor that does not overlap itself is all of its storage, with no dim reversed.
bool fills_storage(const Tensor& tensor) {
  return tensor.offset == 0 && tensor.numel() * tensor.width() == tensor.capacity && tensor.capacity <= INT32_MAX;
}

class Fuser {
 public:
  Fuser(const Tensor& out, Operands inputs, const Mapping& mapping)
      : out_(out), inputs_(lasting_, inputs.size()), mapping_(mapping) {
    std::ranges::copy(inputs, lasting_);
  }

  bool run(Role role) {
    // Each round that does not decide computes one deferred input.
    for (;;) {
      const bool defers = role == Role::Defers && may_defer();
      if (!defers) prepare_write(out_.storage);
      Deferred* costliest = find_sources();
      if (!pays(defers, costliest != nullptr)) return false;
      if (const Deferred* overused = find_overused()) {
        settle(overused->expression.target.storage);
      } else if (Expression expression; build(expression, true) && !spoils_layout(expression)) {
        for (size_t i = 0; i < inputs_.size(); ++i) {
          if (sources_[i] != nullptr) sources_[i]->uses += share_of(i);
        }
        defers ? defer(expression, out_) : evaluate(expression);
        return true;
      } else if (costliest != nullptr) {
        settle(costliest->expression.target.storage);
      } else {
        return false;
      }
    }
  }

 private:
  /// A write to a computed tensor is never deferred: after an interruption it could not be done again.
  bool may_defer() {
    if (state.scope == 0 || !fills_storage(out_)) return false;
    if (find_deferred(out_.storage) == nullptr && !(out_.origin == Tensor::kFresh && make_room())) return false;
    // What the call has made is gone when it ends.
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const Tensor& input = *inputs_[i];
      if (input.origin >= 0 || input.numel() == 1 || copies_[i] || find_deferred(input.storage) != nullptr) continue;
      copies_[i] = lasting_copy(input);
      if (!copies_[i]) return false;
      lasting_[i] = &*copies_[i];
    }
    return true;
  }

  /// Returns the deferred input with the most terms.
  Deferred* find_sources() {
    Deferred* costliest = nullptr;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      Deferred* source = sources_[i] = find_deferred(inputs_[i]->storage);
      if (source != nullptr && (costliest == nullptr || source->expression.count > costliest->expression.count))
        costliest = source;
    }
    return costliest;
  }

  bool pays(bool defers, bool has_source) const {
    if (has_source) return true;
    if (is_copy()) return defers && inputs_[0]->dtype != out_.dtype && inputs_[0]->numel() != 1;
    if (defers) return true;
    if (out_.numel() / tuning::fusion::kFedTimes < state.min_elements) return false;
    // Even for a lone op, a loop spares its buffer to an operand that is converted or broadcast.
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const int64_t count = inputs_[i]->numel();
      if (count != 1 && (count != out_.numel() || inputs_[i]->dtype != mapping_.inputs[i])) return true;
    }
    return false;
  }

  bool is_copy() const { return mapping_.kernel == nullptr; }

  /// How many times over this op takes in the elements of a deferred input.
  float share_of(size_t input) const {
    if (input > 0 && sources_[input] == sources_[input - 1]) return 0;
    return static_cast<float>(out_.numel() * inputs_[input]->width()) / static_cast<float>(inputs_[input]->capacity);
  }

  /// A deferred input that is better computed once and for all, since too much work would be done again.
  const Deferred* find_overused() const {
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const Deferred* source = sources_[i];
      if (source != nullptr && (source->is_overused(share_of(i)) || inputs_[i]->numel() == 1)) return source;
    }
    return nullptr;
  }

  /// Whether it is better to store the sources, each in its own layout. Otherwise all their loads may become strided.
  bool spoils_layout(const Expression& fused) const {
    constexpr int kStoreCost = 2;
    int apart = 0;
    for (size_t i = 0; i < inputs_.size(); ++i) {
      if (sources_[i] != nullptr) apart += sources_[i]->expression.cost() + kStoreCost;
    }
    if (apart == 0 || fused.rank == 1) return false;
    // The copy engine is better at strides than a buffer is.
    if (is_copy() && inputs_[0]->dtype == out_.dtype) return fused.cost() > apart + 1;
    Expression alone;
    return build(alone, false) && fused.cost() > apart + alone.cost();
  }

  int add_input(Builder& builder, size_t i, bool inlines) const {
    const Tensor& input = *inputs_[i];
    const DType wanted = mapping_.inputs[i];
    if (input.numel() == 1) return builder.constant(input.data(), input.dtype, wanted);
    if (!inlines || sources_[i] == nullptr) return builder.load(input, wanted);
    return builder.convert(builder.inline_view(sources_[i]->expression, input), wanted);
  }

  int add_result(Builder& builder, bool inlines) const {
    int terms[kMostArguments] = {add_input(builder, 0, inlines)};
    if (is_copy()) return terms[0];
    if (mapping_.functor == &math::kDiv && mapping_.result == DType::Float32 && inputs_[1]->numel() == 1) {
      float divisor = 0;
      convert(reinterpret_cast<char*>(&divisor), DType::Float32, inputs_[1]->data(), inputs_[1]->dtype, 1);
      if (const auto product = builder.divide(terms[0], divisor)) return *product;
    }
    size_t count = 1;
    for (; count < inputs_.size(); ++count) terms[count] = add_input(builder, count, inlines);
    for (size_t n = 0; n < mapping_.numbers; ++n) {
      const DType dtype = mapping_.inputs[0];
      terms[count++] =
          builder.constant(static_cast<const math::Arguments*>(mapping_.params)->numbers + n, dtype, dtype);
    }
    return builder.apply(mapping_, {terms, count});
  }

  bool build(Expression& expression, bool inlines) const {
    Builder builder(expression, out_);
    builder.convert(add_result(builder, inlines), out_.dtype);
    return builder.finish();
  }

  const Tensor& out_;
  /// The inputs, or their copies.
  const Tensor* lasting_[kMaxInputs];
  std::optional<Tensor> copies_[kMaxInputs];
  Operands inputs_;
  const Mapping& mapping_;
  Deferred* sources_[kMaxInputs];
};

bool try_fuse(const Tensor& out, Operands inputs, const Mapping& mapping, Role role) {
  if (out.numel() < std::max<uint32_t>(state.min_elements, 2) || is_storage_only(out.dtype) || is_complex(out.dtype))
    return false;
  return is_known(inputs, mapping) && !may_overlap_itself(out) && Fuser(out, inputs, mapping).run(role);
}

}  // namespace

State state;

bool fuse(const Tensor& out, Operands inputs, const Mapping& mapping) {
  const Role role = std::exchange(state.role, Role::None);
  const bool is_done = try_fuse(out, inputs, mapping, role);
  if (!is_done) {
    for (const Tensor* input : inputs) settle(input->storage);
    prepare_write(out.storage);
  }
  state.role = role;
  return is_done;
}

}  // namespace sw::fusion
