// One call on under 100 values, with its disposal. There is no hand-written loop: these rows measure a library's overhead.
export default ({ size, floats, ints, mask }) => {
  const [height, width] = [size(8), size(8)];
  const x = floats([height, width]);
  return {
    selectCopy: {
      inputs: { x },
      sw: { function: ({ x }, sw) => sw.selectCopy(x, 1, 1), out: ({ x, out }, sw) => sw.selectCopy(x, 1, 1, { out }) },
      torch: 'torch.select_copy(x, 1, 1)',
      np: ({ x, temp }) => temp(x.slice(':', '1')).copy(),
      tf: ({ x }, tf) => tf.slice(x, [0, 1], [height, 1]),
      jax: ({ x }) => x.slice([], 1),
      ort: ({ x }, op) => op.Gather(x, op.int(1), { axis: 1 }),
    },
    selectScatter: {
      inputs: { x, v: floats([width]) },
      sw: { function: ({ x, v }, sw) => sw.selectScatter(x, v, 0, 0), method: ({ x, v }) => x.selectScatter(v, 0, 0) },
      torch: 'x.select_scatter(v, 0, 0)',
      np({ x, v, temp }, np) {
        const result = x.copy();
        np.copyto(temp(result.slice('0')), v);
        return result;
      },
      tf: ({ x, v }, tf) => tf.concat([tf.expandDims(v), tf.slice(x, 1)]),
      jax: ({ x, v }, np) => np.concatenate([v.slice(null), x.slice([1])]),
      ort: ({ x, v }, op) => op.ScatterND(x, [0], v),
    },
    'x[i]': {
      inputs: { x, i: ints([4], height) },
      sw: { subscript: ({ x, i }) => x.get(i), function: ({ x, i }, sw) => sw.index(x, [i]) },
      torch: ['x[i]', 'x.index_select(0, i)'],
      np: ({ x, i }, np) => np.take(x, i, 0),
      tf: ({ x, i }, tf) => tf.gather(x, i),
      jax: ({ x, i }) => x.slice(i),
      ort: ({ x, i }, op) => op.Gather(x, i),
    },
    'x[mask]': {
      inputs: { x, m: mask([height, width]) },
      sw: { subscript: ({ x, m }) => x.get(m), function: ({ x, m }, sw) => sw.index(x, [m]) },
      torch: ['x[m]', 'x.masked_select(m)'],
      np: ({ x, m }, np) => np.bindex(x, m),
      tf: ({ x, m }, tf) => tf.booleanMaskAsync(x, m),
      ort: ({ x, m }, op) => op.Compress(x, op.Reshape(m, [-1])),
    },
    'x[1:, ::2], a view': {
      inputs: { x },
      sw: ({ x }) => x.get('1:', '::2'),
      torch: 'x[1:, ::2]',
      np: ({ x }) => x.slice('1:', '::2'),
      tf: ({ x }, tf) => tf.stridedSlice(x, [1, 0], [height, width], [1, 2]),
      ort: ({ x }, op) => op.Slice(x, [1, 0], [height, width], [0, 1], [1, 2]),
    },
    'x[1] = row': {
      inputs: { x, v: floats([width]) },
      sw: ({ x, v }) => x.set([1], v),
      torch: 'x[1] = v; x',
      np: ({ x, v, temp }, np) => (np.copyto(temp(x.slice('1')), v), x),
      ort: ({ x, v }, op) => op.ScatterND(x, [1], v),
    },
    'copy of a broadcast row': {
      inputs: { x, v: floats([width]) },
      sw: { function: ({ x, v }, sw) => sw.copy(x, v), copy_: ({ x, v }) => x.copy_(v) },
      torch: 'torch.empty_like(x).copy_(v)',
      np: ({ v, temp }, np) => temp(np.broadcast_to(v, [height, width])).copy(),
      tf: ({ v }, tf) => tf.broadcastTo(v, [height, width]),
      jax: ({ v }, np) => np.broadcastTo(v, [height, width]),
      ort: ({ v }, op) => op.Expand(v, [height, width]),
    },
    'float32 to int32': {
      inputs: { x: floats([height, width], 0, 100) },
      sw: { method: ({ x }) => x.int(), to: ({ x }) => x.to('int32') },
      torch: 'x.int()',
      np: ({ x }) => x.astype('int32'),
      tf: ({ x }, tf) => tf.cast(x, 'int32'),
      jax: ({ x }) => x.astype('int32'),
      ort: ({ x }, op) => op.Cast(x, { to: 'int32' }),
    },
  };
};
