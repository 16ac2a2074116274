// What the calls work on. Every tensor with the full number of elements has R rows and C columns. Q is R / 4.
const { spell, variablesOf } = require('./language.cjs');

const DTYPES = ['uint8', 'int64', 'float16', 'float32'];

/** Rows and columns, and the rows when there are 3 columns. Rows are a multiple of 4, so that they can be split. */
const SIZES = { '1e2': [12, 8, 32], '1e5': [316, 316, 33332], '1e7': [3160, 3162, 3333332] };

/** The shape to allocate, and the view that makes it R by C. */
const LAYOUTS = {
  contiguous: ['[R, C]', ''],
  permuted: ['[C, R]', '.t()'],
  stepped: ['[R, C, 2]', '.select(2, 0)'],
  short: ['[R, C]', ''],
};

function definitions(dtype, layout) {
  const [shape, view] = LAYOUTS[layout];
  // Floats lie in (0, 1) and integers in 1..99, which is inside every function's domain.
  const values = (size) =>
    dtype.includes('float') ? `sw.rand(${size}).mul(0.9).add(0.05).to(DTYPE)` : `sw.randint(1, 100, ${size}).to(DTYPE)`;
  const x = values(shape) + view;
  return {
    x,
    y: x,
    target: x,
    twin: 'x.clone()',
    signed: `${values(shape)}.sub_(${dtype.includes('float') ? 0.5 : 50})${view}`,
    aboveOne: `${values(shape)}.add_(1)${view}`,
    nearOne: `sw.rand(${shape}).mul(0.002).add(${dtype.includes('float') ? 0.999 : 1}).to(DTYPE)${view}`,
    zeros: `sw.zeros(${shape}, { dtype: DTYPE })${view}`,
    halfZeros: `sw.randint(2, ${shape}).to(DTYPE)${view}`,
    mask: `sw.rand(${shape}).lt(0.5)${view}`,
    plain: values('[R, C]'),
    row: values('[C]'),
    column: values('[R]'),
    weights: values('[C, 16]'),
    few: values('[32]'),
    sorted: 'few.sort().values',
    rowMask: 'sw.rand([R]).lt(0.5)',
    rows: 'sw.randperm(R)',
    columns: 'sw.randperm(C)',
    rowOfEach: 'sw.randint(R, [R, C])',
    columnOfEach: 'sw.randint(C, [R, C])',
    points: 'sw.randint(R * C, [R * C])',
    classes: 'sw.randint(C, [R])',
    counts: 'sw.randint(3, [R])',

    typed: ['plain.toTypedArray()', '(plain.float() if plain.is_floating_point() else plain).numpy()'],
    bytes: ['plain.toBytes()', 'bytearray(plain.numpy().tobytes())'],
    nested: 'plain.tolist()',
    rowList: 'rows.tolist()',
    pointList: 'points.tolist()',
    pointArray: ['points.int().toTypedArray()', 'points.int().numpy()'],
    maskList: 'sw.rand([R, C]).lt(0.5).tolist()',
    onnx: ['sw.toOnnx(plain, Onnx)', 'plain.numpy()'],
    pixels: 'sw.randint(256, [Q, C, 4]).byte()',
    image: ['sw.toImageData(pixels)', 'pixels.numpy()'],
    npy: ['io.saveNpy(plain)', 'written(np.save, plain.numpy())'],
    npz: ['io.saveNpz({ x: plain })', 'written(np.savez, x=plain.numpy())'],
    deflated: [
      'zipSync({ "x.npy": io.saveNpy(plain) }, { level: 1 })',
      'written(np.savez_compressed, x=plain.numpy())',
    ],
    weightFile: ['io.saveSafetensors({ x: plain })', 'safetensors.save({"x": plain})'],
  };
}

/** The operands that some source needs, each after those that it needs itself. */
function namesNeeded({ javascript }, operands) {
  const direct = variablesOf(javascript).filter((name) => operands.has(name));
  return [...new Set(direct.flatMap((name) => [...namesNeeded(operands.get(name), operands), name]))];
}

/** The source of a call in one setting, and of each operand that it needs. `more` are its file's own operands. */
function cellOf({ call, operands: more, paths }, [rows, columns], dtype, layout) {
  const constants = { R: rows, C: columns, Q: rows / 4, DTYPE: `'${dtype}'` };
  const all = Object.entries({ ...definitions(dtype, layout), ...more });
  const operands = new Map(all.map(([name, text]) => [name, spell(text, constants, paths)]));
  const source = spell(call, constants, paths);
  return { source, needs: namesNeeded(source, operands).map((name) => ({ name, ...operands.get(name) })) };
}

module.exports = { cellOf, DTYPES, LAYOUTS, SIZES };
