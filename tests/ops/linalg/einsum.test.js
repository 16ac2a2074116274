const sw = require('stridewise');
const { assertSame } = require('../../support/compare');

test.each([
  ['ij,j1', "'ij,j^1': expected a letter, a comma, ... or ->"],
  ['ij,jé', "'ij,j^?': expected a letter"],
  ['i..j,jk', "'i^..j,jk': expected a letter"],
  ['...i...,jk', "'...i^...,jk': a second ..."],
  ['ij->i', "'ij^->i': no subscripts for operand 1"],
  ['ij,jk,kl', "'ij,jk,^kl': subscripts for operand 2, which is missing"],
  ['ij,jkl', "'ij,^jkl': 3 subscripts for operand 1, of shape [3, 4]"],
  ['ij,kj', "'ij,k^j': size 4 in operand 1, but 3 before"],
  ['ii,jk', "'i^i,jk': size 3 in operand 0, but 2 before"],
  ['ij,jk->il', "'ij,jk->i^l': this subscript is in no operand"],
  ['ij,jk->iki', "'ij,jk->ik^i': this subscript is in the result twice"],
  ['ij,jk->i->k', "'ij,jk->i^->k': the result has only one list"],
])('the message for %s points at the fault', (equation, message) => {
  expect(() => sw.einsum(equation, sw.ones([2, 3]), sw.ones([3, 4]))).toThrow(`einsum: at the ^ in ${message}`);
});

test('operands are contracted in an order that keeps the intermediate results small', () => {
  // From left to right, each of these would first make 10^10 elements.
  const n = 100_000;
  const [tall, wide, vector] = [sw.ones([n, 2]), sw.ones([2, n]), sw.ones([n])];
  assertSame(sw.einsum('ij,jk,k->i', tall, wide, vector), sw.full([n], 2 * n));
  assertSame(sw.einsum('i,j,ia,aj', vector, vector, tall, wide), sw.tensor(2 * n * n, { dtype: 'float32' }));
});

test('there may be many operands, and more subscripts than a tensor has dims', () => {
  const letters = 'abcdefghijklmnopqrstuvwxyzXYZ';
  const links = [...letters.slice(1)].map((letter, i) => letters[i] + letter);
  const step = sw.tensor([1n, 1n, 1n, 0n]).view(2, 2);
  const chain = sw.einsum(
    `${links}->aZ`,
    links.map(() => step),
  );
  assertSame(chain, sw.linalg.matrixPower(step, links.length));
});

test('integers stay usable after a sum has made some of them int64', () => {
  const x = sw.ones([3, 3], { dtype: 'int32' });
  assertSame(sw.einsum('ij,jk->k', x, x), sw.full([3], 9n));
});

test.each([8, 9, 16])('kron takes factors of %i dims', (rank) => {
  const shape = Array.from({ length: rank }, (_, d) => (d < 8 || d === rank - 1 ? 2 : 1));
  const [a, b] = [sw.rand(shape), sw.rand(shape)];
  const expected = shape.reduce((x, size, d) => x.repeatInterleave(size, d), a).mul(sw.kron(sw.ones(shape), b));
  assertSame(sw.kron(a, b), expected);
  assertSame(
    sw.kron(sw.ones(shape), b),
    shape.reduce((x, size, d) => sw.cat(Array(size).fill(x), d), b),
  );
});
