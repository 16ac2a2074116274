// Compares random programs of pointwise chains, fused at any size, with the same programs run eagerly.
// Usage: node tests/fuzz/chains.mjs [--seed N] [--calls N] [--seconds N] [--threads N]
import { createRequire } from 'node:module';
import { parseArgs } from 'node:util';

const require = createRequire(import.meta.url);
const sw = require('stridewise');
const { compareChains } = require('../support/chains');
const { allocatedBytes } = require('../support/internals');

const DEFAULTS = { seed: '1', calls: '100000', seconds: 'Infinity', threads: '3' };
const { values: options } = parseArgs({
  options: Object.fromEntries(
    Object.entries(DEFAULTS).map(([name, value]) => [name, { type: 'string', default: value }]),
  ),
});
const LARGE_EVERY = 25;

await sw.setNumThreads(Number(options.threads));
const bytesBefore = allocatedBytes();
let [calls, deferredSteps, loops] = [0, 0, 0];
const failures = [];
for (let seed = Number(options.seed); calls < options.calls && process.uptime() < options.seconds; seed++) {
  const outcome = compareChains(seed, seed % LARGE_EVERY === 0);
  calls += outcome.calls;
  deferredSteps += outcome.deferredSteps;
  loops += outcome.loops;
  if (outcome.difference) failures.push(`// seed ${seed}\n${outcome.difference}\n`);
}
const leaked = allocatedBytes() - bytesBefore;
for (const failure of failures.sort((a, b) => a.length - b.length).slice(0, 3)) console.log(failure);
console.log(
  `${calls} calls, ${deferredSteps} of them with tensors deferred, and ${loops} loops: ${failures.length} programs differ, ${leaked} bytes leaked`,
);
process.exitCode = failures.length > 0 || leaked !== 0 || loops === 0 ? 1 : 0;
