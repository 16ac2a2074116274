// Arguments that are wrong, extreme or malformed. Sizes are tiny or impossible, so that no call has real work to do.
const sw = require('stridewise');
const { ALL_DTYPES } = require('./arbitraries');

const HUGE = [2 ** 32, 2 ** 32 + 1, 2 ** 40, 2 ** 53 - 1, 2 ** 53, 1e300, 2n ** 62n, 2n ** 63n - 1n, 2n ** 64n - 1n];
const NUMBERS = [0, 1, 2, 3, 17, -1, -2, -17, 0.5, 1e-300, NaN, Infinity, -Infinity, -(2n ** 63n), ...HUGE];
const HUGE_SHAPES = [
  [2 ** 40],
  [2 ** 20, 2 ** 20],
  [2, 2 ** 40],
  [2 ** 40, 2],
  [1, 1, 2 ** 20, 2 ** 20],
  [2 ** 32],
  [2 ** 52],
];
const SMALL_SHAPES = [
  [],
  [1],
  [3],
  [2, 3],
  [3, 3],
  [2, 3, 4],
  [1, 2, 3, 4],
  [0],
  [2, 0],
  [0, 3],
  new Array(16).fill(1),
];

function detached(make) {
  const buffer = new ArrayBuffer(8);
  const value = make(buffer);
  structuredClone(buffer, { transfer: [buffer] });
  return value;
}

function nested(depth) {
  let list = [1];
  while (depth-- > 0) list = [list];
  return list;
}

const cyclic = [];
cyclic.push(cyclic, cyclic);

const ODDITIES = [
  ...[undefined, null, true, false, '', ':', '...', '::-1', 'float32', 'uint64', 'bool', '\0{}', 'x'.repeat(9999)],
  ...[Symbol('symbol'), () => 0, async () => 0, {}, Object.create(null), new Date(0), new Map(), /x/, new Number(1)],
  ...[{ length: 2 ** 40 }, { dim: {} }, { out: 1 }, { dims: [-1], data: [], type: 'float32', width: -1, height: 0.5 }],
  ...[
    [],
    [[]],
    [null],
    ['1'],
    [1, [2]],
    new Array(3),
    new Array(17).fill(1),
    new Array(2 ** 32 - 1),
    cyclic,
    nested(1e5),
  ],
  ...[
    new ArrayBuffer(3),
    new DataView(new ArrayBuffer(8)),
    Float32Array.of(NaN, 1),
    BigInt64Array.of(-1n),
    new Uint8Array(0),
  ],
  ...[
    detached((buffer) => buffer),
    detached((buffer) => new Int32Array(buffer)),
    detached((buffer) => new DataView(buffer)),
  ],
  ...[
    Object.create(sw.Tensor.prototype),
    sw.Tensor.prototype,
    sw.slice(),
    sw.slice('1', {}, 0),
    sw.slice(2 ** 60, NaN),
  ],
];

class Hostile {
  constructor(random) {
    this.random = random;
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  number() {
    return this.random() < 0.1 ? -this.pick(HUGE) : this.pick(NUMBERS);
  }

  /** Often of the dtype of `model`, and with its shape but for one dim, which gets it past an op's first checks. */
  tensor(model) {
    const isModelled = model instanceof sw.Tensor && this.random() < 0.7;
    const dtype = isModelled ? model.dtype : this.pick([...ALL_DTYPES, 'float32', 'int64', 'bool']);
    const shape = isModelled ? [...model.shape] : this.pick(SMALL_SHAPES);
    const varied = (size) => (shape.length > 0 ? shape.with(this.pick([...shape.keys()]), size) : [size]);
    const one = () => sw.tensor(this.pick([0, 1, 1]), { dtype });
    return this.pick([
      () => one().expand(this.pick(HUGE_SHAPES)),
      () => one().expand(varied(2 ** 36)),
      () => one().expand(varied(0)),
      () => one().expand(shape),
      () => sw.empty([...varied(2 ** 36).slice(0, 15), 0], { dtype }),
      () => sw.empty([0, ...varied(2 ** 36).slice(1)], { dtype }),
      () =>
        one().asStrided(
          shape,
          shape.map((size) => (size > 1 ? 0 : this.pick([2 ** 31, -(2 ** 52)]))),
        ),
      () =>
        one().asStrided(
          varied(0),
          varied(0).map(() => 2 ** 40),
          2 ** 45,
        ),
      () =>
        sw
          .tensor(this.pick([NaN, Infinity, -1, 2 ** 32, 2 ** 62, -(2 ** 63)]))
          .to(dtype)
          .expand(shape)
          .clone(),
      () => sw.ones(shape, { dtype }),
      () => (model instanceof sw.Tensor ? model.T : one()),
      () => [one()].map((x) => (x.dispose(), x))[0],
    ])();
  }

  any() {
    const list = (item) => Array.from({ length: this.pick([1, 2, 2, 3, 4]) }, item);
    return this.pick([
      () => this.number(),
      () => this.tensor(),
      () => this.pick(ODDITIES),
      () => this.pick(ODDITIES),
      () => list(() => this.number()),
      () => list(() => this.tensor()),
    ])();
  }

  /** Something in the place of a valid argument, mostly of its kind. */
  insteadOf(value) {
    if (this.random() < 0.2) return this.any();
    if (value instanceof sw.Tensor) return this.tensor(value);
    if (Array.isArray(value) && value.length > 0) {
      const chosen = this.pick([...value.keys(), -1]);
      return value.map((item, i) => (i === chosen || chosen < 0 ? this.insteadOf(item) : item));
    }
    return ALL_DTYPES.includes(value) ? this.pick(ALL_DTYPES) : this.number();
  }
}

module.exports = { Hostile };
