// How a call is spelled, and how it is refused.
const sw = require('stridewise');
const { assertRefused, assertSame } = require('../support/compare');

const x = sw.arange(30, { dtype: 'float32' }).view(2, 5, 3);

describe('arguments', () => {
  test('go by position or by keyword', () => {
    const expected = x.get(':', 4);
    assertSame(x.selectCopy(1, { index: 4 }), expected);
    assertSame(x.selectCopy({ index: 4, dim: 1 }), expected);
    assertSame(sw.selectCopy({ input: x, dim: 1n, index: 4, out: undefined }), expected);
    expect(x.flatten({ endDim: 1 }).shape).toEqual([10, 3]);
  });

  test('that are lists may be spread', () => {
    expect(x.permute(2, 0, 1).shape).toEqual(x.permute([2, 0, 1]).shape);
    expect(sw.zeros(2, 3, { dtype: 'int8' }).shape).toEqual([2, 3]);
    expect(sw.zeros(x.shape).view(Int32Array.of(6, 5)).shape).toEqual([6, 5]);
    expect([sw.zeros(4).shape, sw.zeros([]).shape]).toEqual([[4], []]);
  });

  test('are never changed', () => {
    const [dims, keywords] = [Object.freeze([1, -1]), Object.freeze({ out: sw.empty(30) })];
    expect(sw.reshape(x, dims, keywords).shape).toEqual([1, 30]);
  });

  test('act as an int if a safe integer or a bigint, and else as a float', () => {
    expect([3, 3n, 3.5].map((end) => sw.arange(end).dtype)).toEqual(['int64', 'int64', 'float32']);
    expect([3, 3n, true].map((value) => sw.full([1], value).dtype)).toEqual(['float32', 'int64', 'bool']);
    expect(sw.full([1], 2n ** 63n - 1n).toTypedArray()[0]).toBe(2n ** 63n - 1n);
  });
});

describe('results', () => {
  test('of in-place forms are the tensor itself', () => {
    const y = sw.zeros(2, 3);
    expect(y.fill_(1).t_().unsqueeze_(0)).toBe(y);
    expect([y.shape, y.stride(-1)]).toEqual([[1, 3, 2], 3]);
  });

  test('that change nothing are still new objects', () => {
    for (const result of [x.contiguous(), x.float(), x.to('float32'), x.reshape(x.shape), x.get(), x.squeeze()]) {
      expect(sw.sharesStorage(result, x)).toBe(true);
      result.dispose();
    }
    expect(x.get(1, 4, 2).item()).toBe(29);
  });
});

describe('out', () => {
  test('is resized within its storage, from its offset on', () => {
    const base = sw.zeros(8);
    const out = base.get('2:2');
    expect(sw.selectCopy(x, 1, 0, { out })).toBe(out);
    expect(out.shape).toEqual([2, 3]);
    expect(base.tolist()).toEqual([0, 0, 0, 1, 2, 15, 16, 17]);
  });

  test('receives the values where the op would give a view', () => {
    const out = sw.empty(30);
    expect(sw.sharesStorage(x.reshape(5, 6, { out }), x)).toBe(false);
    assertSame(out, x.view(5, 6));
  });

  test.each([
    ['another dtype', sw.zeros([2, 3], { dtype: 'float64' }), 'dtype'],
    ['no room', sw.zeros(8).get('3:'), 'shape'],
    ['another shape and gaps', sw.zeros(40).get('::2'), 'shape'],
    ['repeated elements', sw.zeros(3).expand(2, 3), 'argument'],
    ['no tensor', new Float32Array(6), 'argument'],
  ])('with %s is refused', (_, out, code) => {
    assertRefused(() => sw.selectCopy(x, 1, 0, { out }), code, /^selectCopy: /);
  });
});

describe('a refusal', () => {
  const [seven, pair, triple] = [sw.tensor([7n]), sw.zeros(2), sw.zeros(3)];

  test('is an Error with a name, a code and a stack that leads to the caller', () => {
    const error = assertRefused(() => x.select(3, 0), 'index');
    expect(error).toBeInstanceOf(Error);
    expect(error.name).toBe('TensorError');
    expect(error.stack).toContain('calls.test.js');
  });

  test.each([
    [() => sw.index(x, [null, seven]), 'index', 'index: 7 is out of bounds for dim 1 with size 5'],
    [() => x.get(0, -6), 'index', 'get: -6 is out of bounds for dim 1 with size 5'],
    [() => x.select(3, 0), 'index', /^select: dim 3 .*-3 to 2/],
    [() => pair.copy_(triple), 'shape', /^copy_: .*\[3\].*\[2\]/],
    [() => x.view(7, -1), 'shape', /^view: .*\[7, -1\].*30/],
    [() => x.selectScatter(pair, 0, 0), 'shape', /^selectScatter: .*\[2\]/],
    [() => x.index([pair]), 'dtype', /^index: .*float32/],
    [() => x.to('float128'), 'argument', /^to: .*float128/],
    [() => x.select(0.5, 0), 'argument', /^select: dim .*0\.5/],
    [() => x.select(0), 'argument', /^select: .*index/],
    [() => sw.clone([1]), 'argument', /^clone: input /],
    [() => x.flatten({ start_dim: 1 }), 'argument', /^flatten: unknown keyword 'start_dim'.*startDim/],
    [() => x.select(0, 0, { dim: 1 }), 'argument', /^select: dim is given twice/],
    [() => x.select(0, 0, 0), 'argument', /^select: too many arguments/],
    [() => x.add(x, 1, 2), 'argument', /^add: too many arguments: it takes other, and by name { alpha }/],
    [() => x.select(0, 0, { out: pair }), 'argument', /^select: unknown keyword 'out'/],
    [() => x.fill_(0, { out: pair }), 'argument', /^fill_: unknown keyword 'out'/],
    [() => x.copy_(x, { nonBlocking: true }), 'argument', /^copy_: nonBlocking/],
    [() => sw.copy(x, x, true), 'argument', /^copy: nonBlocking/],
    [() => new sw.Tensor([1]), 'argument', /tensor\(\)/],
    [() => sw.zeros(new Array(17).fill(1)), 'shape', /^zeros: .*16 dims.*17/],
    [() => sw.zeros(2 ** 32), 'memory', /^zeros: .*17179869184 bytes/],
    [() => sw.zeros(2 ** 30), 'memory', /^zeros: .*4294967296 bytes/],
    [() => sw.zeros(2 ** 32, 2 ** 32), 'shape', /^zeros: .*too large/],
    [() => x.asStrided([2], [2 ** 32]), 'index', /^asStrided: .*4294967296/],
  ])('names the op and the values: %s', (call, code, message) => {
    assertRefused(call, code, message);
  });

  test('costs no stack, however often it happens', () => {
    const indices = [null, seven];
    for (let i = 0; i < 5000; i++) assertRefused(() => sw.index(x, indices), 'index');
    expect(x.selectCopy(0, 1).get(0, 0).item()).toBe(15);
  });
});

test('undefined is refused as a subscript item, where null adds an axis', () => {
  const x = sw.zeros(2, 3);
  expect(x.get(null).shape).toEqual([1, 2, 3]);
  assertRefused(() => x.get(undefined), 'argument', /^get: an index cannot be or hold undefined$/);
  assertRefused(() => x.set([0, undefined], 1), 'argument', /^set: /);
});
