// Programs that each need a process of their own: `node memory.js NAME` runs one and prints what it measured.
const assert = require('node:assert/strict');
const { setImmediate: nextTurn } = require('node:timers/promises');
const vm = require('node:vm');
const sw = require('stridewise');
const { loadSafetensors, saveSafetensors } = require('stridewise/io');
const { randomFrom } = require('../support/arbitraries');
const { assertRefused, assertSame } = require('../support/compare');

const MB = 2 ** 20;
const filled = (megabytes, value) => sw.full([(megabytes * MB) / 4], value);
const endsOf = (x) => [x.get(0).item(), x.get(-1).item()];

/** Makes 20 GB of 4 MB temporaries, pausing after each, among tensors that are used always, seldom and only at the end. */
function* temporaries() {
  const [always, idle] = [filled(4, 1), sw.arange(1000)];
  const idleView = idle.get('::-1');
  const seldom = [];
  for (let i = 0; i < 5120; i++) {
    const temporary = always.clone();
    if (i % 500 === 0) seldom.push(temporary.fill_(seldom.length));
    if (i % 1700 === 0) seldom.forEach((x, value) => assert.deepEqual(endsOf(x), [value, value]));
    yield;
  }
  idleView.set([0], -1);
  assert.deepEqual(endsOf(idle), [0, -1]);
  assertSame(always, filled(4, 1));
}

