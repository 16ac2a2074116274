// Random programs of pointwise chains among views, writes, loans, disposals and inner scopes. A seed gives the same
// program whether its ops are deferred or not, so the two runs must show the same.
const sw = require('stridewise');
const { countLoops, refusingLoops } = require('./compiler');
const { digestOf } = require('./digest');
const { isAnythingDeferred, setFusionThreshold } = require('./internals');

const words = (text) => text.split(' ');
const DTYPES = words('float32 float32 float32 float32 float32 uint8 uint8 float16 float16 bfloat16 bool float64 int32');
const RARE_DTYPES = words('int8 int16 int64 int64 uint16 uint32');
const UNARY = words(
  'neg abs sign square sqrt rsqrt reciprocal floor ceil trunc round relu relu6 isnan isfinite logicalNot bitwiseNot ' +
    'leakyRelu clone contiguous sigmoid exp log tanh sin gelu softplus frac isinf nanToNum signbit',
);
const BINARY = words(
  'add add add sub sub mul mul mul div div maximum minimum eq ne lt le gt ge logicalAnd logicalOr logicalXor ' +
    'bitwiseAnd bitwiseOr bitwiseXor bitwiseLeftShift bitwiseRightShift pow floorDivide remainder clampMin atan2 fmax',
);
const REDUCTIONS = words('sum sum sum mean amax amin argmax max min any all prod countNonzero std norm softmax cumsum');
const NUMBERS = [0, -0, 1, 2, 3, -1, 0.5, -0.25, 0.1, 255, 127.5, 300, 1e-3, 1e5, 2n, true];
const EDGES = [0, -0, NaN, Infinity, -Infinity, 65504, 65520, 2 ** -24, 2 ** -25, 3e-5, 255.5, 256, -1.5, 3e9, 1e-40];
const SHAPES = [
  [70],
  [5, 33],
  [3, 4, 37],
  [9, 15, 3],
  [2, 130],
  [131, 4],
  [37, 2],
  [2, 21, 5],
  [19, 8],
  [23, 11],
  [3, 12, 12],
  [2, 3, 5, 7],
  [2, 1, 2, 3, 2, 2, 3],
];
const LARGE_SHAPES = [
  [3, 67, 131],
  [83, 97, 3],
  [260, 150],
  [40011],
  [2, 3, 50, 70],
  [700, 48],
  [71, 113, 4],
  [3001, 7],
  [1100, 19],
  [5, 9001],
  [3, 20, 600],
];

class Program {
  /** What each step showed, and how it is written. */
  log = [];
  pool = [];
  names = new Map();
  calls = 0;
  deferredSteps = 0;

  constructor(seed, isLarge) {
    this.state = Math.imul(seed, 0x9e3779b1) | 1;
    this.shape = this.pick(isLarge ? LARGE_SHAPES : SHAPES);
    this.dtype = this.pick(DTYPES);
    /** Without writes and reads, chains grow long. */
    this.unrest = this.pick([0, 0.1, 0.3]);
  }

