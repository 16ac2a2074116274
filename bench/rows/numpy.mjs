// The functions of stridewise/numpy, each on a small and a large input, beside NumPy and SciPy.
import * as numpy from '../../dist/numpy.mjs';

/** A row whose Python works on NumPy's arrays. */
function row(inputs, sw, python, more) {
  const arrays = Object.keys(inputs).map((name) => `${name} = ${name}.numpy()`);
  return { inputs, sw, torch: [...arrays, '---', python].join('\n'), ...more };
}

function bitsIn(word) {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function hammingLoop({ codes, query, out }) {
  const [words, wanted] = [codes, query].map((bytes) => new Int32Array(bytes.buffer));
  const { length } = wanted;
  for (let i = 0, at = 0; i < out.length; i++) {
    let distance = 0;
    for (let k = 0; k < length; k++) distance += bitsIn(words[at++] ^ wanted[k]);
    out[i] = distance;
  }
}

function rowsOfSide(side, { floats, bytes, mask, custom }) {
  const count = side * side;
  const x = floats([side, side]);
  const image = bytes([side, side, 3]);
  const signal = floats([count]);
  const doubles = (shape) => floats(shape, 0, 1, 'float64');
  const rising = (length) => custom([length], 'float64', (random, i) => (i + random()) / length);
  const knots = (length) => ({ xp: rising(length), fp: doubles([length]) });
  const interp = ({ x, xp, fp }) => numpy.interp(x, xp, fp);
  const convolve = (taps) =>
    row({ a: signal, v: floats([taps]) }, ({ a, v }) => numpy.convolve(a, v, 'same'), 'np.convolve(a, v, "same")');
  const assignment = (costs) =>
    row({ costs }, ({ costs }) => numpy.linearSumAssignment(costs), 'scipy.optimize.linear_sum_assignment(costs)');
  return {
    linspace: row({ x }, () => numpy.linspace(0, 999, count), `np.linspace(0, 999, ${count})`),
    median: row({ x }, ({ x }) => numpy.median(x), 'np.median(x)'),
    'median of rows': row({ x }, ({ x }) => numpy.median(x, 1), 'np.median(x, 1)'),
    'median of bytes': row({ image }, ({ image }) => numpy.median(image), 'np.median(image)'),
    percentile: row({ x }, ({ x }) => numpy.percentile(x, [2, 98]), 'np.percentile(x, [2, 98])'),
    var: row({ x }, ({ x }) => numpy.var(x), 'np.var(x)'),
    'std of channels': row({ image }, ({ image }) => numpy.std(image, [0, 1]), 'np.std(image, (0, 1))'),
    repeat: row({ x }, ({ x }) => numpy.repeat(x, 2, 1), 'np.repeat(x, 2, 1)'),
    'repeat of rows': row({ x }, ({ x }) => numpy.repeat(x, 2, 0), 'np.repeat(x, 2, 0)'),
    pad: row({ x }, ({ x }) => numpy.pad(x, 4), 'np.pad(x, 4)'),
    'pad by reflection': row(
      { image },
      ({ image }) => numpy.pad(image, [[8], [8], [0]], 'reflect'),
      'np.pad(image, [[8], [8], [0]], "reflect")',
    ),
    split: row({ x }, ({ x }) => numpy.split(x, [1, 2], 1), 'np.split(x, [1, 2], 1)'),
    meshgrid: row({ v: floats([side]) }, ({ v }) => numpy.meshgrid(v, v), 'np.meshgrid(v, v)'),
    'interp in order': row({ x: rising(count), ...knots(count >> 1) }, interp, 'np.interp(x, xp, fp)'),
    'interp of a table': row({ x: doubles([count]), ...knots(256) }, interp, 'np.interp(x, xp, fp)'),
    'interp of a ramp': row({ x: doubles([count]), ...knots(3) }, interp, 'np.interp(x, xp, fp)'),
    'convolve, 5 taps': convolve(5),
    'convolve, 101 taps': convolve(101),
    'convolve, float64': row(
      { a: doubles([10 * side]), v: doubles([side]) },
      ({ a, v }) => numpy.convolve(a, v),
      'np.convolve(a, v)',
    ),
    histogram: row({ x }, ({ x }) => numpy.histogram(x, 50), 'np.histogram(x, 50)'),
    'histogram by edges': row(
      { x, edges: custom([20], 'float32', (_, i) => (i / 19) ** 2) },
      ({ x, edges }) => numpy.histogram(x, edges),
      'np.histogram(x, edges)',
    ),
    packbits: row({ bits: mask([side, 8 * side]) }, ({ bits }) => numpy.packbits(bits, -1), 'np.packbits(bits, -1)'),
    unpackbits: row({ x: bytes([side, side]) }, ({ x }) => numpy.unpackbits(x, -1), 'np.unpackbits(x, -1)'),
    bitwiseCount: row({ image }, ({ image }) => numpy.bitwiseCount(image), 'np.bitwise_count(image)'),
    'linearSumAssignment of distances': assignment(doubles([side, side])),
    // Most boxes of a tracker do not overlap, so most of its costs are 1.
    'linearSumAssignment of overlaps': assignment(
      custom([side + 3, side], 'float32', (random) => (random() < 2 / side ? random() : 1)),
    ),
  };
}

export default (tools) => {
  const { size, bytes } = tools;
  const sized = [size(16), size(1000)].flatMap((side, i) =>
    Object.entries(rowsOfSide(side, tools)).map(([name, one]) => [`${name}, ${i ? 'large' : 'small'}`, one]),
  );
  const searches = [500, 100000].flatMap((count) =>
    [32, 128].map((width) => [
      `Hamming search, ${count} codes of ${width} bytes`,
      row(
        { codes: bytes([size(count), width]), query: bytes([width]) },
        ({ codes, query }) => numpy.bitwiseCount(codes.bitwiseXor(query)).sum(1),
        'np.bitwise_count(codes ^ query).sum(1)',
        { loop: hammingLoop },
      ),
    ]),
  );
  return Object.fromEntries([...sized, ...searches]);
};
