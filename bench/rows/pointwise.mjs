// Arithmetic, comparisons and activations, element by element.
export default ({ size, floats, ints, bytes, mask }) => {
  const [height, width, count] = [size(640), size(640), size(1000000)];
  const image = [height, width, 3];
  const pair = (shape) => ({ x: floats(shape), y: floats(shape) });
  return {
    'x + y': {
      inputs: pair([count]),
      sw: { method: ({ x, y }) => x.add(y), out: ({ x, y, out }) => x.add(y, { out }) },
      torch: 'x + y',
      np: ({ x, y }, np) => np.add(x, y),
      tf: ({ x, y }, tf) => tf.add(x, y),
      jax: ({ x, y }) => x.add(y),
      ort: ({ x, y }, op) => op.Add(x, y),
      loop({ x, y, out }) {
        for (let i = 0; i < count; i++) out[i] = x[i] + y[i];
      },
    },
    'x * 0.5': {
      inputs: { x: floats([count]) },
      sw: ({ x }) => x.mul(0.5),
      torch: 'x * 0.5',
      np: ({ x }, np) => np.multiply(x, 0.5),
      tf: ({ x }, tf) => tf.mul(x, 0.5),
      jax: ({ x }) => x.mul(0.5),
      ort: ({ x }, op) => op.Mul(x, 0.5),
      loop({ x, out }) {
        for (let i = 0; i < count; i++) out[i] = x[i] * 0.5;
      },
    },
    '(x - mean) / std, 3-wide rows': {
      inputs: { x: floats(image), mean: floats([3]), std: floats([3], 0.2, 0.3) },
      tolerance: 1e-5,
      sw: ({ x, mean, std }) => x.sub(mean).div(std),
      torch: '(x - mean) / std',
      np: ({ x, mean, std, temp }, np) => np.divide(temp(np.subtract(x, mean)), std),
      tf: ({ x, mean, std }, tf) => tf.div(tf.sub(x, mean), std),
      jax: ({ x, mean, std }) => x.sub(mean).div(std),
      ort: ({ x, mean, std }, op) => op.Div(op.Sub(x, mean), std),
      loop({ x, mean, std, out }) {
        for (let i = 0; i < out.length; i += 3) for (let c = 0; c < 3; c++) out[i + c] = (x[i + c] - mean[c]) / std[c];
      },
    },
    'x * alpha, one for each 3-wide row': {
      inputs: { x: floats(image), alpha: floats([height, width, 1]) },
      sw: ({ x, alpha }) => x.mul(alpha),
      torch: 'x * alpha',
      np: ({ x, alpha }, np) => np.multiply(x, alpha),
      tf: ({ x, alpha }, tf) => tf.mul(x, alpha),
      jax: ({ x, alpha }) => x.mul(alpha),
      ort: ({ x, alpha }, op) => op.Mul(x, alpha),
      loop({ x, alpha, out }) {
        for (let i = 0; i < alpha.length; i++) for (let c = 0; c < 3; c++) out[3 * i + c] = x[3 * i + c] * alpha[i];
      },
    },
    'x * scale, one for each long row': {
      inputs: { x: floats([height * 4, width]), scale: floats([height * 4, 1]) },
      sw: ({ x, scale }) => x.mul(scale),
      torch: 'x * scale',
      np: ({ x, scale }, np) => np.multiply(x, scale),
      tf: ({ x, scale }, tf) => tf.mul(x, scale),
      jax: ({ x, scale }) => x.mul(scale),
      ort: ({ x, scale }, op) => op.Mul(x, scale),
      loop({ x, scale, out }) {
        for (let r = 0, i = 0; r < scale.length; r++) for (let c = 0; c < width; c++, i++) out[i] = x[i] * scale[r];
      },
    },
    'x + y.T': {
      inputs: { x: floats([height * 2, width]), y: floats([width, height * 2]) },
      sw: ({ x, y }) => x.add(y.T),
      torch: 'x + y.T',
      np: ({ x, y, temp }, np) => np.add(x, temp(np.transpose(y))),
      tf: ({ x, y }, tf) => tf.add(x, tf.transpose(y)),
      jax: ({ x, y }) => x.add(y.transpose()),
      ort: ({ x, y }, op) => op.Add(x, op.Transpose(y)),
      loop({ x, y, out }) {
        const rows = height * 2;
        for (let r = 0, i = 0; r < rows; r++) for (let c = 0; c < width; c++, i++) out[i] = x[i] + y[c * rows + r];
      },
    },
    'x > 0.25': {
      inputs: { x: floats([count]) },
      sw: ({ x }) => x.gt(0.25),
      torch: 'x > 0.25',
      np: ({ x }, np) => np.greater(x, 0.25),
      tf: ({ x }, tf) => tf.greater(x, 0.25),
      jax: ({ x }, np) => np.greater(x, 0.25),
      ort: ({ x }, op) => op.Greater(x, 0.25),
      loop({ x, out }) {
        for (let i = 0; i < count; i++) out[i] = +(x[i] > 0.25);
      },
    },
    'a & b, masks': {
      inputs: { a: mask([count * 4]), b: mask([count * 4]) },
      sw: ({ a, b }) => a.logicalAnd(b),
      torch: ['a & b', 'a.logical_and(b)'],
      np: ({ a, b }, np) => np.logical_and(a, b),
      tf: ({ a, b }, tf) => tf.logicalAnd(a, b),
      jax: ({ a, b }, np) => np.logicalAnd(a, b),
      ort: ({ a, b }, op) => op.And(a, b),
      loop({ a, b, out }) {
        for (let i = 0; i < out.length; i++) out[i] = a[i] & b[i];
      },
    },
    'x.clamp(0, 0.5)': {
      inputs: { x: floats([count]) },
      sw: ({ x }) => x.clamp(0, 0.5),
      torch: 'x.clamp(0, 0.5)',
      np: ({ x }, np) => np.clip(x, 0, 0.5),
      tf: ({ x }, tf) => tf.clipByValue(x, 0, 0.5),
      jax: ({ x }, np) => np.clip(x, 0, 0.5),
      ort: ({ x }, op) => op.Clip(x, 0, 0.5),
      loop({ x, out }) {
        for (let i = 0; i < count; i++) out[i] = Math.min(Math.max(x[i], 0), 0.5);
      },
    },
    sigmoid: {
      inputs: { x: floats([count], -8, 8) },
      tolerance: 1e-5,
      sw: ({ x }) => x.sigmoid(),
      torch: 'x.sigmoid()',
      np: ({ x, temp }, np) => np.reciprocal(temp(np.add(temp(np.exp(temp(np.negative(x)))), 1))),
      tf: ({ x }, tf) => tf.sigmoid(x),
      jax: ({ x }, np) => np.nn.sigmoid(x),
      ort: ({ x }, op) => op.Sigmoid(x),
      loop({ x, out }) {
        for (let i = 0; i < count; i++) out[i] = 1 / (1 + Math.exp(-x[i]));
      },
    },
    ...Object.fromEntries(
      ['Exp', 'Log', 'Tanh', 'Sin'].map((title) => {
        const name = title.toLowerCase();
        const row = {
          inputs: { x: floats([count], 0.01, 8) },
          tolerance: 1e-5,
          sw: ({ x }) => x[name](),
          torch: `x.${name}()`,
          np: ({ x }, np) => np[name](x),
          tf: ({ x }, tf) => tf[name](x),
          jax: ({ x }, np) => np[name](x),
          ort: ({ x }, op) => op[title](x),
        };
        return [name, row];
      }),
    ),
    gelu: {
      inputs: { x: floats([count], -4, 4) },
      tolerance: 1e-5,
      sw: ({ x }, sw) => sw.gelu(x),
      torch: 'F.gelu(x)',
      tf: ({ x }, tf) => tf.mul(tf.mul(x, 0.5), tf.add(tf.erf(tf.mul(x, Math.SQRT1_2)), 1)),
      jax: ({ x }, np) => np.nn.gelu(x, { approximate: false }),
      ort: ({ x }, op) => op.Gelu(x),
    },
    'uint8 / 255, to float32': {
      inputs: { x: bytes(image) },
      tolerance: 1e-6,
      sw: ({ x }) => x.div(255),
      torch: 'x / 255',
      np: ({ x, temp }, np) => np.divide(temp(x.astype('float32')), 255),
      tf: ({ x }, tf) => tf.div(tf.cast(x, 'float32'), 255),
      jax: ({ x }, np) => x.astype(np.float32).div(255),
      ort: ({ x }, op) => op.Div(op.Cast(x, { to: 'float32' }), 255),
      loop({ x, out }) {
        for (let i = 0; i < out.length; i++) out[i] = x[i] / 255;
      },
    },
    'float32 * int64 mask, broadcast': {
      inputs: { x: floats([32, 128, width]), kept: ints([32, 128, 1], 2) },
      sw: ({ x, kept }) => x.mul(kept),
      torch: 'x * kept',
      np: ({ x, kept, temp }, np) => np.multiply(x, temp(kept.astype('float32'))),
      tf: ({ x, kept }, tf) => tf.mul(x, tf.cast(kept, 'float32')),
      jax: ({ x, kept }) => x.mul(kept),
      ort: ({ x, kept }, op) => op.Mul(x, op.Cast(kept, { to: 'float32' })),
    },
    'maximum, uint8': {
      inputs: { x: bytes(image), y: bytes(image) },
      sw: ({ x, y }) => x.maximum(y),
      torch: 'x.maximum(y)',
      np: ({ x, y }, np) => np.maximum(x, y),
      tf: ({ x, y }, tf) => tf.maximum(x, y),
      jax: ({ x, y }, np) => np.maximum(x, y),
      ort: ({ x, y }, op) => op.Max(x, y),
      loop({ x, y, out }) {
        for (let i = 0; i < out.length; i++) out[i] = Math.max(x[i], y[i]);
      },
    },
    'x * y, float16': {
      inputs: { x: floats([count], -1, 1, 'float16'), y: floats([count], -1, 1, 'float16') },
      tolerance: 1e-3,
      sw: ({ x, y }) => x.mul(y),
      torch: 'x * y',
      np: ({ x, y }, np) => np.multiply(x, y),
      ort: ({ x, y }, op) => op.Mul(x, y),
    },
    'x + y, int64': {
      inputs: { x: ints([count], 1e6), y: ints([count], 1e6) },
      sw: ({ x, y }) => x.add(y),
      torch: 'x + y',
      np: ({ x, y }, np) => np.add(x, y),
      tf: ({ x, y }, tf) => tf.add(x, y),
      jax: ({ x, y }) => x.add(y),
      ort: ({ x, y }, op) => op.Add(x, y),
    },
    'x % 80, int64': {
      inputs: { x: ints([count], 1e6) },
      sw: ({ x }) => x.remainder(80),
      torch: 'x % 80',
      np: ({ x }, np) => np.mod(x, 80),
      jax: ({ x }, np) => np.remainder(x, 80),
      ort: ({ x }, op) => op.Mod(x, op.int([80], [])),
    },
    'x + y, 64 values': {
      inputs: pair([16, 4]),
      sw: ({ x, y }) => x.add(y),
      torch: 'x + y',
      np: ({ x, y }, np) => np.add(x, y),
      tf: ({ x, y }, tf) => tf.add(x, y),
      jax: ({ x, y }) => x.add(y),
      ort: ({ x, y }, op) => op.Add(x, y),
    },
    'x > 0.25, 64 values': {
      inputs: { x: floats([16, 4]) },
      sw: ({ x }) => x.gt(0.25),
      torch: 'x > 0.25',
      np: ({ x }, np) => np.greater(x, 0.25),
      tf: ({ x }, tf) => tf.greater(x, 0.25),
      jax: ({ x }, np) => np.greater(x, 0.25),
      ort: ({ x }, op) => op.Greater(x, 0.25),
    },
    'boxes * scale, 64 values': {
      inputs: { x: floats([16, 4]), y: floats([4]) },
      sw: ({ x, y }) => x.mul(y),
      torch: 'x * y',
      np: ({ x, y }, np) => np.multiply(x, y),
      tf: ({ x, y }, tf) => tf.mul(x, y),
      jax: ({ x, y }) => x.mul(y),
      ort: ({ x, y }, op) => op.Mul(x, y),
    },
  };
};
