// Chains of pointwise ops, as programs write them. In a scope each runs as one pass.
// jax-js is several times faster where sizes are multiples of 4, so on any seed half of the rows have round sizes, and
// the others odd ones.

const BLEND = {
  tolerance: 1e-5,
  sw: ({ x, y, a }, sw) => x.mul(a).add(y.mul(sw.sub(1, a))),
  torch: 'x * a + y * (1 - a)',
  tf: ({ x, y, a }, tf) => tf.add(tf.mul(x, a), tf.mul(y, tf.sub(1, a))),
  jax: ({ x, y, a }, np) => x.mul(a.ref).add(y.mul(np.subtract(1, a))),
  ort: ({ x, y, a }, op) => op.Add(op.Mul(x, a), op.Mul(y, op.Sub(1, a))),
};

const blendLoop = (channels) =>
  function loop({ x, y, a, out }) {
    for (let p = 0, i = 0; p < a.length; p++) {
      for (let c = 0; c < channels; c++, i++) out[i] = x[i] * a[p] + y[i] * (1 - a[p]);
    }
  };

const FIVE_OPS = {
  tolerance: 1e-5,
  sw: ({ x }) => x.mul(2).add(1).abs().mul(x).sub(3),
  torch: '(x * 2 + 1).abs() * x - 3',
  np: ({ x, temp }, np) => np.subtract(temp(np.multiply(temp(np.abs(temp(np.add(temp(np.multiply(x, 2)), 1)))), x)), 3),
  jax: ({ x }, np) => np.abs(x.ref.mul(2).add(1)).mul(x).sub(3),
  loop({ x, out }) {
    for (let i = 0; i < x.length; i++) out[i] = Math.abs(x[i] * 2 + 1) * x[i] - 3;
  },
};

