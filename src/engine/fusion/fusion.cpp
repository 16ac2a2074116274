// Decides for each mapping whether it is deferred, run with its deferred inputs, or left to the eager kernels.
#include "engine/fusion/fusion.h"

#include <algorithm>
#include <optional>

#include "engine/fusion/deferred.h"
#include "engine/fusion/evaluate.h"
#include "kernels/copy/convert.h"
#include "kernels/pointwise/functors.h"
#include "kernels/pointwise/where.h"

namespace sw::fusion {
namespace {

/// Nothing unless it is a copy or computes in float32. The eager kernels for bytes and halves beat the tape.
std::optional<Formula> formula_of(const Mapping& mapping) {
  if (mapping.kernel == nullptr) return Formula::Load;
  if (mapping.kernel == select_kernel(4) && mapping.result == DType::Float32) return Formula::Where;
  for (size_t f = 0; f < std::size(kFunctors); ++f) {
    if (kFunctors[f]->kernels[math::narrowest_kernel(DType::Float32)] == mapping.kernel) return static_cast<Formula>(f);
  }
  return {};
}

/// One element as `via`, and then as float32.
float value_of(const void* element, DType dtype, DType via) {
  alignas(16) char converted[kMaxWidth + kReadSlack];
  float value = 0;
  convert(converted, via, static_cast<const char*>(element), dtype, 1);
  convert(reinterpret_cast<char*>(&value), DType::Float32, converted, via, 1);
  return value;
}

/// Whether a tensor that does not overlap itself is all of its storage, with no dim reversed.
bool fills_storage(const Tensor& tensor) {
  return tensor.offset == 0 && tensor.numel() * tensor.width() == tensor.capacity && tensor.capacity <= INT32_MAX;
}

class Fuser {
 public:
  Fuser(const Tensor& out, Operands inputs, const Mapping& mapping, Formula formula)
      : out_(out), inputs_(inputs), mapping_(mapping), formula_(formula) {}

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
  bool may_defer() const {
    if (state.scope == 0 || !fits_tape(out_.dtype) || !fills_storage(out_)) return false;
    if (find_deferred(out_.storage) == nullptr && !(out_.origin == Tensor::kFresh && make_room())) return false;
    // What the call has made is gone when it ends.
    return std::ranges::none_of(inputs_, [](const Tensor* input) {
      return input->origin < 0 && input->numel() != 1 && find_deferred(input->storage) == nullptr;
    });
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
    const DType dtype = mapping_.result;
    if (has_source) return true;
    if (formula_ == Formula::Load) {
      const Tensor& input = *inputs_[0];
      return defers && input.dtype != dtype && input.width() + width_of(dtype) > 2 && input.numel() != 1;
    }
    if (defers || formula_ == Formula::Where) return defers;
    // Even for a lone op, the tape spares bytes their buffer, and likewise one value for each pixel.
    const bool has_pixels = out_.sizes[out_.rank() - 1] == 3;
    return std::ranges::any_of(inputs_, [&](const Tensor* input) {
      return is_mask(input->dtype) ? input->numel() == out_.numel() : has_pixels && 3 * input->numel() == out_.numel();
    });
  }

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
    // A plain copy is better at strides than a tape is.
    if (formula_ == Formula::Load && inputs_[0]->dtype == out_.dtype) return fused.cost() > apart + 1;
    Expression alone;
    return build(alone, false) && fused.cost() > apart + alone.cost();
  }

  bool build(Expression& expression, bool inlines) const {
    Builder builder(expression, out_);
    int terms[kMaxInputs] = {};
    for (size_t i = 0; i < inputs_.size(); ++i) {
      const Tensor& input = *inputs_[i];
      const DType wanted = mapping_.inputs[i];
      if (input.numel() == 1) {
        terms[i] = builder.constant(value_of(input.data(), input.dtype, wanted));
        continue;
      }
      terms[i] =
          inlines && sources_[i] != nullptr ? builder.inline_view(sources_[i]->expression, input) : builder.load(input);
      if (fits_tape(wanted)) terms[i] = builder.convert(terms[i], input.dtype, wanted);
    }
    for (int i = static_cast<int>(inputs_.size()), n = 0; i < inputs_of(formula_); ++i, ++n)
      terms[i] = builder.constant(read<float>(static_cast<const math::Arguments*>(mapping_.params)->numbers + n));
    int result = terms[0];
    if (formula_ == Formula::Div) {
      result = builder.divide(terms[0], terms[1]);
    } else if (formula_ != Formula::Load) {
      result = builder.apply(formula_, terms[0], terms[1], terms[2]);
    }
    return builder.finish(fits_tape(out_.dtype) ? builder.convert(result, mapping_.result, out_.dtype) : result);
  }

  const Tensor& out_;
  Operands inputs_;
  const Mapping& mapping_;
  Formula formula_;
  Deferred* sources_[kMaxInputs];
};

bool try_fuse(const Tensor& out, Operands inputs, const Mapping& mapping, Role role) {
  if (out.numel() < std::max<uint32_t>(state.min_elements, 2) || is_storage_only(out.dtype) || is_complex(out.dtype))
    return false;
  const auto formula = formula_of(mapping);
  return formula && !may_overlap_itself(out) && Fuser(out, inputs, mapping, *formula).run(role);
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
