// A stand-in for a segmentation model: `image` is [1, 3, 192, 256] from 0 to 1, and its one output is the logits of a
// mask, [1, 1, 48, 64]. Its weights are set to find warm colours.
import { buildModel } from '../../bench/contenders/onnx-model.cjs';

export const model = buildModel({ image: { dtype: 'float32', shape: [1, 3, 192, 256] } }, ({ image }, op) => {
  const pooled = op.AveragePool(image, { kernel_shape: [4, 4], strides: [4, 4] });
  return op.Conv(pooled, op.float([40, -15, -25], [1, 3, 1, 1]), op.float([-5]));
}).bytes;
