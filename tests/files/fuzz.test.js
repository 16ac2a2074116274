const { execFileSync } = require('node:child_process');
const { join } = require('node:path');

const rounds = 4000 * Number(process.env.STRIDEWISE_RUNS ?? 1);

// In a process of its own, where a hang can be stopped and memory can be capped.
test('randomly damaged files load or are refused, in bounded time and memory', () => {
  const command = ['--max-old-space-size=128', join(__dirname, 'fuzz.js'), rounds, process.env.STRIDEWISE_SEED ?? 1];
  const { loaded, refused, peakMegabytes } = JSON.parse(execFileSync(process.execPath, command, { timeout: 100_000 }));
  expect(loaded + refused).toBe(rounds);
  expect(loaded).toBeGreaterThan(rounds / 50);
  expect(peakMegabytes).toBeLessThan(600);
});
