// A line carried over from Python gives Python's answer, or an error that says what to write.
/* eslint-disable eqeqeq -- Python writes == */
const assert = require('node:assert');
const { inspect } = require('node:util');
const sw = require('stridewise');
const compare = require('../support/compare');

/** The lines here make tensors of their own, which the scope frees. */
const assertRefused = (line, ...expected) => compare.assertRefused(() => sw.scope(line), ...expected);

const matrix = () => sw.arange(6).view(2, 3);
const contents = (x) => [x.dtype, x.tolist()];

describe('operators', () => {
  test('take one element as its number', () => {
    const [nine, ten] = [sw.tensor(9), sw.tensor([[10n]])];
    expect([nine < ten, ten > 9.5, -nine, ten + 1, nine * ten, Number(ten)]).toEqual([true, true, -9, 11, 90, 10]);
    expect([sw.tensor(-2) > sw.tensor(-10), +sw.tensor(true), sw.tensor(false) == 0]).toEqual([true, 1, true]);
    expect(Math.max(...sw.tensor([3, 20, 100]))).toBe(100);
    expect([ten, nine].sort((a, b) => a - b).map(Number)).toEqual([9, 10]);
  });

  test('refuse any other count, and an integer that a number would round', () => {
    for (const x of [matrix(), sw.zeros(0)]) {
      for (const line of [() => x + 1, () => x > 1, () => -x, () => 'text' + x, () => x == 0])
        assertRefused(line, 'shape', /add, sub/);
    }
    assertRefused(() => Math.max(...matrix()), 'shape');
    assertRefused(() => +sw.tensor(2n ** 60n), 'dtype');
  });

  test('refuse a result with several tensors, which is otherwise an array', () => {
    const result = sw.tensor([[1, 5]]).max(1);
    for (const line of [() => result > 1, () => -result, () => result + 1, () => result == 5, () => Number(result)])
      assertRefused(line, 'argument', /values and indices.*\.values/);
    expect(`${result}`).toBe(`${result.values},${result.indices}`);
    expect(Array.isArray(result)).toBe(true);
    expect(result.map(Number)).toStrictEqual([5, 1]);
  });

  test('leave text alone', () => {
    const x = sw.tensor([1n]);
    expect([String(x), `${x}`, inspect(x)]).toEqual(Array(3).fill('tensor([1], dtype=int64)'));
  });
});

