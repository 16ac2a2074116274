// Times each port with a scope around it and with nothing disposed, one frame for each turn of the event loop.
// Usage: node bench/frames.mjs [REGEX] [SECONDS]. Each timing has a process of its own, since garbage outlives it.
import { execFileSync } from 'node:child_process';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import * as sw from '../dist/index.mjs';
import { argumentsOf } from './contenders/common.mjs';
import { generateAll, mapValues, rowTools } from './harness/inputs.mjs';
import ports from './rows/ports.mjs';

const [pattern = '', seconds = '3', style] = process.argv.slice(2);
const rows = Object.entries(ports(rowTools(0))).filter(([name]) => new RegExp(pattern).test(name));

/** The mean time of a frame in microseconds, which counts the garbage collector's pauses. A third is warm-up. */
async function timeFrames(row) {
  await sw.setNumThreads(1);
  const inputs = generateAll(row.inputs, 0);
  const tensors = mapValues(inputs, ({ data, shape, dtype }) => sw.tensor(data, { shape, dtype }));
  const frame = () => row.sw(argumentsOf(tensors, inputs), sw);
  let mean;
  for (const share of [1 / 3, 2 / 3]) {
    const start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 1000 * seconds * share; frames++) {
      await nextTurn(style === 'scope' ? sw.scope(frame) : frame());
    }
    mean = (1000 * (performance.now() - start)) / frames;
  }
  return mean;
}

if (style) {
  console.log(JSON.stringify({ time: await timeFrames(rows[0][1]), resident: process.resourceUsage().maxRSS / 1000 }));
} else {
  for (const [name] of rows) {
    const [scoped, careless] = ['scope', 'nothing'].map((chosen) =>
      JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), name, seconds, chosen])),
    );
    const show = ({ time, resident }) => `${time.toFixed(0)} us, ${resident.toFixed(0)} MB`;
    const ratio = (careless.time / scoped.time).toFixed(2);
    console.log(`${name.padEnd(32)} scope ${show(scoped)}; nothing disposed ${show(careless)} (${ratio}x)`);
  }
}
