// Lines as they are carried over from Python: each gives PyTorch's answer, or an error that says what to write.
const sw = require('stridewise');

test('any and all give a boolean without dim, keepdim or out', () => {
  for (const dtype of ['bool', 'uint8', 'float32']) {
    const x = sw.tensor([0, 1], { dtype });
    expect([x.any(), x.all(), sw.any(x.get(':1')), sw.all(x.get('1:'), null)]).toEqual([true, false, false, true]);
  }
  expect([sw.empty([0]).any(), sw.empty([0]).all()]).toEqual([false, true]);
  const mask = sw.tensor([false, true]);
  const out = sw.empty([], { dtype: 'bool' });
  expect([mask.any(0).tolist(), mask.all({ keepdim: true }).tolist()]).toEqual([true, [false]]);
  expect(mask.any({ out })).toBe(out);
  expect(out.tolist()).toBe(true);
});

test('full takes the kind of number that a tensor holds', () => {
  const filled = (value, dtype) => sw.full([2], sw.tensor(value, { dtype }));
  expect(filled(2n ** 40n + 1n, 'int64').tolist()).toEqual([2 ** 40 + 1, 2 ** 40 + 1]);
  const dtypes = ['int64', 'uint8', 'bool', 'float64'].map((dtype) => filled(1, dtype).dtype);
  expect(dtypes).toEqual(['int64', 'int64', 'bool', 'float32']);
});

test('set lets a number overflow a half dtype, and maskedFill does not', () => {
  const mask = sw.tensor([true, false]);
  for (const item of [0, ':1', mask, [0]]) {
    expect(sw.zeros([2], { dtype: 'float16' }).set([item], -1e9).tolist()).toEqual([-Infinity, 0]);
  }
  expect(sw.zeros([1], { dtype: 'bfloat16' }).set([0], 1e300).tolist()).toEqual([Infinity]);
  expect(() => sw.zeros([2], { dtype: 'float16' }).maskedFill(mask, -1e9)).toThrow('does not fit in float16');
});

test('an out without memory gets a storage, and stays in its own scope', () => {
  const before = sw.memory().bytes;
  sw.scope(() => {
    const x = sw.arange(6).view(2, 3);
    const [sum, joined, total, values, indices] = Array.from({ length: 5 }, () => sw.empty([0], { dtype: 'int64' }));
    sw.scope(() => {
      expect(sw.add(x, 1, { out: sum })).toBe(sum);
      sw.cat([x, x], { out: joined });
      x.sum({ out: total });
      x.max(1, { out: [values, indices] });
    });
    expect([sum.get(1).tolist(), joined.shape.join(), total.tolist()]).toEqual([[4, 5, 6], '4,3', 15]);
    expect([...values.tolist(), ...indices.tolist()]).toEqual([2, 5, 2, 2]);

    const out = sw.empty([0]);
    expect(() => x.max(1, { out: [out, indices] })).toThrow('the result is int64');
    expect(out.numel()).toBe(0);
  });
  expect(sw.memory().bytes).toBe(before);
});

test('uint32 has the ops that PyTorch gives it', () => {
  const x = sw.tensor([2 ** 31, 1], { dtype: 'uint32' });
  expect(x.sort().values.tolist()).toEqual([1, 2 ** 31]);
  expect([x.mul(x).tolist(), x.sum().item()]).toEqual([[0, 1], 2 ** 31 + 1]);
  for (const call of [() => x.add(x), () => x.lt(x), () => x.max(), () => x.topk(1)]) expect(call).toThrow('.long()');
});

test.each([
  [() => sw.ones(3).get(sw.tensor([0, 1])), "{ dtype: 'int64' }"],
  [() => sw.ones(3).get(sw.tensor(1)), "{ dtype: 'int64' }"],
  [() => sw.ones(3).indexSelect(0, sw.tensor([0])), "{ dtype: 'int64' }"],
  [() => sw.ones(3).gather(0, sw.tensor([0])), "{ dtype: 'int64' }"],
  [() => sw.embedding(sw.tensor([0]), sw.ones(2, 2)), "{ dtype: 'int64' }"],
  [() => sw.oneHot(sw.tensor([0])), "{ dtype: 'int64' }"],
  [() => sw.bincount(sw.tensor([0])), "{ dtype: 'int64' }"],
  [() => sw.interpolate(sw.ones(1, 1, 2, 2), [4, 4], 'bilinear'), "{ mode: 'bilinear' }"],
  [() => sw.interpolate(sw.ones(3, 2, 2), [4, 4], { mode: 'bilinear' }), 'unsqueeze(0)'],
  [() => sw.interpolate(sw.ones(3, 2, 2), [4, 4]), 'unsqueeze(0)'],
  [() => sw.pad(sw.ones(3, 3), [1, 1, 1, 1], 'reflect'), 'unsqueeze(0)'],
  [() => sw.ones(2, 3, 4).transpose(2, 0, 1), 'permute(2, 0, 1)'],
  [() => sw.ones(2, 3, 4).transpose([2, 0, 1]), 'permute(2, 0, 1)'],
  [() => sw.ones(2, 3).transpose(), 'x.T'],
  [() => sw.ones(2).copy(), 'clone()'],
  [() => sw.pad(sw.ones(3, 3), Array(2).fill([1, 2])), 'stridewise/numpy'],
  [() => sw.maximum(sw.ones(2), 1e-10), 'clampMin(1e-10)'],
  [() => sw.minimum(0, sw.ones(2)), 'clampMax(0)'],
  [() => sw.cat([sw.ones(2), [0]]), 'tensors[1] must be a tensor; make one with tensor('],
  [() => sw.ones(2).greater_equal(1), 'greaterEqual'],
  [() => sw.arange(3).mean(), '.float()'],
  [() => sw.arange(3).softmax(0), '.float()'],
  [() => sw.ones(2).maskedFill(sw.tensor([1, 0]), 0), '.bool()'],
  [() => sw.where(sw.tensor([1, 0]), 1, 0), '.bool()'],
  [() => sw.tensor([true]).argmax(), '.byte()'],
  [() => sw.ones(2).matmul(sw.arange(2)), '.to('],
])('%s says to write %s', (call, advice) => {
  expect(call).toThrow(advice);
});

test('asTensor shares a tensor that has the dtype, and copies all else', () => {
  const x = sw.arange(6).view(2, 3).T;
  for (const same of [sw.asTensor(x), sw.asTensor(x, 'int64'), sw.asTensor(x, { dtype: null })]) {
    expect([sw.sharesStorage(same, x), same.stride()]).toEqual([true, x.stride()]);
  }
  expect(sw.asTensor(x, { dtype: 'float32' })).toEqual(x.float());
  expect(sw.asTensor([1, 2], 'int32')).toEqual(sw.tensor(Int32Array.of(1, 2)));
  expect(() => sw.asTensor(x, { device: 'cpu' })).toThrow('device');
});

test('ndimension and nelement are dim and numel', () => {
  const x = sw.ones(2, 3);
  expect([x.ndimension(), x.nelement()]).toEqual([2, 6]);
});
