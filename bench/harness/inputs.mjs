// Seeded inputs. A row describes them, and their values are made only if the row runs.

/** A generator of numbers in [0, 1) (mulberry32). */
export function seeded(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let bits = Math.imul(seed ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const countOf = (shape) => shape.reduce((count, size) => count * size, 1);

// Libraries without int64 or float16 get these arrays as they are. The others convert before timing starts.
const HELD_AS = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: Int32Array,
  float16: Float32Array,
  bfloat16: Float32Array,
  float32: Float32Array,
  float64: Float64Array,
  complex64: Float32Array,
};

export class Input {
  constructor(shape, dtype, valueAt) {
    Object.assign(this, { shape, dtype, valueAt });
  }

  generate(seed) {
    const random = seeded(seed);
    const data = new HELD_AS[this.dtype](countOf(this.shape) * (this.dtype === 'complex64' ? 2 : 1));
    for (let i = 0; i < data.length; i++) data[i] = this.valueAt(random, i);
    return { shape: this.shape, dtype: this.dtype, data };
  }
}

export const generateAll = (inputs, seed) =>
  mapValues(inputs, (input, _, position) => input.generate(1000 * seed + position));

export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value], position) => [key, change(value, key, position)]));

/** A near multiple of 16, or of a smaller power of two if the size is small. */
function rounded(size) {
  const unit = [16, 4, 2].find((step) => size >= 4 * step) ?? 1;
  return Math.round(size / unit) * unit;
}

/** What a file of rows is given. Its sizes are all round or all odd. Seed 0 keeps the round ones as written. */
export function rowTools(seed, isOdd = false) {
  const jitter = seeded(seed);
  const near = (usual) => (seed === 0 ? usual : rounded(Math.max(2, Math.round(usual * (0.6 + 0.8 * jitter())))));
  const ints = (shape, limit, dtype = 'int64') => new Input(shape, dtype, (random) => Math.floor(random() * limit));
  return {
    size: (usual) => (isOdd ? near(usual) | 1 : near(usual)),
    floats: (shape, low = -1, high = 1, dtype = 'float32') =>
      new Input(shape, dtype, (random) => low + random() * (high - low)),
    ints,
    bytes: (shape) => ints(shape, 256, 'uint8'),
    mask: (shape, share = 0.5) => new Input(shape, 'bool', (random) => random() < share),
    /** Scattered integers below `limit`, none of them twice. */
    distinct: (shape, limit) => new Input(shape, 'int64', (_, i) => (i * 15485863) % limit),
    custom: (shape, dtype, valueAt) => new Input(shape, dtype, valueAt),
  };
}

/** The rows of a file. Some libraries are several times faster on round sizes, so every other row gets odd ones. */
export async function rowsOf(define, seed) {
  const both = [await define(rowTools(seed)), await define(rowTools(seed, true))];
  return mapValues(both[0], (row, name, position) => both[(position + seed) % 2][name] ?? row);
}
