const { execFileSync } = require('node:child_process');

const runIn = (file, ...args) =>
  JSON.parse(execFileSync(process.execPath, ['--expose-gc', require.resolve(`../programs/${file}`), ...args]));
const run = (name) => runIn('memory', name);

test.each([
  ['20 GB of temporaries in a synchronous loop', 'loop'],
  ['20 GB of temporaries inside one scope', 'scopedLoop'],
  ['20 GB of temporaries in a loop that only awaits', 'awaitingLoop'],
  ['4 GB of temporaries in two async scopes', 'interleavedScopes'],
  ['2.5 GB of files that are read in turn', 'fileLoop'],
  ['a million small tensors', 'smallTensors'],
])('%s, never disposed, stay under 1.5 GB', (_, name) => {
  expect(run(name).peakMegabytes).toBeLessThan(1500);
});

describe('frames', () => {
  test.each(['loop', 'awaitingLoop', 'eventLoop', 'loopInLargeApp', 'loopBesideTable'])(
    '%s, with nothing disposed, grows by less than 450 MB',
    (name) => expect(runIn('frames', name, 10).grownMegabytes).toBeLessThan(450),
  );

  test.each(['scopedInApp', 'scopedServer'])('%s does not keep forcing collections', (name) => {
    // V8 may collect a few times while the heap first grows.
    expect(runIn('frames', name, 60).collections).toBeLessThan(8);
  });

  test.each([
    ['scopedBesideTable', 1080, 512],
    ['scopedBesideTable', 2160, 512],
    ['scopedBesideFile', 1080, 1100],
  ])('%s at %ip parks nothing', (name, height, megabytes) => {
    expect(runIn('frames', name, 4, height).heldMegabytes).toBeCloseTo(megabytes, 3);
  });
});

test('async scopes around an ONNX Runtime session leave nothing but the KV cache', () => {
  expect(runIn('decode', 'async', 50).otherBytes).toBe(0);
});

// These programs make their own assertions.
test.each([
  ['the garbage collector frees what is not disposed', 'collected'],
  ['parking does not confuse scopes', 'parkedInScopes'],
  ['concurrent scopes do not park each other', 'concurrentScopes'],
  ['the shards of a checkpoint do not park each other', 'shards'],
  ['a refused callback that rejects does not end the process', 'refusedPromises'],
  ['a scope that a timeout left open holds and frees nothing', 'interruptedScopes'],
  ['stack overflows inside scopes free nothing twice', 'overflowingScopes'],
  ['2.5 GB of tensors in use stay in the heap', 'largeLiveSet'],
  ['addresses and indices above 2 GB work', 'highAddresses'],
  ['running out of memory is a refusal, after which all works', 'exhaustion'],
  ['a million mixed calls hold resident memory flat', 'soak'],
  ['copies and indexing make no full-size temporary', 'workingMemory'],
])('%s', (_, name) => {
  expect(() => run(name)).not.toThrow();
});
