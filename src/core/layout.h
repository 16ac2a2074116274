// Which strides a new tensor gets. PyTorch's choices show in what `view` later accepts, so they are followed.
#pragma once

#include "core/tensor.h"

namespace sw {

enum class MemoryFormat : uint8_t { Contiguous, ChannelsLast, Preserve };

/// Dense strides for `sizes`, with the dims of `order` from outermost to innermost.
Dims strides_in_order(const Dims& sizes, const Dims& order);

/// Dense strides for `sizes`, with the dim of the channels innermost and the others in their order.
Dims channels_last_strides(const Dims& sizes, int channel_dim = 1);

/// Dense strides for `sizes` in the dim order of `operands`, which broadcast to it. Earlier operands weigh more.
Dims strides_following(const Dims& sizes, Operands operands);

/// Dense strides for the shape of `model` in a format. `Preserve` keeps its dim order.
Dims strides_in_format(const Tensor& model, MemoryFormat format);

bool has_format(const Tensor& tensor, MemoryFormat format);

/// The format whose dim order the strides have, gaps aside.
MemoryFormat nearest_format(const Tensor& tensor);

/// Whether PyTorch takes a batch of images or volumes for channels last.
bool is_channels_last(const Tensor& input);

/// A batch of signals as images of one row, which is how PyTorch sees their layout. Other ranks stay as they are.
Tensor signals_as_images(Tensor input);

/// The dims from outermost to innermost in memory.
Dims dim_order(const Tensor& tensor);

}  // namespace sw
