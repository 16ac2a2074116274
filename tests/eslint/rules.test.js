// What the lint rules report, fix and stay quiet on.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { Linter } = require('eslint');
const sw = require('stridewise');
const plugin = require('stridewise/eslint');
const { lintFiles, lintLines, readFiles, root } = require('./lint');

/** By rule: a line, and then the line after its fix, or a list of the lines that are suggested. */
const REPORTED = {
  'no-tensor-condition': [
    ['if (a.gt(0)) {}', 'if (a.gt(0).item()) {}'],
    ['while (!sw.isnan(a)) {}', 'while (!sw.isnan(a).item()) {}'],
    ['do {} while (n && a.any(0));', 'do {} while (n && a.any(0).item());'],
    ['for (; a.lt(1) || n; ) {}', 'for (; a.lt(1).item() || n; ) {}'],
    ['maybe?.gt(0) ? 1 : 2;', 'maybe?.gt(0).item() ? 1 : 2;'],
    ['Boolean(a.sum());', 'Boolean(a.sum().item());'],
    ['[a, b].filter((x) => x.max().gt(1));', '[a, b].filter((x) => x.max().gt(1).item());'],
    ['[a, b].some((x) => { return x.gt(1); });', []],
    ['if (a) {}', ['if (a.item()) {}']],
    ['const done = a.eq(2); if (done) {}', ['const done = a.eq(2); if (done.item()) {}']],
    ['for (const row of a) if (row) {}', ['for (const row of a) if (row.item()) {}']],
    ['const { values } = a.max(0); if (values) {}', ['const { values } = a.max(0); if (values.item()) {}']],
    ['<T extends Tensor>(x: T) => (x ? 1 : 2);', ['<T extends Tensor>(x: T) => (x.item() ? 1 : 2);']],
    ['const both = a.gt(0) && b;', ['const both = a.gt(0).item() && b;']],
    ['const others = !a.gt(0);', ['const others = !a.gt(0).item();']],
  ],
  'no-tensor-operator': [
    ['a == b;', ['a.eq(b);', 'a.equal(b);', 'Object.is(a, b);']],
    ['if (a !== b) {}', ['if (a.ne(b).item()) {}', 'if (!a.equal(b)) {}', 'if (!Object.is(a, b)) {}']],
    ['if (2 === a.argmax()) {}', 'if (a.argmax().eq(2).item()) {}'],
    ['b.get(a != 0);', ['b.get(a.ne(0));']],
    ['~a;', 'a.bitwiseNot();'],
    ['~(n ? a : b);', '(n ? a : b).bitwiseNot();'],
    ['a.gt(0) & b.lt(1);', 'a.gt(0).bitwiseAnd(b.lt(1));'],
    ['(a) | (b);', 'a.bitwiseOr(b);'],
    ['a ^ /* why */ b;', ['a.bitwiseXor(b);']],
    ['255 & a;', ['a.bitwiseAnd(255);']],
    ['let m = a; m &= b;', ['let m = a; m.bitwiseAnd_(b);']],
    ['3 in a;', 'a.eq(3).any();'],
    ['a in list;', []],
    ['for (const row in a) {}', 'for (const row of a) {}'],
    ['list[a.argmax()];', 'list[a.argmax().item()];'],
    ['switch (a) {}', ['switch (a.item()) {}']],
  ],
  'no-negative-index': [
    ['list[-1];', 'list.at(-1);'],
    ['list[-n];', 'list.at(-n);'],
    ['const LAST = -1; list[LAST];', 'const LAST = -1; list.at(LAST);'],
    ['a.chunk(2)[-1];', 'a.chunk(2).at(-1);'],
    ['a.tolist()[-1];', 'a.tolist().at(-1);'],
    ['maybe?.toTypedArray()?.[-2];', 'maybe?.toTypedArray()?.at(-2);'],
    ['a.shape.slice(1)[-1];', 'a.shape.slice(1).at(-1);'],
    ['[...a.shape][-1];', '[...a.shape].at(-1);'],
    ['(x: sw.OnnxTensor) => x.dims[-1];', '(x: sw.OnnxTensor) => x.dims.at(-1);'],
    ['(text: string) => text[-1];', '(text: string) => text.at(-1);'],
    ['list[-1] = 0;', []],
    ['list[-1]!++;', []],
    ['[list[-1]] = list;', []],
  ],
  'literal-dtype': [
    ...[
      ['sw.tensor([101, 2023]', ');'],
      ['make([[1], [-0xe]]', ').unsqueeze(0);'],
      ['sw.asTensor(7', ');'],
      ['const ids = [1, 2]; sw.tensor(ids', ');'],
      ['sw.full([1], 1', ');'],
    ].map(([start, end]) => [
      start + end,
      ['int64', 'float32'].map((dtype) => `${start}, { dtype: '${dtype}' }${end}`),
    ]),
    [
      'sw.tensor([1, 2], { shape: [2, 1] });',
      ['int64', 'float32'].map((dtype) => `sw.tensor([1, 2], { dtype: '${dtype}', shape: [2, 1] });`),
    ],
    ['sw.arange(0.0, n);', "sw.arange(0.0, n, { dtype: 'float32' });"],
    ['sw.where(a, 1.0, 0.0);', 'sw.where(a, 1.0, 0.0).float();'],
    ['sw.where(a, 0, -1e4);', 'sw.where(a, 0, -1e4).float();'],
    ['sw.where(a, b.long(), 0.0);', 'sw.where(a, b.long().float(), 0.0);'],
    ['a.gt(0).mul(1.0);', 'a.gt(0).float().mul(1.0);'],
    ['const m = a.eq(0).get(null); sw.sub(1.0, m);', 'const m = a.eq(0).get(null); sw.sub(1.0, m.float());'],
    ["a.to('int32').clamp({ min: 1.0 });", "a.to('int32').float().clamp({ min: 1.0 });"],
    ['sw.arange(4).pow(2.0);', 'sw.arange(4).float().pow(2.0);'],
    ['a.mul(1.0);', ['a.float();']],
  ],
};

