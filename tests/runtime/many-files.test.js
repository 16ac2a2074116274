// Jest loads a runtime for each test file, and never says when it is done with one.
const { execFileSync } = require('node:child_process');
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const FILES = 40;

const testFile = (log) => `
const sw = require(${JSON.stringify(join(__dirname, '../../dist'))});
test('a frame', async () => {
  await sw.setNumThreads(2);
  const frame = sw.ones([1080, 1920, 4], { dtype: 'uint8' }).permute(2, 0, 1).float().div(255).sub(0.5).div(0.25);
  expect(sw.interpolate(frame.unsqueeze(0), { size: [640, 640], mode: 'bilinear' }).numel()).toBe(4 * 640 * 640);
  require('node:fs').appendFileSync(${JSON.stringify(log)}, process.memoryUsage.rss() + ' ');
});`;

test(`jest -i on ${FILES} files that each touch a 1080p frame frees their heaps`, () => {
  const folder = mkdtempSync(join(tmpdir(), 'stridewise-'));
  try {
    const log = join(folder, 'log');
    for (let i = 0; i < FILES; i++) writeFileSync(join(folder, `${i}.test.js`), testFile(log));
    const config = JSON.stringify({ rootDir: folder, transform: {} });
    execFileSync(process.execPath, [require.resolve('jest/bin/jest'), '-i', '--config', config], { stdio: 'pipe' });
    const resident = readFileSync(log, 'utf8').trim().split(' ').map(Number);
    expect(resident).toHaveLength(FILES);
    // Each heap takes 145 MB, and chance decides how many of them wait for the collector. All would take 6 GB.
    resident.sort((a, b) => a - b);
    expect(resident[FILES / 2]).toBeLessThan(700e6);
    expect(resident.at(-1)).toBeLessThan(1200e6);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
