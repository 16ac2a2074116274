// fast-check arbitraries for tensors. They give recipes, which print and shrink well; `build` makes the tensor.
const fc = require('fast-check');
const sw = require('stridewise');
const { withoutLeaks } = require('./compare');
const { ARRAYS, isFloat, product, Reference } = require('./reference');

const INTEGERS = ['uint8', 'int8', 'int16', 'int32', 'int64'];
const FLOATS = ['float16', 'bfloat16', 'float32', 'float64'];
/** The dtypes that have arithmetic. */
const DTYPES = ['bool', ...INTEGERS, ...FLOATS];
const ALL_DTYPES = [...DTYPES, 'uint16', 'uint32', 'uint64'];

/** Vectors, tiles and buffers all hold a power of two of elements. */
const EDGE_SIZES = [8, 16, 32, 64, 128, 256, 1024, 2048, 8192].flatMap((size) => [size - 1, size, size + 1]);

const SEED = Number(process.env.STRIDEWISE_SEED ?? 1);
const RUNS = Number(process.env.STRIDEWISE_RUNS ?? 1);

const { floor, imul, max } = Math;

/** Repeatable numbers in [0, 1). */
function randomFrom(seed) {
  let state = imul(seed + 1, 0x9e3779b1) || 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

const dtypes = (among = ALL_DTYPES) => fc.constantFrom(...among);

/** Shapes with short dims and dims at the edges of vectors, tiles and buffers. */
function shapes({ minRank = 0, maxRank = 4, minSize = 0, maxElements = 10000 } = {}) {
  const size = fc.oneof(
    { weight: 10, arbitrary: fc.integer({ min: max(1, minSize), max: 5 }) },
    { weight: 3, arbitrary: fc.integer({ min: minSize, max: 24 }) },
    { weight: 7, arbitrary: fc.constantFrom(...EDGE_SIZES) },
  );
  return fc.array(size, { minLength: minRank, maxLength: maxRank }).map((sizes) => {
    const shape = [...sizes];
    while (product(shape.map((entry) => entry || 1)) > maxElements) {
      const largest = shape.indexOf(max(...shape));
      shape[largest] = (shape[largest] >> 1) | 1;
    }
    return shape;
  });
}

/** The dims from outermost to innermost, and for each dim a step (0 broadcasts) and a margin before and after it. */
function layouts(rank, { writable = false } = {}) {
  const dims = Array.from({ length: rank }, (_, dim) => dim);
  const each = (plain, ...others) =>
    fc.oneof(
      fc.constant(dims.map(() => plain)),
      fc.array(fc.constantFrom(plain, plain, ...others), { minLength: rank, maxLength: rank }),
    );
  return fc.record({
    order: fc.oneof(fc.constant(dims), fc.shuffledSubarray(dims, { minLength: rank })),
    steps: each(1, 1, 2, 3, -1, -2, ...(writable ? [] : [0])),
    margins: each(0, 1),
  });
}

const asArbitrary = (value) => (value instanceof fc.Arbitrary ? value : fc.constant(value));

/**
 * Recipes for tensors of any layout. `dtype` and `shape` are values or arbitraries. A `writable` one is not broadcast.
 * Values lie in `range`, by default [-100, 100]; with `range: 'bits'` they are any bit patterns, NaN included.
 */
function tensors({ dtype = dtypes(), shape = shapes(), writable, range = [-100, 100] } = {}) {
  return asArbitrary(shape).chain((sizes) =>
    fc
      .record({ dtype: asArbitrary(dtype), layout: layouts(sizes.length, { writable }), seed: fc.nat(9999) })
      .map(({ layout, ...rest }) => ({ ...rest, shape: sizes, ...layout, range })),
  );
}

function randomValues(dtype, count, range, seed) {
  const random = randomFrom(seed);
  if (dtype === 'bool')
    return sw.fromBytes(
      new Uint8Array(count).map(() => (random() < 0.5 ? 0 : 1)),
      { dtype },
    );
  if (range === 'bits') {
    const width = dtype.endsWith('16') ? 2 : ARRAYS[dtype].BYTES_PER_ELEMENT;
    return sw.fromBytes(
      new Uint8Array(count * width).map(() => 256 * random()),
      { dtype },
    );
  }
  const low = dtype.startsWith('u') ? max(0, range[0]) : range[0];
  const extent = range[1] - low;
  const draw = isFloat(dtype) ? () => low + extent * random() : () => low + floor((extent + 1) * random());
  return sw.tensor(new Float64Array(count).map(draw), { dtype });
}

/**
 * Makes a recipe's `tensor`, the 1-D `base` that it is a view of, a `reference` with its values, and `positions`, a
 * Reference of where in `base` each element lies.
 */
function build({ dtype, shape, order, steps, margins, range, seed }) {
  const strides = [];
  let offset = 0;
  let count = 1;
  for (const dim of order.toReversed()) {
    const reach = max(0, shape[dim] - 1) * Math.abs(steps[dim]);
    strides[dim] = steps[dim] * count;
    offset += (margins[dim] + (steps[dim] < 0 ? reach : 0)) * count;
    count *= reach + 1 + 2 * margins[dim];
  }
  const base = randomValues(dtype, count, range, seed);
  const values = base.toTypedArray();
  const positions = Reference.from('int32', shape, (index) =>
    index.reduce((sum, i, dim) => sum + i * strides[dim], offset),
  );
  const reference = Reference.from(dtype, shape, (_, position) => values[positions.data[position]]);
  return { tensor: base.asStrided(shape, strides, offset), base, reference, positions };
}

/** Checks a property, which throws to fail, on `runs` seeded inputs. Each run has a scope and must not leak. */
function forAll(arbitraries, property, runs = 100) {
  fc.assert(
    fc.property(...arbitraries, (...inputs) => withoutLeaks(() => property(...inputs))),
    { seed: SEED, numRuns: runs * RUNS, includeErrorInReport: true },
  );
}

module.exports = {
  ALL_DTYPES,
  build,
  DTYPES,
  dtypes,
  FLOATS,
  forAll,
  INTEGERS,
  randomFrom,
  RUNS,
  SEED,
  shapes,
  tensors,
};
