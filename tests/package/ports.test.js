// The ports in examples/ports give the answers of their PyTorch originals, which ports/record.py recorded.
const { execFileSync } = require('node:child_process');
const { join } = require('node:path');

const outcomes = JSON.parse(execFileSync(process.execPath, [join(__dirname, '..', 'ports', 'replay.mjs')]));

/** Ports whose answers pass through more rounding than five decimals allow, as two grey levels in a frame, or none. */
const DECIMALS = { face: 4, speaker: 3, video: 1.7, clip: 20 };
/** Interpolated bytes may differ from OpenCV's by 1. */
const ONE_LEVEL = -0.5;

test.each(outcomes)('the $port port matches PyTorch, case $#', ({ port, actual, expected }) => {
  const nearly = expected.map(({ type, values }) => ({
    type,
    values: values.map((value) =>
      expect.closeTo(value, type === 'Uint8Array' && port === 'ocr' ? ONE_LEVEL : (DECIMALS[port] ?? 5)),
    ),
  }));
  expect(actual).toEqual(nearly);
});
