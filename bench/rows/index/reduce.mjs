// Reducing into slices, and writing to row-major positions.

export default ({ size, floats, ints, distinct }) => {
  const [segments, tokens, width, points] = [size(200), size(4000), size(256), size(100000)];
  const pooled = (reduce) => ({
    inputs: { x: floats([segments, width]), i: ints([tokens], segments), source: floats([tokens, width]) },
    sw: ({ x, i, source }) => x.indexReduce(0, i, source, reduce, { includeSelf: false }),
    torch: `x.index_reduce(0, i, source, "${reduce}", include_self=False)`,
  });
  return {
    'indexReduce, the mean of segments': pooled('mean'),
    'indexReduce, the largest of segments': pooled('amax'),
    'put_ of scattered points': {
      inputs: { x: floats([tokens, width]), i: distinct([points], tokens * width), source: floats([points]) },
      sw: ({ x, i, source }) => x.put_(i, source),
      torch: 'x.put_(i, source)',
    },
  };
};