const QUIET = [
  'if (a.any() && a.gt(0).all() && a.item() && a.equal(b)) {}',
  'if (maybe) {} if (!maybe) {} maybe && maybe.add(1); maybe || a; maybe ?? a;',
  'const value = n > 0 && a.gt(0);',
  "if (named.logits || named['x']) {} const x = named[`${n}`]; if (!x) {} const { y } = named; if (y) {}",
  'const [first] = a.unbind(); if (first) {}',
  'let cache: Tensor; () => { if (!cache) cache = a; };',
  'class Step { state!: Tensor; run() { if (!this.state) {} } }',
  'class Other { dims = [1]; } (x: Other, y: Other) => (x ? x == y : ~x);',
  '(x: any) => { if (x) x[-1] == x; };',
  'a == null; maybe !== undefined; a.shape === b.shape; a.dtype === b.dtype; a.item() == 1; Object.is(a, b);',
  '(x: Tensor | number) => x === 0;',
  "a.max() > 1; a | 0; ~~a; n & 1; 'dims' in a; for (const key in named) {}",
  'a.shape[-1]; a.size()[-1]; a.stride()[-2]; const { shape } = a; shape[-1]; (sizes: sw.Shape) => sizes[-n];',
  'list.at(-1); list[n - 1]; (table: Record<number, string>) => table[-1];',
  'sw.tensor([1.0, 2]); sw.tensor([0.5, 1]); sw.tensor([1n]); sw.tensor([true]); sw.tensor([]); sw.tensor([1, n]);',
  "sw.tensor([1], { dtype: 'int32' }); (options: sw.DataOptions) => [sw.tensor([1], options), make([1], { ...options })];",
  'sw.tensor([1, 2]).long(); sw.tensor([1, 2]).view(2, 1).div(2); sw.tensor(list); sw.tensor(Int32Array.of(1));',
  'const grown = [0]; grown.push(0.5); sw.tensor(grown);',
  'sw.full([1], 1.0); sw.full([1], 1n); sw.full([1], -Infinity); sw.fullLike(a, 1); a.newTensor([1]);',
  'sw.arange(5); sw.arange(0.0, 1.0, 0.25); sw.arange(0.0, 1.0, 1 / n); sw.arange(2.0).double();',
  'sw.where(a, 1, 0); sw.where(a, 0.0, -Infinity); sw.where(a, b, 0.0); sw.where(a, 1.0, 0.0).half();',
  'a.mul(2.0); sw.sub(1.0, a); a.float().mul(1.0); a.gt(0).mul(0.5); a.long().mul(2); a.long().div(2.0);',
  'a.gt(0).sum({ dtype: sw.float32 }).mul(2.0); a.long().clamp(1.0, b);',
  'const tensor = (data: number[]) => a; tensor([1, 2]);',
  'const loop: Tensor = loop.t(); loop.mul(2.0); const nest: any = [nest]; make(nest);',
];

