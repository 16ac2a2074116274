// A plain whole number acts as Python's int where that gives the true value, and is refused elsewhere. In the narrow
// dtypes, arithmetic with one is always refused.
const assert = require('node:assert');
const sw = require('stridewise');
const vision = require('stridewise/vision');
const { assertRefused } = require('../support/compare');

const LIMITS = {
  uint8: [0n, 255n],
  int8: [-128n, 127n],
  int16: [-(2n ** 15n), 2n ** 15n - 1n],
  int32: [-(2n ** 31n), 2n ** 31n - 1n],
  int64: [-(2n ** 63n), 2n ** 63n - 1n],
};
const NARROW = ['uint8', 'int8', 'int16'];
const UNSIGNED = { uint16: [0n, 2n ** 16n - 1n], uint32: [0n, 2n ** 32n - 1n], uint64: [0n, 2n ** 64n - 1n] };

const bytes = (...values) => sw.tensor(values, { dtype: 'uint8' });
const isAmbiguous = (error) =>
  error instanceof sw.TensorError && error.code === 'dtype' && /ambiguous/.test(error.message);
const assertAmbiguous = (call, message) => assert.throws(call, isAmbiguous, message);

/** Null stands for a value that no integer dtype holds. */
function power(base, exponent) {
  if (base === 1n || base === -1n) return exponent % 2n === 0n ? 1n : base;
  if (exponent < 0n) return null;
  if (base === 0n) return exponent === 0n ? 1n : 0n;
  return exponent > 64n ? null : base ** exponent;
}

const floorDivide = (a, b) => (b === 0n ? undefined : a / b - (a % b !== 0n && a < 0n !== b < 0n ? 1n : 0n));

// Each has the call and its true value, which is undefined where the call is an error of another kind.
const ARITHMETIC = {
  'x + n': [(x, n) => x.add(n), (x, n) => x + n],
  'n + x': [(x, n) => sw.add(n, x), (x, n) => n + x],
  'x - n': [(x, n) => x.sub(n), (x, n) => x - n],
  'n - x': [(x, n) => sw.sub(n, x), (x, n) => n - x],
  'x + 3n': [(x, n) => x.add(n, { alpha: 3 }), (x, n) => x + 3n * n],
  'n - 3x': [(x, n) => sw.sub(n, x, { alpha: 3 }), (x, n) => n - 3n * x],
  'x * n': [(x, n) => x.mul(n), (x, n) => x * n],
  'x ** n': [(x, n) => x.pow(n), (x, n) => (n < 0n ? null : power(x, n))],
  'n ** x': [(x, n) => sw.pow(n, x), (x, n) => power(n, x)],
  'x // n': [(x, n) => x.floorDivide(n), floorDivide],
  'n // x': [(x, n) => sw.floorDivide(n, x), (x, n) => floorDivide(n, x)],
};
const NUMBERS = [-(2 ** 31), -129, -128, -3, -2, -1, 0, 1, 2, 3, 7, 63, 127, 128, 255, 256, 2 ** 40];

/** Elements on both sides of each point where a call with one of NUMBERS might begin to wrap. */
function elementsNear(n, [low, high]) {
  const size = n < 0n ? -n : n;
  const points = [0n, 7n, 15n, 31n, 40n, 63n, n / 3n];
  for (const end of [low, high]) {
    points.push(end, end - n, end + n, n - end, end - 3n * n, (n - end) / 3n, end / (n || 1n));
    if (size < 2n) continue;
    const root = BigInt(Math.round(Math.abs(Number(end)) ** (1 / Number(size))));
    points.push(root, -root);
  }
  return [...new Set(points.flatMap((x) => [x - 1n, x, x + 1n]))].filter((x) => x >= low && x <= high);
}

