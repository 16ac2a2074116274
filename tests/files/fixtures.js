// The files that generate.py saved with NumPy and the safetensors package, and each format under one interface.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const io = require('stridewise/io');

const FORMATS = {
  npy: { load: (file) => ({ '': io.loadNpy(file) }), save: (tensors) => io.saveNpy(tensors['']) },
  npz: { load: io.loadNpz, save: io.saveNpz },
  safetensors: { load: io.loadSafetensors, save: io.saveSafetensors },
};

const FIXTURES = readFileSync(join(__dirname, 'fixtures.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .map((fixture) => ({ ...fixture, ...FORMATS[fixture.format], file: Buffer.from(fixture.file, 'base64') }));

const READABLE = FIXTURES.filter(({ refused }) => !refused);

const base64 = (bytes) => Buffer.from(bytes).toString('base64');

/** Named tensors in the form of a fixture's `tensors`, as a Map, so that order does not matter. */
const contentsOf = (tensors) =>
  new Map(
    Object.entries(tensors).map(([name, x]) => [name, { dtype: x.dtype, shape: x.shape, bytes: base64(x.toBytes()) }]),
  );

module.exports = { base64, contentsOf, FIXTURES, FORMATS, READABLE };