describe('brackets', () => {
  const x = matrix();
  const keys = [0, -1, 0.5, '1:', ':', '...', [0, 1], [], [true, false], null, true, sw.slice(0, 1), x.gt(1), x.sum()];

  test.each(keys.map((key) => [key]))('refuse %p', (key) => {
    assertRefused(() => x[key], 'argument', /x\.get\(/);
    assertRefused(() => (x[key] = 5), 'argument', /x\.set\(/);
  });

  test('refuse what treats a tensor as an array', () => {
    assertRefused(() => new Float32Array(3).set(sw.ones(3)), 'argument', /get/);
    assertRefused(() => 1 in x, 'argument', /eq\(value\)/);
  });

  test('leave other keys alone', async () => {
    x.label = 'boxes';
    expect([x.label, x.unknown, x['@@iterator'], await x]).toEqual(['boxes', undefined, undefined, x]);
  });
});

test('what only Python has says what to write', () => {
  const x = matrix();
  assertRefused(() => x.cpu(), 'argument', /leave the call out/);
  assertRefused(() => x.detach(), 'argument', /leave the call out/);
  assertRefused(() => x.numpy(), 'argument', /toTypedArray/);
  assertRefused(() => new Float32Array(x.data), 'argument', /toTypedArray/);
  assertRefused(() => x.masked_fill_(x.gt(0), 0), 'argument', /write maskedFill_$/);
});

test("dtypes and constants have PyTorch's names", () => {
  expect([sw.zeros(1, { dtype: sw.int64 }).dtype, sw.ones(1).to(sw.half).dtype]).toEqual(['int64', 'float16']);
  expect([sw.long, sw.float, sw.bool, -sw.inf, sw.nan, sw.pi]).toEqual([
    'int64',
    'float32',
    'bool',
    -Infinity,
    NaN,
    Math.PI,
  ]);
});

test('item() is a number, and tolist() keeps booleans', () => {
  const mask = sw.tensor([false, true]);
  expect([mask.get(0).item(), mask.get(1).item(), mask.tolist()]).toEqual([0, 1, [false, true]]);
});

test.each(['var', 'std'])("%s with NumPy's axis must say whose answer it wants", (name) => {
  const x = sw.tensor([[1, 3]]);
  for (const keywords of [{ axis: 1 }, { axis: null, keepdims: true }, { axis: 1, correction: null }])
    assertRefused(() => x[name](keywords), 'argument', /correction: 0 for NumPy's.*correction: 1 for PyTorch's/);
  const sample = x[name](1).item();
  const answers = [{ correction: 0 }, { unbiased: false }, { correction: 1 }, { unbiased: true }];
  expect(answers.map((given) => sw[name](x, { axis: 1, ...given }).item())).toEqual([1, 1, sample, sample]);
});

describe('shapes', () => {
  test('count from the end, and equal plain arrays', () => {
    const x = sw.zeros(2, 3, 4);
    expect([x.shape[-1], x.shape[-3], x.size()[-2], x.stride()[-2], x.shape[-4]]).toEqual([4, 2, 3, 4, undefined]);
    expect(x.shape).toStrictEqual([2, 3, 4]);
    assert.deepStrictEqual(x.stride(), [12, 4, 1]);
    expect([Object.keys(x.shape), JSON.stringify(x.shape)]).toEqual([['0', '1', '2'], '[2,3,4]']);
    expect([x.size({ dim: -1 }), x.size({ axis: 0 }), x.stride(sw.tensor(1n))]).toEqual([4, 2, 4]);
    expect(x.unsqueeze_(-1).shape[-1]).toBe(1);
  });

  test('compare with ===, however many there have been', () => {
    const [old, one] = [sw.zeros(2, 3), sw.zeros(1)];
    expect(old.shape === sw.zeros(3, 2).shape).toBe(false);
    const saved = [old.shape, sw.zeros(5, 7).shape];
    let differing = 0;
    for (let n = 0; n < 70_000; n++) if (one.expand(n).shape !== one.expand(n).shape) differing++;
    expect([differing, old.shape === matrix().shape]).toEqual([0, true]);
    expect([old.shape === saved[0], sw.zeros(5, 7).shape === saved[1]]).toEqual([true, true]);
  });

  test('length is len()', () => {
    expect([matrix().length, sw.zeros(0, 3).length]).toEqual([2, 0]);
    assertRefused(() => sw.tensor(1).length, 'shape');
  });
});

describe('subscripts', () => {
  test('slice refuses an undefined end, which list[-1] gives', () => {
    const list = [1, 2];
    assertRefused(() => sw.slice(null, list[-1]), 'argument', /stop is undefined.*null for an open end/);
    assertRefused(() => sw.slice(list[-1], 2, 1), 'argument', /start is undefined/);
    const x = sw.arange(3);
    expect([x.get(sw.slice()).length, x.get(sw.slice(1, null, undefined)).length]).toEqual([3, 2]);
  });

  test('slice needs both ends, which may be tensors', () => {
    assertRefused(() => sw.slice(2), 'argument', /slice\(null, n\)/);
    expect(
      sw
        .arange(5)
        .get(sw.slice(sw.tensor(3n), null))
        .tolist(),
    ).toEqual([3, 4]);
  });

  test('bytes that could be a mask are refused', () => {
    const x = matrix();
    const [two, three] = [Uint8Array.of(1, 0), Uint8Array.of(1, 0, 1)];
    const masks = [
      [two],
      [':', three],
      ['...', three],
      [null, 0, three],
      [[three, three]],
      [Uint8ClampedArray.of(255, 0)],
    ];
    for (const items of masks) {
      assertRefused(() => x.get(...items), 'dtype', /ambiguous.*bool\(\).*long\(\)/);
      assertRefused(() => x.set(items, 0), 'dtype', /ambiguous/);
    }
    expect(x.get(three, 0).tolist()).toEqual([3, 0, 3]);
    expect(x.get(0, two).tolist()).toEqual([1, 0]);
    expect(x.get(0, Uint8Array.of(2, 0, 1)).tolist()).toEqual([2, 0, 1]);
  });

  test('set takes a bare mask tensor, and refuses booleans that would write nothing', () => {
    const x = sw.arange(3);
    expect(x.set(x.gt(0), 7).tolist()).toEqual([0, 7, 7]);
    assertRefused(() => x.set([true, false, true], 0), 'argument', /set\(\[mask\]/);
  });
});

describe('keywords', () => {
  test('keep their meaning across overloads', () => {
    const x = matrix();
    const lines = [
      () => x.max({ other: 0 }),
      () => x.min({ dim: x }),
      () => x.max({ other: x, keepdim: true }),
      () => x.max(1, { dim: 0 }),
      () => sw.arange({ start: 6 }),
      () => sw.arange({ start: 6, step: 2 }),
      () => sw.arange(6, { step: 2 }),
      () => sw.randint({ low: 3, size: [2] }),
      () => x.float().var({ dim: true }),
      () => x.float().var({ unbiased: 1 }),
      () => x.view({ size: 'float64' }),
      () => x.tensorSplit({ indices: 2 }),
      () => x.tensorSplit({ sections: [1] }),
    ];
    for (const line of lines) assertRefused(line, 'argument');
    expect(sw.arange({ end: 2 }).tolist()).toEqual([0, 1]);
    expect(sw.arange(1, { step: 2, end: 6 }).tolist()).toEqual([1, 3, 5]);
    expect(sw.randint(3, { high: 4, size: [2] }).tolist()).toEqual([3, 3]);
    expect(x.max({ dim: sw.tensor(1n) }).values.tolist()).toEqual([2, 5]);
    expect(sw.tensor([1, 3]).var({ unbiased: false }).item()).toBe(1);
  });

  test('may be axis and keepdims', () => {
    const x = matrix();
    expect(x.sum({ axis: 1, keepdims: true }).tolist()).toEqual([[3], [12]]);
    expect(x.max({ axis: 0 }).values.tolist()).toEqual([3, 4, 5]);
    expect(sw.cat([x, x], { axis: 1 }).shape).toEqual([2, 6]);
    assertRefused(() => x.sum({ axis: 0, dim: 1 }), 'argument', /twice/);
    assertRefused(() => x.max({ axis: 0, dim: 1 }), 'argument');
  });
});

describe('tensor', () => {
  const of = (value, dtype) => sw.tensor(value, { dtype });

  test.each([
    [[Uint8Array.of(1), [2.75]], 'float32', [[1], [2.75]]],
    [[Uint8Array.of(1), [300]], 'int64', [[1], [300]]],
    [[Uint8Array.of(200), Int8Array.of(-1)], 'int16', [[200], [-1]]],
    [[Int32Array.of(1), Float32Array.of(0.5)], 'float32', [[1], [0.5]]],
    [[[0.5], Float64Array.of(0.1)], 'float64', [[0.5], [0.1]]],
    [[[true], Uint8Array.of(9)], 'uint8', [[1], [9]]],
    [[BigInt64Array.of(1n), BigInt64Array.of(2n)], 'int64', [[1], [2]]],
    [[of(1, 'int64'), of([[2]], 'int64')], 'int64', [1, 2]],
    [[of(1, 'int64'), 2], 'int64', [1, 2]],
    [[of(1, 'int64'), of(2.5)], 'float32', [1, 2.5]],
    [[of(1, 'float16'), 2], 'float16', [1, 2]],
    [[[of(true), false]], 'bool', [[true, false]]],
  ])('promotes %p', (data, dtype, values) => {
    expect(contents(sw.tensor(data))).toEqual([dtype, values]);
  });

  test('copies a tensor, keeps large integers exact, and sends rows to stack', () => {
    const x = matrix();
    expect([contents(sw.tensor(x)), sw.sharesStorage(x, sw.tensor(x))]).toEqual([contents(x), false]);
    expect(sw.tensor([sw.tensor(2n ** 60n + 1n)]).toTypedArray()[0]).toBe(2n ** 60n + 1n);
    assertRefused(() => sw.tensor([x, x]), 'shape', /stack/);
    assertRefused(() => x.get([sw.tensor(1n), sw.tensor(0n)]), 'argument', /stack/);
  });

  test('refuses whole numbers that float32 would round', () => {
    const odd = 2 ** 24 + 1;
    for (const data of [odd, [1, -odd], [[1], [odd]], [true, odd], [1, BigInt(odd)]])
      assertRefused(() => sw.tensor(data), 'dtype', /ambiguous.*16777217n.*float32/);
    expect(contents(sw.tensor([odd, 0.5]))).toEqual(['float32', [2 ** 24, 0.5]]);
    expect(contents(sw.tensor([odd + 1]))).toEqual(['float32', [odd + 1]]);
    expect([of(odd, 'float32').item(), of(odd, 'int32').item()]).toEqual([2 ** 24, odd]);
  });
});

describe('toTypedArray', () => {
  const values = [-300, -1, 0.5, 1.5, 2.5, 127, 254.5, 254.51, 300, 1e10, Infinity, -Infinity, NaN];

  test.each(['float32', 'float64', 'float16', 'int8', 'int32', 'uint32', 'int64', 'uint8', 'bool'])(
    'fills a Uint8ClampedArray from %s as that array would',
    (dtype) => {
      const x = sw.tensor(values).to(dtype);
      const expected = Uint8ClampedArray.from(x.toTypedArray('float64'));
      expect(x.toTypedArray(new Uint8ClampedArray(values.length))).toEqual(expected);
    },
  );

  test('converts to a dtype', () => {
    const x = sw.tensor([2.5, 2049]);
    expect(x.toTypedArray('int64')).toEqual(BigInt64Array.of(2n, 2049n));
    expect(x.toTypedArray('float16')).toEqual(Float32Array.of(2.5, 2048));
    assertRefused(() => x.toTypedArray('float'), 'argument');
  });
});

describe('a tensor of another library', () => {
  const fields = { type: 'float32', dims: [1], data: Float32Array.of(1) };
  class OnnxTensor {}
  const uses = [(v) => sw.ones(1).add(v), (v) => sw.cat([v]), (v) => sw.tensor(v), (v) => sw.softmax(v, 0)];

  test('names fromOnnx', () => {
    for (const value of [fields, Object.assign(new OnnxTensor(), fields)]) {
      for (const use of uses) assertRefused(() => use(value), 'argument', /fromOnnx/);
    }
  });

  test('names a second copy of the package', () => {
    let other;
    jest.isolateModules(() => (other = require('stridewise').ones(1)));
    for (const use of uses) assertRefused(() => use(other), 'argument', /second copy of stridewise/);
    expect(sw.isTensor(other)).toBe(false);
  });
});
