// What PyTorch cannot judge of complex tensors: their forms in JavaScript, the refusals, and accuracy.
const assert = require('node:assert/strict');
const sw = require('stridewise');
const { saveSafetensors } = require('stridewise/io');
const { randomFrom } = require('../../support/arbitraries');
const { assertRefused, assertSame } = require('../../support/compare');

const complex = (...pairs) => sw.viewAsComplex(sw.tensor(pairs));
const z = complex([1, 2], [-10, -0.5]);

test('values leave as pairs', () => {
  expect([...z.toTypedArray()]).toEqual([1, 2, -10, -0.5]);
  expect([...z.get('::-1').toTypedArray(new Float64Array(4))]).toEqual([-10, -0.5, 1, 2]);
  expect(z.withData((data) => [...data])).toEqual([1, 2, -10, -0.5]);
  expect(z.get(0).tolist()).toEqual([1, 2]);
  expect(JSON.stringify(z.cdouble())).toBe('[[1,2],[-10,-0.5]]');
});

test('numbers come in as real parts, and pairs as bytes', () => {
  const dtype = 'complex64';
  assertSame(sw.tensor([1, 2], { dtype }), complex([1, 0], [2, 0]));
  assertSame(sw.fromBytes(z.toTypedArray(), { dtype }), z);
  assertRefused(() => sw.tensor(z.toTypedArray(), { dtype }), 'dtype', /fromBytes/);
});

test('each part is printed in a notation of its own', () => {
  expect(String(z)).toBe('tensor([  1.+2.0000j, -10.-0.5000j], dtype=complex64)');
  expect(String(complex([NaN, -0]).get(0).cdouble())).toBe('tensor(NaN-0.j, dtype=complex128)');
});

test('deep equality sees both parts and the dtype', () => {
  expect(z).toEqual(z.clone());
  for (const other of [z.conj(), z.cdouble(), z.viewAsReal()]) expect(z).not.toEqual(other);
});

test('assertClose measures the distance in the plane', () => {
  const { assertClose } = sw.testing;
  const moved = z.add(complex([0, 0], [3, 4]));
  assertClose(z.add(1e-6), z);
  assertClose(moved, z, { rtol: 0, atol: 5 });
  assertRefused(() => assertClose(moved, z, { rtol: 0, atol: 4.5 }), 'argument', /1 \/ 2.*\n.*: 5 at index \[1\]/);
  assertClose(z.real.cfloat(), z.real, { checkDtype: false });
  const [first, second] = [complex([NaN, 1], [Infinity, 0]), complex([2, NaN], [Infinity, 0])];
  assertClose(first, second, { equalNan: true });
  assertRefused(() => assertClose(first, first), 'argument', /1 \/ 2/);
});

test('finfo gives the limits of the parts', () => {
  expect(sw.finfo('complex128')).toEqual(sw.finfo('float64'));
});

test('nothing drops an imaginary part', () => {
  const [x, one, mask] = [sw.ones(2), z.get(0), sw.tensor([true, false])];
  const calls = [
    () => z.float(),
    () => z.to('int32'),
    () => z.toTypedArray('float32'),
    () => z.sum({ dtype: 'float32' }),
    () => z.mean({ dtype: 'float32' }),
    () => one.item(),
    () => +one,
    () => x.copy_(z),
    () => x.add_(z),
    () => x.fill_(one),
    () => x.maskedFill_(mask, one),
    () => x.set([mask], one),
    () => x.set([':'], z),
    () => sw.mul(z, z, { out: x }),
    () => sw.cat([z.get(':1'), one.get(null)], { out: x }),
    () => sw.full([2], one),
  ];
  for (const call of calls) assertRefused(() => sw.scope(call), 'dtype');
  expect(x.tolist()).toEqual([1, 1]);
});

test('other ops refuse', () => {
  for (const call of [() => z.floor(), () => z.max(), () => z.lt(1), () => sw.randn(2, { dtype: 'complex64' })])
    assertRefused(call, 'dtype', /does not take complex dtypes/);
  const [wide, table, ids] = [z.cdouble(), z.view(2, 1), sw.tensor([0n])];
  assertRefused(() => sw.embedding(ids, table, null, 1), 'dtype', /maxNorm/);
  assertRefused(() => saveSafetensors({ wide }), 'dtype', /no complex128/);
});

test('a real result may go into a complex out', () => {
  const x = sw.tensor([0.5, -3]);
  const into = () => ({ out: sw.empty([2], { dtype: 'complex64' }) });
  for (const name of ['add', 'sub', 'mul', 'div', 'eq', 'ne']) assertSame(x[name](2, into()), x[name](2).cfloat());
  for (const name of ['square', 'reciprocal', 'exp']) assertSame(x[name](into()), x[name]().cfloat());
  assertSame(z.abs(into()), z.abs().cfloat());
});

test('abs of complex128 is correctly rounded', () => {
  const random = randomFrom(1);
  const digits = () => 2 ** 52 + Math.floor(random() * 2 ** 26) * 2 ** 26 + Math.floor(random() * 2 ** 26);
  const pairs = Array.from({ length: 2000 }, (_, i) => [digits(), Math.floor(digits() / 2 ** (i % 8))]);
  const whole = sw.viewAsComplex(sw.tensor(pairs, { dtype: 'float64' }));
  const sizes = whole.abs();
  sizes.tolist().forEach((size, i) => {
    const [a, b, twice] = [...pairs[i], 2 * size].map(BigInt);
    const [square, ulp] = [4n * (a * a + b * b), size < 2 ** 53 ? 1n : 2n];
    assert.ok((twice - ulp) ** 2n <= square && square <= (twice + ulp) ** 2n, `abs of ${pairs[i]} is ${size}`);
  });
  for (const scale of [2 ** 960, 2 ** -1000]) assertSame(whole.mul(scale).abs(), sizes.mul(scale));
});

test.each([
  ['float32', 88, 1e-6],
  ['float64', 700, 1e-13],
])('i0 in %s is its integral', (dtype, largest, allowed) => {
  const x = sw.cat([sw.linspace(0, 25, 500, { dtype }), sw.linspace(25, largest, 100, { dtype })]);
  // The trapezoid rule converges geometrically on a periodic function.
  const angles = sw.arange(512, { dtype: 'float64' }).mul(Math.PI / 256);
  const expected = x.double().outer(angles.cos()).exp().mean(1);
  sw.testing.assertClose(x.neg().i0(), expected, { rtol: allowed, atol: 0, checkDtype: false });
});