function checkArithmetic(name, dtype, [low, high]) {
  const [call, trueValue] = ARITHMETIC[name];
  const fits = (value) => value !== null && value >= low && value <= high;
  for (const n of NUMBERS.map(BigInt)) {
    for (const element of elementsNear(n, [low, high])) {
      const expected = trueValue(element, n);
      if (expected === undefined) continue;
      const run = () => sw.scope(() => call(sw.full([1], element, { dtype }), Number(n)).toTypedArray()[0]);
      const label = `${name} in ${dtype} with x = ${element} and n = ${n}`;
      // Only the lowest value of a signed dtype, divided by -1, wraps.
      const mayWrap = !name.includes('//') || (n < 0n && n === (name === 'x // n' ? -1n : low));
      if (fits(n) && fits(expected) && !(mayWrap && NARROW.includes(dtype)))
        assert.equal(BigInt(run()), expected, label);
      else assertAmbiguous(run, label);
    }
  }
}

test.each(Object.keys(ARITHMETIC))('%s gives the true value, or is refused if there is none in the dtype', (name) => {
  for (const [dtype, limits] of Object.entries(name === 'x * n' ? { ...LIMITS, ...UNSIGNED } : LIMITS)) {
    checkArithmetic(name, dtype, limits);
  }
});

test('one element that wraps is found at any position, and one outside the view is ignored', () => {
  for (const [dtype, [, high]] of Object.entries(LIMITS).filter(([dtype]) => !NARROW.includes(dtype))) {
    for (const length of [1, 15, 16, 17, 70, 1100, 300_001]) {
      const whole = sw.full([length + 2, 2], high, { dtype });
      for (const x of [whole.get('1:-1', 0), whole.view(-1).get(sw.slice(1, length + 1))]) {
        x.fill_(2);
        for (const call of [() => x.add(1), () => x.mul(2), () => x.pow(2), () => x.pow(3)]) {
          assert.ok(call().ge(3).all());
          for (const position of [0, length >> 1, length - 1]) {
            x.set([position], high);
            assertAmbiguous(call);
            x.set([position], 2);
          }
        }
      }
    }
  }
});

test('in a narrow dtype the elements have no say', () => {
  for (const dtype of NARROW) {
    for (const x of [sw.ones(0, { dtype }), sw.ones([], { dtype }), sw.ones(3, { dtype })]) {
      for (const name of ['add', 'sub', 'mul', 'pow']) {
        assertAmbiguous(() => sw[name](x, 1));
        expect(sw[name](x, 1n).dtype).toBe(dtype);
      }
    }
  }
});

test('the message gives both spellings, and each gives its answer', () => {
  const pixels = bytes(10, 200);
  expect(() => pixels.sub(128.0)).toThrow(/sub: 128 is ambiguous.*128n.*\.float\(\)/);
  expect(pixels.sub(128n).tolist()).toEqual([138, 72]);
  expect(pixels.float().sub(128).tolist()).toEqual([-118, 72]);
});

test('masks and two numbers compute in int64', () => {
  const scaled = sw.tensor([true, false]).mul(255);
  expect([scaled.dtype, scaled.tolist()]).toEqual(['int64', [255, 0]]);
  expect(sw.mul(2 ** 20, 2 ** 20).item()).toBe(2 ** 40);
  assertAmbiguous(() => sw.mul(2 ** 40, 2 ** 40));
  assertAmbiguous(() => sw.pow(2, 63));
  assertAmbiguous(() => sw.sub(-0, bytes(1)));
});

test('a number that does not fit the dtype is refused wherever a float could stand', () => {
  const x = bytes(10, 200);
  const calls = [
    ...['eq', 'ne', 'lt', 'le', 'gt', 'ge', 'remainder', 'fmod'].map((name) => (n) => x[name](n)),
    (n) => x.lt(n, { out: sw.empty([2], { dtype: 'bool' }) }),
    (n) => x.div(n, { roundingMode: 'trunc' }),
    (n) => x.clamp(n),
    (n) => x.clamp(0, n),
    (n) => x.clamp(x, n),
    (n) => sw.where(x.gt(20), x, n),
    (n) => sw.isin(x, n),
    (n) => sw.isin(n, x),
    (n) => sw.searchsorted(x, n),
    (n) => sw.bucketize(n, x),
  ];
  for (const call of calls) {
    for (const n of [-1, 256]) assertAmbiguous(() => call(n), `${call} with ${n}`);
    expect(call(255).tolist()).toEqual(call(255n).tolist());
  }
  expect(x.lt(300n).tolist()).toEqual([true, false]);
  expect(x.div(400).tolist()[1]).toBe(0.5);
});

