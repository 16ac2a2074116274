const { execFileSync } = require('node:child_process');

function run(name) {
  const output = execFileSync(process.execPath, ['--expose-gc', require.resolve('./programs/memory'), name]);
  return JSON.parse(output);
}

test.each([
  ['20 GB of temporaries in a synchronous loop', 'loop'],
  ['20 GB of temporaries inside one scope', 'scopedLoop'],
  ['20 GB of temporaries in a loop that only awaits', 'awaitingLoop'],
  ['a million small tensors', 'smallTensors'],
])('%s, never disposed, stay under 1.5 GB', (_, name) => {
  expect(run(name).peakMegabytes).toBeLessThan(1500);
});

// These programs make their own assertions.
test.each([
  ['the garbage collector frees what is not disposed', 'collected'],
  ['parking does not confuse scopes', 'parkedInScopes'],
  ['2.5 GB of tensors in use stay in the heap', 'largeLiveSet'],
  ['addresses and indices above 2 GB work', 'highAddresses'],
  ['running out of memory is a refusal, after which all works', 'exhaustion'],
  ['a million mixed calls hold resident memory flat', 'soak'],
  ['copies and indexing make no full-size temporary', 'workingMemory'],
])('%s', (_, name) => {
  expect(() => run(name)).not.toThrow();
});
