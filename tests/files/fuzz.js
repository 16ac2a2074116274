// `node tests/files/fuzz.js ROUNDS SEED` damages the fixtures at random. Each must load or get a TensorError, with no
// leak, and what loads must be sound. Prints the counts and the peak memory as JSON.
const assert = require('node:assert/strict');
const { unzipSync, zipSync } = require('fflate');
const fc = require('fast-check');
const sw = require('stridewise');
const { loadTorch } = require('stridewise/io');
const { contentsOf, FIXTURES, TORCH_FIXTURES } = require('./fixtures');

const [rounds = 100_000, seed = 1] = process.argv.slice(2).map(Number);

const WORDS = [
  '-1',
  '0',
  '1e9',
  '4294967296',
  '9007199254740993',
  '65536, 65536',
  'null',
  'True',
  '[',
  '(',
  '{',
  '"',
  "'",
  ',',
  '>',
  '__proto__',
];
const NUMBERS = [0, 1, 0xffff, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff];
const pick = (list, choice) => list[choice % list.length];

/** Each edits a file, held as Latin-1 text, at a position. */
const EDITS = [
  (text, at, choice) => splice(text, at, 1, String.fromCharCode(text.charCodeAt(at) ^ (1 << (choice % 8)))),
  (text, at, choice) => splice(text, at, 1, String.fromCharCode(choice % 256)),
  (text, at, choice) => splice(text, at, 4, Buffer.from(Uint32Array.of(pick(NUMBERS, choice)).buffer).latin1Slice()),
  (text, at, choice) => splice(text, at, pick(WORDS, choice).length, pick(WORDS, choice)),
  (text, at, choice) => splice(text, at, choice % 40, ''),
  (text, at, choice) => splice(text, at, 0, text.slice(at, at + (choice % 80))),
  (text, at, choice) => text.slice(0, at) + text.slice(at).replace(/\d+/, pick(WORDS, choice)),
];

const splice = (text, at, length, insert) => text.slice(0, at) + insert + text.slice(at + length);

function edited(bytes, edits) {
  const apply = (text, [kind, at, choice]) => pick(EDITS, kind)(text, at % (text.length || 1), choice);
  return Buffer.from(edits.reduce(apply, Buffer.from(bytes).latin1Slice()), 'latin1');
}

/** Edits inside the framing and then repairs it, so that the damage reaches the checks behind the first. */
const EDIT_INSIDE = {
  npy(file, edits) {
    const end = 10 + file.readUInt16LE(8);
    const header = edited(file.subarray(10, end), edits);
    return Buffer.concat([
      file.subarray(0, 8),
      Buffer.of(header.length, header.length >> 8),
      header,
      file.subarray(end),
    ]);
  },
  npz(file, edits) {
    const members = unzipSync(file, { filter: ({ compression }) => compression <= 8 });
    const last = Object.keys(members).at(-1);
    return zipSync(last ? { ...members, [last]: edited(members[last], edits) } : {}, {
      level: edits[0][2] % 2,
      mem: 0,
    });
  },
  torch(file, edits) {
    if (file[0] !== 0x50) return edited(file, edits);
    const members = unzipSync(file);
    const name = Object.keys(members).find((member) => member.endsWith('/data.pkl'));
    return zipSync({ ...members, [name]: edited(members[name], edits) }, { level: 0 });
  },
  safetensors(file, edits) {
    const end = 8 + file.readUInt32LE();
    const header = edited(file.subarray(8, end), edits);
    return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer), header, file.subarray(end)]);
  },
};

const counts = { loaded: 0, refused: 0 };

/** Reads the first and the last element of each tensor, which must lie in its storage. */
function touch(saved) {
  const seen = new Set([saved]);
  for (const value of seen) {
    if (value instanceof sw.Tensor) {
      for (const end of value.numel() > 0 ? [0, -1] : [])
        assert.doesNotThrow(() => value.get(...value.shape.map(() => end)).toBytes());
    } else if (typeof value === 'object') Object.values(value ?? {}).forEach((item) => seen.add(item));
  }
}

function check(fixture, isInside, edits) {
  const { format, file, load, save } = fixture;
  const damaged = isInside ? EDIT_INSIDE[format](file, edits) : edited(file, edits);
  const before = sw.memory().bytes;
  let tensors;
  try {
    if (format === 'torch') {
      sw.scope(() => touch(loadTorch(damaged, fixture.blocked && !isInside ? { names: ['x'] } : {})));
      counts.loaded++;
    } else tensors = load(damaged);
  } catch (error) {
    if (!(error instanceof sw.TensorError)) throw error;
    counts.refused++;
  }
  if (tensors) {
    counts.loaded++;
    const contents = contentsOf(tensors);
    // A checksum covers the members, so an archive that still loads has the same ones.
    if (format === 'npz' && !isInside && !fixture.refused) assert.deepEqual(contents, new Map(fixture.tensors));
    sw.scope(() => assert.equal(Object.keys(load(save(tensors))).length, contents.size));
    for (const tensor of Object.values(tensors)) tensor.dispose();
  }
  assert.equal(sw.memory().bytes, before, 'memory leaked');
}

const choice = fc.noBias(fc.nat(2 ** 20));
const fixtures = [...FIXTURES, ...TORCH_FIXTURES.map((fixture) => ({ ...fixture, format: 'torch' }))];
const groups = Object.keys(EDIT_INSIDE).map((kind) => fixtures.filter(({ format }) => format === kind));
const edits = fc.array(fc.tuple(choice, choice, choice), { minLength: 1, maxLength: 3 });
const property = fc.property(choice, choice, fc.boolean(), edits, (group, member, ...rest) =>
  check(pick(pick(groups, group), member), ...rest),
);
fc.assert(property, { numRuns: rounds, seed });
console.log(JSON.stringify({ ...counts, peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