const PROGRAMS = {
  loop: () => void [...temporaries()],

  scopedLoop() {
    sw.scope(PROGRAMS.loop);
    assert.equal(sw.memory().bytes, 0);
  },

  async awaitingLoop() {
    for (const pause of temporaries()) await pause;
  },

  /** An inner scope ends while a storage that it has used is parked. */
  parkedInScopes() {
    const kept = sw.scope(() => {
      const x = sw.ones(1000);
      const view = sw.keep(x.get());
      sw.scope(() => {
        x.get().dispose();
        for (let i = 0; i < 200; i++) sw.empty(MB);
      });
      x.get().dispose();
      x.dispose();
      return view;
    });
    assert.deepEqual(
      sw.scope(() => endsOf(kept)),
      [1, 1],
    );
    kept.dispose();
    assert.equal(sw.memory().bytes, 0);
  },

  /** Two tasks take turns, so that each has storages parked while it waits. */
  async interleavedScopes() {
    const task = async (wait) => {
      const idle = sw.ones(1000);
      for (let i = 0; i < 500; i++) await wait(void filled(4, i));
      assert.deepEqual(endsOf(idle), [1, 1]);
    };
    await Promise.all([sw.scope(task), sw.scope(task)]);
    assert.equal(sw.memory().bytes, 0);
  },

  /** Together they hold more than one scope may, before it is taken for a loop. */
  async concurrentScopes() {
    const request = async (wait) => {
      const frames = [];
      for (let i = 0; i < 5; i++) frames.push(await wait(sw.empty([8 * MB])));
      return sw.memory().bytes;
    };
    const held = await Promise.all(Array.from({ length: 10 }, () => sw.scope(request)));
    assert.equal(Math.max(...held), 1600 * MB);
  },

  shards() {
    const shard = sw.scope(() => saveSafetensors({ a: filled(32, 1), b: filled(32, 2), c: filled(32, 3) }));
    const weights = Array.from({ length: 12 }, () => loadSafetensors(shard));
    assert.equal(sw.memory().bytes, 12 * 96 * MB);
    for (const { c } of weights) assert.deepEqual(endsOf(c), [3, 3]);
  },

  /** Files that are used one after another are no shards. */
  fileLoop() {
    const file = sw.scope(() => saveSafetensors({ a: filled(1, 1), b: filled(1, 2), c: filled(30, 3) }));
    for (let i = 0; i < 80; i++) assert.deepEqual(endsOf(loadSafetensors(file).a), [1, 1]);
  },

  /** The promise that a refused callback returned must not end the process when it rejects. */
  async refusedPromises() {
    const x = sw.ones(2);
    const fail = () => nextTurn().then(assert.fail);
    assertRefused(() => x.withData(fail), 'argument', /synchronous/);
    assertRefused(() => x.update([0], fail), 'argument', /synchronous/);
    await nextTurn(await nextTurn());
  },

  /** A timeout runs no `finally`, so it leaves scopes open. */
  async interruptedScopes() {
    globalThis.spin = () =>
      sw.scope(() => {
        for (sw.ones(1); ;);
      });
    const interrupt = (code = 'spin()') =>
      assert.throws(() => vm.runInThisContext(code, { timeout: 100 }), /timed out/);
    const returned = sw.scope(() => (interrupt(), sw.ones(2)));
    interrupt();
    globalThis.lent = sw.ones(5);
    interrupt('lent.withData(() => { for (;;); })');
    globalThis.lent.dispose();
    const later = sw.ones(3);
    await nextTurn();
    (() => filled(4, 1))();
    for (let turn = 0; turn < 100 && sw.memory().bytes > 20; turn++) globalThis.gc(await nextTurn());
    assert.equal(sw.memory().bytes, 20);
    assert.deepEqual([returned.tolist(), later.tolist()].flat(), [1, 1, 1, 1, 1]);
  },

  /** On the way back from an overflow, each frame has a little more stack, so each step of a scope fails in turn. */
  overflowingScopes() {
    const x = sw.full([100], 7);
    const results = [];
    function descend() {
      try {
        descend();
      } catch (error) {
        results.push(sw.scope(() => [x.get(), sw.scope(() => x.add(1).add(results.length))]));
        if (results.length % 20 !== 0) throw error;
      }
    }
    for (let round = 0; round < 5; round++) descend();
    assert.equal(results.length, 100);
    results.forEach(([view, sum], i) => assert.deepEqual([...endsOf(view), ...endsOf(sum)], [7, 7, 8 + i, 8 + i]));
  },

  smallTensors() {
    const x = sw.ones(4);
    for (let i = 0; i < 1e6; i++) x.clone().get(1);
    assert.deepEqual(endsOf(x), [1, 1]);
  },

  async collected() {
    (() => filled(4, 1).get(0))();
    for (let turn = 0; turn < 100 && sw.memory().bytes > 0; turn++) globalThis.gc(await nextTurn());
    assert.equal(sw.memory().bytes, 0);
  },

  largeLiveSet() {
    const live = Array.from({ length: 40 }, (_, value) => filled(64, value));
    const checkAll = () => live.forEach((x, value) => assert.deepEqual(endsOf(x), [value, value]));
    checkAll();
    // From here on every tensor is in use, so none may leave the heap.
    for (let round = 0; round < 20; round++) {
      live[round].clone().dispose();
      checkAll();
      assert.ok(sw.memory().bytes >= 2560 * MB);
    }
  },

  highAddresses() {
    const x = sw.empty([3072 * MB], { dtype: 'uint8' });
    const top = x.get(`${-MB}:`).view('int32').view(512, 512);
    const expected = sw
      .arange(512 * 512)
      .int()
      .view(512, 512);
    assertSame(top.copy_(expected.T).T.contiguous(), expected);
    const far = [0, 2 ** 31 - 1, 2 ** 31, 3072 * MB - 1];
    assert.deepEqual(x.set([far], [1, 2, 3, 4]).get(far).tolist(), [1, 2, 3, 4]);
    assert.deepEqual(
      x
        .get(`::${1 - 3072 * MB}`)
        .clone()
        .tolist(),
      [4, 1],
    );
    assert.equal(
      x.get('-1:').withData((view) => view[0]),
      4,
    );
    assertRefused(() => x.get([3072 * MB]), 'index', /3221225472/);
  },

  exhaustion() {
    sw.scope(() => {
      const x = sw.empty([3072 * MB], { dtype: 'uint8' }).set([-1], 7);
      for (let attempt = 0; attempt < 3; attempt++) assertRefused(() => x.clone(), 'memory', /^clone: .*out of memory/);
      assertRefused(() => x.get('1:').copy_(x.get(':-1')), 'memory');
      assert.equal(x.get(-1).item(), 7);
    });
    assert.equal(
      sw
        .empty([3584 * MB], { dtype: 'uint8' })
        .set([-1], 8)
        .get(-1)
        .item(),
      8,
    );
  },

  /** A million calls on changing sizes, of which a tenth are refused and half leave their result undisposed. */
  soak() {
    const random = randomFrom(1);
    const source = sw.arange(2 ** 16).float();
    const [rows, outOfBounds] = [sw.tensor([1n, 0n, 1n]), sw.tensor([0n, 9n])];
    const calls = [
      (x) => x.T.contiguous(),
      (x) => x.half(),
      (x) => x.get(rows),
      (x) => x.get([true, false]),
      (x) => x.add(1),
      (x) => x.sum(0),
      (x) => sw.cat([x, x]),
      (x) => x.softmax(1),
      (x) => x.argmax(0),
      (x) => void assertRefused(() => x.get(outOfBounds), 'index'),
    ];
    const peaks = [];
    for (let i = 1; i <= 1e6; i++) {
      const x = source.asStrided([2, Math.ceil(2 ** (14 * random() ** 3))], [2 ** 15, 1]);
      const result = calls[i % calls.length](x);
      if (random() < 0.5) result?.dispose();
      if (i % 5e5 === 0) peaks.push(process.resourceUsage().maxRSS);
    }
    assert.ok(peaks[1] < 1.25 * peaks[0], `the peak grew from ${peaks[0]} to ${peaks[1]} kB`);
    assert.deepEqual(endsOf(source), [0, 2 ** 16 - 1]);
  },

  workingMemory() {
    const x = filled(128, 1).view(-1, 4096);
    const out = filled(128, 0).view(4096, -1);
    const [rows, mask] = [sw.arange(4096), sw.ones(1, { dtype: 'bool' }).expand(4096)];
    const before = process.resourceUsage().maxRSS;
    out.copy_(x.T).view('int32').copy_(x.T);
    sw.index(x.T, [rows], { out });
    sw.index(x.T, [mask], { out });
    out.set([rows], x.T).set([mask], 2);
    assert.ok(process.resourceUsage().maxRSS - before < 48 * 1024, 'an op made a full-size temporary');
  },
};

async function main(name) {
  await PROGRAMS[name]();
  console.log(JSON.stringify({ peakMegabytes: process.resourceUsage().maxRSS / 1024 }));
}

main(process.argv[2]);
