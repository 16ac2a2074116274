// A plain tensor to compare with: an array of values, a shape and a dtype, and no cleverness.
const sw = require('stridewise');

const ARRAYS = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float16: Float32Array,
  bfloat16: Float32Array,
  float32: Float32Array,
  float64: Float64Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
};

// Globals are slow to reach from inside Jest's sandbox.
const { abs, floor, fround, log2, max, round, sign, trunc } = Math;
const { isFinite, isNaN } = Number;

const product = (sizes) => sizes.reduce((count, size) => count * size, 1);
const isFloat = (dtype) => dtype.includes('float');

/** Rounds to the nearest value with `digits` bits after the point, ties to even. */
function roundToFormat(value, digits, maxExponent) {
  if (value === 0 || !isFinite(value)) return value;
  const unit = 2 ** (max(floor(log2(abs(value))), 1 - maxExponent) - digits);
  const units = abs(value) / unit;
  const rounded = (units % 1 === 0.5 ? 2 * round(units / 2) : round(units)) * unit;
  return sign(value) * (rounded >= 2 ** (maxExponent + 1) ? Infinity : rounded);
}

/** A double would round a second time, so the bits that it drops are folded into its last one. */
function toFloat32(value) {
  if (typeof value !== 'bigint') return fround(value);
  if (value < 0n) return -toFloat32(-value);
  return fround(Number(value < 2n ** 53n || value % 4096n === 0n ? value : (value & ~4095n) | 2048n));
}

const clamp = (value, low, high) => (value < low ? low : value > high ? high : value);

/** Truncates, with NaN as 0, and saturates at the ends of the integer type through which `dtype` is reached. */
function floatToInteger(value, dtype) {
  const whole = isNaN(value) ? 0n : BigInt(trunc(clamp(value, -1e30, 1e30)));
  if (dtype === 'uint64' && whole > 0n) return clamp(whole, 0n, 2n ** 64n - 1n);
  const limit = dtype.endsWith('64') || dtype === 'uint32' ? 2n ** 63n : 2n ** 31n;
  return clamp(whole, -limit, limit - 1n);
}

/** One value of dtype `from` as dtype `to`. The 64-bit integers are bigints, and bool is 0 or 1. */
function convert(value, from, to) {
  if (from === to) return value;
  if (to === 'bool') return value === 0 || value === 0n ? 0 : 1;
  if (to === 'float64') return Number(value);
  if (to === 'float32') return toFloat32(value);
  if (to === 'float16') return roundToFormat(toFloat32(value), 10, 15);
  if (to === 'bfloat16') return roundToFormat(toFloat32(value), 7, 127);
  const whole = isFloat(from) ? floatToInteger(value, to) : BigInt(value);
  const bits = 8 * ARRAYS[to].BYTES_PER_ELEMENT;
  const wrapped = to.startsWith('u') ? BigInt.asUintN(bits, whole) : BigInt.asIntN(bits, whole);
  return bits === 64 ? wrapped : Number(wrapped);
}

/** Calls `visit` with each index of a shape and its position, in row-major order. The index array is reused. */
function forEachIndex(shape, visit) {
  const index = shape.map(() => 0);
  for (let position = 0, count = product(shape); position < count; position++) {
    visit(index, position);
    for (let dim = shape.length - 1; dim >= 0 && ++index[dim] === shape[dim]; dim--) index[dim] = 0;
  }
}

/** The shape that these broadcast to. */
function broadcastShapes(...shapes) {
  const rank = max(0, ...shapes.map((shape) => shape.length));
  return Array.from({ length: rank }, (_, dim) => {
    const sizes = shapes.map((shape) => shape.at(dim - rank) ?? 1);
    return sizes.find((size) => size !== 1) ?? 1;
  });
}

class Reference {
  /** `data` holds the values in row-major order, as `toTypedArray` gives them. */
  constructor(dtype, shape, data) {
    this.dtype = dtype;
    this.shape = [...shape];
    this.data = data;
  }

  static of(tensor) {
    return new Reference(tensor.dtype, tensor.shape, tensor.toTypedArray());
  }

  /** Computes each element from its index and position. The dtype's TypedArray rounds or wraps the value. */
  static from(dtype, shape, valueAt) {
    const data = new ARRAYS[dtype](product(shape));
    forEachIndex(shape, (index, position) => (data[position] = valueAt(index, position)));
    return new Reference(dtype, shape, data);
  }

  /** Where an index lies in `data`. It broadcasts: extra leading entries, and those for dims of size 1, are ignored. */
  positionOf(index) {
    const { shape } = this;
    const extra = index.length - shape.length;
    let position = 0;
    for (let dim = 0; dim < shape.length; dim++)
      if (shape[dim] !== 1) position = position * shape[dim] + index[dim + extra];
    return position;
  }

  at(index) {
    return this.data[this.positionOf(index)];
  }

  put(index, value) {
    this.data[this.positionOf(index)] = value;
  }

  values() {
    return this.data;
  }

  expand(shape) {
    return Reference.from(this.dtype, shape, (index) => this.at(index));
  }

  to(dtype) {
    return Reference.from(dtype, this.shape, (_, position) => convert(this.data[position], this.dtype, dtype));
  }

  toTensor() {
    return sw.tensor(this.data, { shape: this.shape, dtype: this.dtype });
  }
}

module.exports = { ARRAYS, broadcastShapes, convert, forEachIndex, isFloat, product, Reference };
