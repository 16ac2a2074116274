require('stridewise');

/** Undefined in the ordinary build. */
const probe = globalThis.stridewiseProbe?.();

/** Runs `body` while the allocations for which `fails(n)` holds fail. Returns how many were tried. */
function withFailures(fails, body) {
  let count = 0;
  probe.shouldFail = () => fails(count++);
  try {
    body();
  } finally {
    probe.shouldFail = null;
  }
  return count;
}

module.exports = { probe, withFailures };