  random() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }
  chance = (share) => this.random() < share;
  below = (limit) => Math.floor(this.random() * limit);
  pick = (list) => list[this.below(list.length)];
  anyDType = () => this.pick(this.chance(0.12) ? RARE_DTYPES : DTYPES);
  order = (rank) => [...Array(rank).keys()].reduce((list, d) => list.toSpliced(this.below(d + 1), 0, d), []);

  add(x) {
    if (!this.names.has(x)) this.names.set(x, `t${this.names.size}`);
    if (x.numel() > 0 && !this.pool.includes(x)) this.pool.push(x);
    return x;
  }

  /** A new tensor of this shape, in any order of dims, and perhaps with gaps. */
  fresh(shape) {
    const order = this.chance(0.3) ? this.order(shape.length) : [...shape.keys()];
    const stored = order.map((d) => shape[d]);
    const hasGaps = shape.length > 0 && this.chance(0.15);
    if (hasGaps) stored[stored.length - 1]++;
    const dtype = this.chance(0.6) ? this.dtype : this.anyDType();
    const scale = dtype.includes('int') ? 200 : 4;
    const value = () => (this.chance(0.03) ? this.pick(EDGES) : Math.round((this.random() - 0.3) * 64) * (scale / 61));
    const values = Float32Array.from({ length: stored.reduce((a, b) => a * b, 1) }, value);
    let x = sw.tensor(values, { shape: stored, dtype });
    if (hasGaps) x = x.get('...', '1:');
    x = this.add(x.permute([...shape.keys()].map((d) => order.indexOf(d))));
    this.log.push(`${this.names.get(x)} = ${dtype} [${shape}] with strides [${x.stride()}]`);
    return x;
  }

  recent = () => this.pool.at(-1 - (this.chance(0.7) ? 0 : this.below(Math.min(this.pool.length, this.pick([3, 99])))));

  /** A tensor that broadcasts to the shape of `x`. */
  partner(x) {
    const fits = (y) => y.ndim <= x.ndim && y.shape.every((size, d) => size === 1 || size === x.size(d - y.ndim));
    const known = this.pool.filter(fits).slice(-this.pick([2, 4, 99]));
    if (known.length > 0 && this.chance(0.7)) return this.pick(known);
    const share = this.pick([0, 0.5]);
    return this.fresh(
      x.shape.slice(this.chance(share) ? this.below(x.ndim + 1) : 0).map((size) => (this.chance(share) ? 1 : size)),
    );
  }

  operand = (x) => (this.chance(0.4) ? this.pick(NUMBERS) : this.partner(x));

  call(x, name, ...args) {
    const spell = (_, value) => this.names.get(value) ?? (typeof value === 'bigint' ? `${value}n` : value);
    const named = (value) => (value?.out ? { out: this.names.get(value.out) } : spell(0, value));
    let line = `${this.names.get(x) ?? `[${x.map((part) => this.names.get(part) ?? part.shape)}]`}.${name}(${JSON.stringify(args.map(named), spell).slice(1, -1)})`;
    let result;
    this.calls++;
    try {
      result = args.at(-1)?.out || !(name in x) ? sw[name](x, ...args) : x[name](...args);
      if (!(result instanceof sw.Tensor))
        line += ` gave ${digestOf(ArrayBuffer.isView(result) ? sw.tensor(result) : result)}`;
      else
        line = `${this.names.get(this.add(result))} = ${line}, ${result.dtype} [${result.shape}] with strides [${result.stride()}]`;
    } catch (error) {
      if (!(error instanceof sw.TensorError)) throw error;
      line += ` was refused: ${error.message}`;
    }
    this.log.push(line);
    if (isAnythingDeferred()) this.deferredSteps++;
    return result;
  }

  pointwise(x) {
    const suffix = (name) => (this.chance(0.15) && `${name}_` in x ? `${name}_` : name);
    const mask = () => this.call(this.partner(x), 'gt', this.pick(NUMBERS)) ?? x;
    const kind = this.random();
    if (kind < 0.5) return this.call(x, suffix(this.pick(BINARY)), this.operand(x));
    if (kind < 0.67) return this.call(x, suffix(this.pick(UNARY)));
    if (kind < 0.82) return this.call(x, 'to', this.anyDType());
    this.pick([
      () => this.call(x, suffix('clamp'), this.operand(x), this.operand(x)),
      () => this.call(x, suffix('clamp'), 0, this.pick([1, 255])),
      () => this.call(x, 'where', mask(), this.operand(x)),
      () => this.call(x, suffix('maskedFill'), mask(), this.pick(NUMBERS)),
      () => this.call(x, suffix('lerp'), this.partner(x), this.operand(x)),
      () => this.call(x, suffix('sub'), this.operand(x), { alpha: this.pick([2, 0.3]) }),
      () => this.call(x, suffix('addcmul'), this.partner(x), this.partner(x), { value: 3 }),
      () => this.call(x, 'isclose', this.partner(x), { rtol: 0.3 }),
    ])();
  }

  /** An op that is not pointwise, but takes a chain as it is. */
  consume(x) {
    const others = () => Array.from({ length: 1 + this.below(3) }, () => this.partner(x).expand(x.shape));
    const vector = () => this.add(this.fresh(x.shape.slice(-1)).to(x.dtype));
    this.pick([
      () => this.call(x, this.pick(REDUCTIONS), ...(this.chance(0.8) ? [{ dim: this.below(x.ndim) }] : [])),
      () => this.call(x, this.pick(REDUCTIONS), { dim: -1 }),
      () => x.numel() < 50_000 && this.call([x, ...others()], this.pick(['stack', 'cat']), this.pick([0, -1, -1])),
      () => this.call(x, 'matmul', vector()),
    ])();
  }

  view(x) {
    const dim = this.below(x.ndim);
    const slices = () => x.shape.map(() => this.pick([':', ':', '1:', ':-1', '::2', '::-1', 0, -1]));
    this.pick([
      () => this.call(x, 'permute', this.order(x.ndim)),
      () => this.call(x, 'permute', this.order(x.ndim)),
      () => this.call(x, 'get', ...slices()),
      () => this.call(x, 'get', 0),
      () => this.call(x, 'unsqueeze', dim),
      () => this.call(x, 'flatten', dim),
      () => this.call(x, 'reshape', [-1, this.pick([2, 3, 4, 5])]),
      // Where two NaNs meet, WASM leaves open which one comes out, and another dtype would show it.
      () => this.call(this.call(x, 'where', this.call(x, 'eq', x), 0n) ?? x, 'view', this.anyDType()),
      () => this.call(x, 'diagonal'),
      () => x.numel() < 50_000 && this.call(x, 'expand', [2, ...x.shape]),
    ])();
  }

  /** Something that needs the elements of a tensor, changes them, or ends its life. */
  disturb(depth) {
    const x = this.chance(0.5) ? this.recent() : this.pick(this.pool);
    const corner = x.shape.map(() => 0);
    this.pick([
      () => this.call(x, 'copy_', this.partner(x)),
      () => this.call(x, 'set', ['...'], this.operand(x)),
      () => this.call(x, 'set', corner, 1),
      () => this.call(x, 'fill_', 3),
      () => this.call(x, 'add_', this.operand(x)),
      () => this.call(this.partner(x), 'mul', x, { out: this.chance(0.8) ? x : sw.empty([0]) }),
      () => this.call(x, 'sigmoid_'),
      () => this.call(x, 'get', this.partner(x)),
      () => this.call(x, 'toTypedArray', ...this.pick([[], ['uint8'], ['int32']])),
      () => this.call(this.call(x, 'get', ...corner), 'item'),
      () => x.isContiguous() && x.withData((data) => (this.pointwise(x), data.reverse())),
      () => this.pool.length > 1 && this.pool.splice(this.pool.indexOf(x), 1)[0].dispose(),
      () => this.pool.length > 1 && this.pool.shift().dispose(),
      () => depth < 2 && this.inScope(8, depth + 1),
    ])();
  }

  /** Takes some steps in a scope, and returns a few of its tensors from it. */
  inScope(steps, depth = 0) {
    const outer = new Set(this.pool);
    this.pool = sw.scope(() => {
      for (let step = 0; step < steps; step++) {
        if (this.pool.length === 0 || this.chance(0.07)) this.fresh(this.shape);
        const x = this.recent();
        if (this.chance(this.unrest)) this.disturb(depth);
        else if (this.chance(0.15)) this.view(x);
        else if (this.chance(0.1)) this.consume(x);
        else this.pointwise(x);
      }
      const share = this.pick([0.1, 0.4, 1]);
      return this.pool.filter((x) => outer.has(x) || x === this.pool.at(-1) || this.chance(share));
    });
  }
}