const cases = Object.entries(REPORTED).flatMap(([rule, lines]) => lines.map((line) => [rule, ...line]));
const fixed = cases.flatMap(([, , after]) => (typeof after === 'string' ? after : []));
const results = lintLines([...cases.map(([, line]) => line), ...QUIET, ...fixed]);

test.each(cases)('%s reports %s', (rule, line, after) => {
  const change = typeof after === 'string' ? { fixed: after } : { suggested: after };
  expect(results.get(line)).toEqual([{ rule: `stridewise/${rule}`, ...change }]);
  if (change.fixed) expect(results.get(after)).toEqual([]);
});

test.each(QUIET)('nothing is reported in %s', (line) => expect(results.get(line)).toEqual([]));

test("the fixed literals have Python's dtype", () => {
  const lines = REPORTED['literal-dtype'].map(([, after]) => after).filter((after) => typeof after === 'string');
  const run = (line) =>
    new Function('sw', 'a', 'b', 'n', 'line', 'return eval(line)')(sw, sw.tensor([true]), sw.ones(1), 3, line);
  expect(lines.map((line) => run(line).dtype)).toEqual(lines.map(() => 'float32'));
});

test('without strictNullChecks, a test that a tensor is there passes', () => {
  const quiet = [
    '(x?: Tensor) => !x;',
    '(x: Tensor | null) => !x;',
    'if (new Map([[1, a]]).get(n)) {}',
    'if (maybe) {}',
  ];
  const reported = ['(x: Tensor) => !x;', 'const done = a.eq(1); if (done) {}'];
  const counts = [...lintLines([...quiet, ...reported], { strict: false }).values()].map(({ length }) => length);
  expect(counts).toEqual([0, 0, 0, 0, 1, 1]);
});

test('without types, a file that uses the package is told so once, and others pass', () => {
  const lint = (text) => new Linter().verify(text, plugin.configs.recommended).map(({ messageId }) => messageId);
  expect(lint("import * as sw from 'stridewise';")).toEqual(['needsTypes']);
  expect(lint("const sw = require('stridewise');")).toEqual(['needsTypes']);
  expect(lint("import plugin from 'stridewise/eslint';")).toEqual([]);
});

test('the examples pass', () => {
  const folder = join(root, 'examples');
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.mjs'));
  const files = readFiles(names.map((name) => join(folder, name)));
  // One fault beside them shows that their types are found.
  files.set(join(folder, 'fault.mjs'), "import * as sw from 'stridewise';\nif (sw.ones(1));");
  const found = lintFiles(files, { lib: ['es2023', 'dom'] }).flatMap((messages, i) =>
    messages.map(({ line, ruleId, message }) => `${names[i] ?? 'fault.mjs'}:${line} ${ruleId ?? message}`),
  );
  expect(found).toEqual(['fault.mjs:2 stridewise/no-tensor-condition']);
});
