// The files that the generators saved with Python, and each format under one interface.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const sw = require('stridewise');
const io = require('stridewise/io');

const FORMATS = {
  npy: { load: (file) => ({ '': io.loadNpy(file) }), save: (tensors) => io.saveNpy(tensors['']) },
  npz: { load: io.loadNpz, save: io.saveNpz },
  safetensors: { load: io.loadSafetensors, save: io.saveSafetensors },
};

const readLines = (name) =>
  readFileSync(join(__dirname, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((fixture) => ({ ...fixture, ...FORMATS[fixture.format], file: Buffer.from(fixture.file, 'base64') }));

const FIXTURES = readLines('fixtures.jsonl');
const TORCH_FIXTURES = readLines('torch-fixtures.jsonl');

const READABLE = FIXTURES.filter(({ refused }) => !refused);

const base64 = (bytes) => Buffer.from(bytes).toString('base64');

/** Named tensors in the form of a fixture's `tensors`, as a Map, so that order does not matter. */
const contentsOf = (tensors) =>
  new Map(
    Object.entries(tensors).map(([name, x]) => [name, { dtype: x.dtype, shape: x.shape, bytes: base64(x.toBytes()) }]),
  );

/** What `loadTorch` gave, in the form of a fixture's `contents`. */
function torchContentsOf(value, storages = []) {
  if (value instanceof sw.Tensor) {
    if (!storages.some((known) => sw.sharesStorage(known, value))) storages.push(value);
    return {
      dtype: value.dtype,
      layout: [[...value.shape], value.stride(), value.storageOffset()],
      storage: storages.findIndex((known) => sw.sharesStorage(known, value)),
      bytes: base64(value.toBytes()),
    };
  }
  if (Array.isArray(value)) return value.map((item) => torchContentsOf(item, storages));
  const kind = value?.[Symbol.toStringTag];
  if (kind === 'Uint8Array') return { bytes: base64(value) };
  if (kind === 'Map') return { map: torchContentsOf([...value], storages) };
  if (kind === 'Set') return { set: [...value].map((item) => JSON.stringify(torchContentsOf(item, storages))).sort() };
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)))
    return { [typeof value]: String(value) };
  if (typeof value !== 'object' || value === null) return value;
  return { dict: Object.entries(value).map(([key, item]) => [key, torchContentsOf(item, storages)]) };
}

module.exports = { base64, contentsOf, FIXTURES, FORMATS, READABLE, readLines, TORCH_FIXTURES, torchContentsOf };