function run(seed, isLarge, threshold) {
  const former = setFusionThreshold(threshold);
  const program = new Program(seed, isLarge);
  try {
    program.inScope(program.pick(isLarge ? [6, 20] : [6, 30, 30, 120]));
  } finally {
    setFusionThreshold(former);
  }
  if (isAnythingDeferred()) program.log.push('something is still deferred');
  for (const x of program.pool) {
    program.log.push(`${program.names.get(x)} ends as ${digestOf(x)}`);
    x.dispose();
  }
  return program;
}

const REFUSED_EVERY = 7;

/**
 * Runs a seed's program eagerly and fused, for some seeds on a host that refuses to compile. `difference` is its text up
 * to where the two differ, if they do.
 */
function compareChains(seed, isLarge = false) {
  const eager = run(seed, isLarge, 2 ** 32 - 1);
  let fused;
  const runFused = () => void (fused = run(seed, isLarge, 0));
  const loops = (seed % REFUSED_EVERY === 0 ? refusingLoops : countLoops)(runFused) ?? 0;
  const at = fused.log.findIndex((line, i) => line !== eager.log[i]);
  const difference = at < 0 ? undefined : [...fused.log.slice(0, at + 1), `but eagerly: ${eager.log[at]}`].join('\n');
  return { difference, calls: fused.calls, deferredSteps: fused.deferredSteps, loops };
}

module.exports = { compareChains };
