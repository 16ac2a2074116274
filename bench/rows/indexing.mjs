// Reading and writing through indices and masks.
export default ({ size, floats, ints }) => {
  const [words, width, tokens] = [size(30000), size(384), size(2048)];
  return {
    'x[i], rows of an embedding': {
      inputs: { x: floats([words, width]), i: ints([tokens], words) },
      sw: {
        subscript: ({ x, i }) => x.get(i),
        out: ({ x, i, out }, sw) => sw.index(x, [i], { out }),
      },
      torch: ['x[i]', 'x.index_select(0, i)'],
      np: ({ x, raw }, np) => np.take(x, Array.from(raw.i), 0),
      tf: ({ x, i }, tf) => tf.gather(x, i),
      jax: ({ x, i }) => x.slice(i),
      ort: ({ x, i }, op) => op.Gather(op.weight(x), i, { axis: 0 }),
      loop({ x, i, out }) {
        for (let r = 0; r < tokens; r++) out.set(x.subarray(i[r] * width, (i[r] + 1) * width), r * width);
      },
    },
  };
};