test('where Python could only have had an int, the number wraps', () => {
  expect(bytes(10, 200).sub_(128).tolist()).toEqual([138, 72]);
  expect(sw.add(bytes(200), 300, { out: sw.empty([1], { dtype: 'int32' }) }).tolist()).toEqual([244]);
  expect(bytes(200).add(bytes(100), { alpha: 2 }).tolist()).toEqual([144]);
  expect(bytes(201).bitwiseAnd(-2).tolist()).toEqual([200]);
  expect(bytes(200).bitwiseLeftShift(1).tolist()).toEqual([144]);
  expect(
    bytes(200)
      .maskedFill(sw.tensor([true]), -1)
      .tolist(),
  ).toEqual([255]);
});

test('a float out settles nothing, and a refusal leaves it and the memory as they were', () => {
  const [x, out] = [sw.tensor(Int32Array.of(200, -(2 ** 31) + 10)), sw.ones(2)];
  const before = sw.memory().bytes;
  assertAmbiguous(() => x.sub(128, { out }));
  expect([out.tolist(), sw.memory().bytes]).toEqual([[1, 1], before]);
  expect(x.sub(10, { out }).tolist()).toEqual([190, -(2 ** 31)]);
});

describe('a plain number with a fraction', () => {
  const [mask, index] = [sw.tensor([true, false]), sw.tensor([0n])];
  const STORES = {
    set: (x, n) => x.set(0, n),
    'set by a mask': (x, n) => x.set(mask, n),
    'set from an array': (x, n) => x.set(':', [1, n]),
    update: (x, n) => x.update(0, () => n),
    fill_: (x, n) => x.fill_(n),
    maskedFill: (x, n) => x.maskedFill(mask, n),
    indexFill_: (x, n) => x.indexFill_(0, index, n),
    scatter: (x, n) => x.scatter(0, index, n),
    'scatter that adds': (x, n) => x.scatter_(0, index, n, { reduce: 'add' }),
    pad: (x, n) => sw.pad(x, [1, 0], { value: n }),
    'vision.pad': (x, n) => vision.pad(x.view(2, 1, 1), 1, n),
    'vision.pad with a colour': (x, n) => vision.pad(x.view(2, 1, 1), 1, [1, n]),
    fullLike: (x, n) => sw.fullLike(x, n),
    newTensor: (x, n) => x.newTensor([n]),
    newFull: (x, n) => x.newFull([2], n),
  };

  test.each(Object.keys(STORES))('is refused by %s in an integer tensor', (name) => {
    for (const dtype of Object.keys(LIMITS)) {
      const x = sw.ones(2, { dtype });
      assertRefused(() => sw.scope(() => STORES[name](x, 2.5)), 'dtype', /2\.5 would lose its fraction/);
      expect(x.tolist()).toEqual([1, 1]);
      expect(STORES[name](x, 2).dtype).toBe(dtype);
    }
    expect(STORES[name](sw.zeros(2), 2.5).max().item()).toBe(2.5);
  });

  test('is cut where the call names the dtype, or in a tensor', () => {
    const x = sw.where(mask, 0.0, -1e4);
    expect(sw.fullLike(x, 2.5, { dtype: 'int64' }).tolist()).toEqual([2, 2]);
    expect(x.newFull([1], -2.5, { dtype: 'int8' }).tolist()).toEqual([-2]);
    expect(sw.linspace(0.5, 2.5, 2, { dtype: 'int32' }).tolist()).toEqual([0, 2]);
    expect(x.fill_(sw.tensor(2.5)).tolist()).toEqual([2, 2]);
  });
});

test('full refuses a whole number that float32 would round, unless a dtype is given', () => {
  assertAmbiguous(() => sw.full([1], 2 ** 24 + 1));
  expect(sw.full([1], 2n ** 24n + 1n).tolist()).toEqual([2 ** 24 + 1]);
  expect(sw.full([1], 2 ** 24 + 1, { dtype: 'float32' }).tolist()).toEqual([2 ** 24]);
  expect(sw.full([1], -1e9).tolist()).toEqual([-1e9]);
});