function rowsOf({ size, floats, ints, bytes, mask }) {
  const [height, width, count] = [size(640), size(640), size(1000000)];
  const [items, features] = [size(2000), size(384)];
  const pixels = height * width;
  const image = [height, width, 3];
  const planes = [3, height, width];
  return {
    '(x / 255 - mean) / std, from HWC uint8': {
      inputs: { x: bytes(image), mean: floats([3], 0.4, 0.5), std: floats([3], 0.2, 0.3) },
      tolerance: 1e-5,
      sw: ({ x, mean, std }) => x.float().div(255).sub(mean).div(std),
      torch: '(x.float() / 255 - mean) / std',
      np: ({ x, mean, std, temp }, np) =>
        np.divide(temp(np.subtract(temp(np.divide(temp(x.astype('float32')), 255)), mean)), std),
      tf: ({ x, mean, std }, tf) => tf.div(tf.sub(tf.div(tf.cast(x, 'float32'), 255), mean), std),
      jax: ({ x, mean, std }, np) => x.astype(np.float32).div(255).sub(mean).div(std),
      ort: ({ x, mean, std }, op) => op.Div(op.Sub(op.Div(op.Cast(x, { to: 'float32' }), 255), mean), std),
      loop({ x, mean, std, out }) {
        for (let i = 0; i < out.length; i += 3) {
          for (let c = 0; c < 3; c++) out[i + c] = (x[i + c] / 255 - mean[c]) / std[c];
        }
      },
    },
    'the same, to contiguous CHW': {
      inputs: { x: bytes(image), mean: floats([3, 1, 1], 0.4, 0.5), std: floats([3, 1, 1], 0.2, 0.3) },
      tolerance: 1e-5,
      sw: ({ x, mean, std }) => x.permute(2, 0, 1).float().div(255).sub(mean).div(std).contiguous(),
      torch: '((x.permute(2, 0, 1).float() / 255 - mean) / std).contiguous()',
      tf: ({ x, mean, std }, tf) =>
        tf.div(tf.sub(tf.div(tf.cast(tf.transpose(x, [2, 0, 1]), 'float32'), 255), mean), std),
      jax: ({ x, mean, std }, np) => x.transpose([2, 0, 1]).astype(np.float32).div(255).sub(mean).div(std),
      ort: ({ x, mean, std }, op) =>
        op.Div(op.Sub(op.Div(op.Cast(op.Transpose(x, { perm: [2, 0, 1] }), { to: 'float32' }), 255), mean), std),
      loop({ x, mean, std, out }) {
        for (let c = 0, at = 0; c < 3; c++) {
          for (let i = 0; i < pixels; i++) out[at++] = (x[3 * i + c] / 255 - mean[c]) / std[c];
        }
      },
    },
    '(x / 255 - mean) / std, CHW float32': {
      inputs: { x: floats(planes, 0, 255), mean: floats([3, 1, 1], 0.4, 0.5), std: floats([3, 1, 1], 0.2, 0.3) },
      tolerance: 1e-5,
      sw: ({ x, mean, std }) => x.div(255).sub(mean).div(std),
      torch: '(x / 255 - mean) / std',
      np: ({ x, mean, std, temp }, np) => np.divide(temp(np.subtract(temp(np.divide(x, 255)), mean)), std),
      tf: ({ x, mean, std }, tf) => tf.div(tf.sub(tf.div(x, 255), mean), std),
      jax: ({ x, mean, std }) => x.div(255).sub(mean).div(std),
      ort: ({ x, mean, std }, op) => op.Div(op.Sub(op.Div(x, 255), mean), std),
      loop({ x, mean, std, out }) {
        for (let c = 0, i = 0; c < 3; c++) while (i < (c + 1) * pixels) out[i] = (x[i++] / 255 - mean[c]) / std[c];
      },
    },
    'x * a + y * (1 - a), a matte for each pixel': {
      inputs: { x: floats(image), y: floats(image), a: floats([height, width, 1], 0, 1) },
      ...BLEND,
      loop: blendLoop(3),
    },
    'the same, for RGBA': {
      inputs: { x: floats([height, width, 4]), y: floats([height, width, 4]), a: floats([height, width, 1], 0, 1) },
      ...BLEND,
      loop: blendLoop(4),
    },
    'x * a + y * (1 - a), all of one shape': {
      inputs: { x: floats([count]), y: floats([count]), a: floats([count], 0, 1) },
      ...BLEND,
      loop({ x, y, a, out }) {
        for (let i = 0; i < count; i++) out[i] = x[i] * a[i] + y[i] * (1 - a[i]);
      },
    },
    '((x / 2 + 0.5).clamp(0, 1) * 255).floor()': {
      inputs: { x: floats(planes, -1.2, 1.2) },
      sw: ({ x }) => x.div(2).add(0.5).clamp(0, 1).mul(255).floor(),
      torch: '((x / 2 + 0.5).clamp(0, 1) * 255).floor()',
      tf: ({ x }, tf) => tf.floor(tf.mul(tf.clipByValue(tf.add(tf.div(x, 2), 0.5), 0, 1), 255)),
      jax: ({ x }, np) => np.floor(np.clip(x.div(2).add(0.5), 0, 1).mul(255)),
      ort: ({ x }, op) => op.Floor(op.Mul(op.Clip(op.Add(op.Div(x, 2), 0.5), 0, 1), 255)),
    },
    'the same, from CHW to HWC uint8': {
      inputs: { x: floats(planes, -1.2, 1.2) },
      sw: ({ x }) => x.div(2).add(0.5).clamp(0, 1).mul(255).byte().permute(1, 2, 0).contiguous(),
      torch: '((x / 2 + 0.5).clamp(0, 1) * 255).byte().permute(1, 2, 0).contiguous()',
      tf: ({ x }, tf) =>
        tf.transpose(tf.cast(tf.mul(tf.clipByValue(tf.add(tf.div(x, 2), 0.5), 0, 1), 255), 'int32'), [1, 2, 0]),
      jax: ({ x }, np) =>
        np
          .clip(x.transpose([1, 2, 0]).div(2).add(0.5), 0, 1)
          .mul(255)
          .astype(np.int32),
      ort: ({ x }, op) =>
        op.Transpose(op.Cast(op.Mul(op.Clip(op.Add(op.Div(x, 2), 0.5), 0, 1), 255), { to: 'uint8' }), {
          perm: [1, 2, 0],
        }),
    },
    'x + (u + 7.5 * (c - u)) * dt, a step of diffusion': {
      inputs: { x: floats([4, height >> 2, width >> 2]), noise: floats([2, 4, height >> 2, width >> 2]) },
      tolerance: 1e-5,
      sw({ x, noise }) {
        const [u, c] = noise.unbind();
        return x.add(u.add(c.sub(u).mul(7.5)).mul(-0.03));
      },
      torch: 'x + (noise[0] + (noise[1] - noise[0]) * 7.5) * -0.03',
      tf({ x, noise }, tf) {
        const [u, c] = tf.unstack(noise);
        return tf.add(x, tf.mul(tf.add(u, tf.mul(tf.sub(c, u), 7.5)), -0.03));
      },
      jax({ x, noise }) {
        const [u, c] = [noise.ref.slice(0), noise.slice(1)];
        return x.add(u.ref.add(c.sub(u).mul(7.5)).mul(-0.03));
      },
      loop({ x, noise, out }) {
        for (let i = 0, n = x.length; i < n; i++) out[i] = x[i] + (noise[i] + (noise[n + i] - noise[i]) * 7.5) * -0.03;
      },
    },
    'where(x > 0, x / 1.25, x * 1.25)': {
      inputs: { x: floats([count]) },
      tolerance: 1e-6,
      sw: ({ x }, sw) => sw.where(x.gt(0), x.div(1.25), x.mul(1.25)),
      torch: 'torch.where(x > 0, x / 1.25, x * 1.25)',
      tf: ({ x }, tf) => tf.where(tf.greater(x, 0), tf.div(x, 1.25), tf.mul(x, 1.25)),
      jax: ({ x }, np) => np.where(x.ref.greater(0), x.ref.div(1.25), x.mul(1.25)),
      ort: ({ x }, op) => op.Where(op.Greater(x, 0), op.Div(x, 1.25), op.Mul(x, 1.25)),
      loop({ x, out }) {
        for (let i = 0; i < count; i++) out[i] = x[i] > 0 ? x[i] / 1.25 : x[i] * 1.25;
      },
    },
    '(x > 0.25) & (y.abs() < 0.5) & kept': {
      inputs: { x: floats([count]), y: floats([count]), kept: mask([count]) },
      sw: ({ x, y, kept }) => x.gt(0.25).logicalAnd(y.abs().lt(0.5)).logicalAnd(kept),
      torch: '(x > 0.25) & (y.abs() < 0.5) & kept',
      tf: ({ x, y, kept }, tf) => tf.logicalAnd(tf.logicalAnd(tf.greater(x, 0.25), tf.less(tf.abs(y), 0.5)), kept),
      jax: ({ x, y, kept }, np) => x.greater(0.25).mul(np.abs(y).less(0.5)).mul(kept),
      ort: ({ x, y, kept }, op) => op.And(op.And(op.Greater(x, 0.25), op.Less(op.Abs(y), 0.5)), kept),
      loop({ x, y, kept, out }) {
        for (let i = 0; i < count; i++) out[i] = (x[i] > 0.25) & (Math.abs(y[i]) < 0.5) & kept[i];
      },
    },
    '(x * gain + bias).relu(), float16 in and out': {
      inputs: { x: floats([items, features], -1, 1, 'float16'), gain: floats([features]), bias: floats([features]) },
      tolerance: 1e-3,
      sw: ({ x, gain, bias }) => x.float().mul(gain).add(bias).relu().half(),
      torch: '(x.float() * gain + bias).relu().half()',
      ort: ({ x, gain, bias }, op) =>
        op.Cast(op.Relu(op.Add(op.Mul(op.Cast(x, { to: 'float32' }), gain), bias)), { to: 'float16' }),
    },
    'mean.mul_(0.9).add_(x * 0.1), in place': {
      inputs: { mean: floats([count]), x: floats([count]) },
      tolerance: 1e-5,
      sw: ({ mean, x }) => mean.mul_(0.9).add_(x.mul(0.1)),
      torch: 'mean.mul_(0.9).add_(x * 0.1)',
      tf: ({ mean, x }, tf) => tf.add(tf.mul(mean, 0.9), tf.mul(x, 0.1)),
      jax: ({ mean, x }) => mean.mul(0.9).add(x.mul(0.1)),
      ort: ({ mean, x }, op) => op.Add(op.Mul(mean, 0.9), op.Mul(x, 0.1)),
    },
    '(x - q).square().sum(1)': {
      inputs: { x: floats([items, features]), q: floats([features]) },
      tolerance: 1e-4,
      sw: ({ x, q }) => x.sub(q).square().sum(1),
      torch: '(x - q).square().sum(1)',
      np: ({ x, q, temp }, np) => np.sum(temp(np.square(temp(np.subtract(x, q)))), 1),
      tf: ({ x, q }, tf) => tf.sum(tf.squaredDifference(x, q), 1),
      jax: ({ x, q }, np) => np.square(x.sub(q)).sum(1),
      ort: ({ x, q }, op) => op.ReduceSumSquare(op.Sub(x, q), [1], { keepdims: 0 }),
      loop({ x, q, out }) {
        for (let r = 0, i = 0; r < items; r++) {
          let sum = 0;
          for (let c = 0; c < features; c++, i++) sum += (x[i] - q[c]) * (x[i] - q[c]);
          out[r] = sum;
        }
      },
    },
    '(x - y).abs().mean()': {
      inputs: { x: floats(image), y: floats(image) },
      tolerance: 1e-2,
      sw: ({ x, y }) => x.sub(y).abs().mean(),
      torch: '(x - y).abs().mean()',
      tf: ({ x, y }, tf) => tf.mean(tf.abs(tf.sub(x, y))),
      jax: ({ x, y }, np) => np.abs(x.sub(y)).mean(),
      ort: ({ x, y }, op) => op.ReduceMean(op.Abs(op.Sub(x, y)), null, { keepdims: 0 }),
      loop({ x, y, out }) {
        let sum = 0;
        for (let i = 0; i < x.length; i++) sum += Math.abs(x[i] - y[i]);
        out[0] = sum / x.length;
      },
    },
    '(x * kept).sum(1), masked pooling': {
      inputs: { x: floats([16, items >> 4, features]), kept: ints([16, items >> 4, 1], 2) },
      tolerance: 1e-4,
      sw: ({ x, kept }) => x.mul(kept).sum(1),
      torch: '(x * kept).sum(1)',
      tf: ({ x, kept }, tf) => tf.sum(tf.mul(x, tf.cast(kept, 'float32')), 1),
      jax: ({ x, kept }) => x.mul(kept).sum(1),
      ort: ({ x, kept }, op) => op.ReduceSum(op.Mul(x, op.Cast(kept, { to: 'float32' })), [1], { keepdims: 0 }),
    },
    '(rgb * weights).sum(-1)': {
      inputs: { x: floats(image), weights: floats([3]) },
      tolerance: 1e-5,
      sw: ({ x, weights }) => x.mul(weights).sum(-1),
      torch: '(x * weights).sum(-1)',
      tf: ({ x, weights }, tf) => tf.sum(tf.mul(x, weights), -1),
      jax: ({ x, weights }) => x.mul(weights).sum(-1),
      ort: ({ x, weights }, op) => op.ReduceSum(op.Mul(x, weights), [-1], { keepdims: 0 }),
      loop({ x, weights: [r, g, b], out }) {
        for (let p = 0, i = 0; p < pixels; p++, i += 3) out[p] = x[i] * r + x[i + 1] * g + x[i + 2] * b;
      },
    },
    'table.float() @ v, from bytes': {
      inputs: { table: bytes([4 * items, features]), v: floats([features], 0, 0.01) },
      tolerance: 1e-4,
      sw: ({ table, v }) => table.float().matmul(v),
      torch: 'table.float() @ v',
      jax: ({ table, v }, np) => np.matmul(table.astype(np.float32), v),
      ort: ({ table, v }, op) => op.MatMul(op.Cast(table, { to: 'float32' }), v),
      loop({ table, v, out }) {
        for (let r = 0, i = 0; r < out.length; r++) {
          let sum = 0;
          for (let c = 0; c < features; c++) sum += table[i++] * v[c];
          out[r] = sum;
        }
      },
    },
    'stack([y + 1.4 * v, y - 0.3 * u - 0.7 * v, y + 1.8 * u], -1)': {
      inputs: { y: floats([height, width]), u: floats([height, width]), v: floats([height, width]) },
      tolerance: 1e-5,
      sw: ({ y, u, v }, sw) => sw.stack([y.add(v.mul(1.4)), y.sub(u.mul(0.3)).sub(v.mul(0.7)), y.add(u.mul(1.8))], -1),
      torch: 'torch.stack([y + v * 1.4, y - u * 0.3 - v * 0.7, y + u * 1.8], -1)',
      jax: ({ y, u, v }, np) =>
        np.stack([y.ref.add(v.ref.mul(1.4)), y.ref.sub(u.ref.mul(0.3)).sub(v.mul(0.7)), y.add(u.mul(1.8))], -1),
      loop({ y, u, v, out }) {
        for (let p = 0, i = 0; p < pixels; p++) {
          out[i++] = y[p] + v[p] * 1.4;
          out[i++] = y[p] - u[p] * 0.3 - v[p] * 0.7;
          out[i++] = y[p] + u[p] * 1.8;
        }
      },
    },
    '(-(x * x) / 2).exp() * y': {
      inputs: { x: floats([count], -3, 3), y: floats([count]) },
      tolerance: 1e-4,
      sw: ({ x, y }) => x.mul(x).neg().div(2).exp().mul(y),
      torch: '(-(x * x) / 2).exp() * y',
      tf: ({ x, y }, tf) => tf.mul(tf.exp(tf.div(tf.neg(tf.mul(x, x)), 2)), y),
      jax: ({ x, y }, np) => np.exp(x.ref.mul(x).neg().div(2)).mul(y),
      ort: ({ x, y }, op) => op.Mul(op.Exp(op.Div(op.Neg(op.Mul(x, x)), 2)), y),
    },
    '(x * 2 + 1).abs() * x - 3, in float64': { inputs: { x: floats([count], -1, 1, 'float64') }, ...FIVE_OPS },
    'the same, on a second of sound': { inputs: { x: floats([size(16000)]) }, ...FIVE_OPS },
    'h * 0.5 + h, in float16': {
      inputs: { h: floats([count], -1, 1, 'float16') },
      tolerance: 1e-3,
      sw: ({ h }) => h.mul(0.5).add(h),
      torch: 'h * 0.5 + h',
    },
  };
}

export default (inputs) => {
  const rounders = [(n) => Math.ceil(n / 16) * 16, (n) => n | 1];
  const tables = rounders.map((round) => rowsOf({ ...inputs, size: (n) => round(inputs.size(n)) }));
  return Object.fromEntries(Object.keys(tables[0]).map((name, i) => [name, tables[i % 2][name]]));
};
