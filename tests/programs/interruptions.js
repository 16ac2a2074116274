// Programs that interrupt the runtime, each for a process of its own. They make their own assertions.
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { spawn } = require('node:child_process');
const vm = require('node:vm');
const threads = require('node:worker_threads');
const sw = require('stridewise');
const { allocatedBytes } = require('../support/internals');
const { untilWorkersHelp } = require('../support/threads');

const MEGABYTE = 2 ** 20;

/** Runs `body` over and over, until a timeout stops it wherever it is. */
function interrupt(body, timeout = 1) {
  globalThis.body = body;
  assert.throws(() => vm.runInThisContext('for (;;) body()', { timeout }), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
}

/** Calls `body` with the stack full, and then with one frame more to spare each time, until it has succeeded often. */
function overflow(body) {
  let [failures, successes] = [0, 0];
  const descend = () => {
    try {
      descend();
    } catch {
      // This is the bottom.
    }
    if (successes === 20) return;
    try {
      body();
      successes++;
    } catch (error) {
      if (!(error instanceof RangeError)) process.exit(2);
      failures++;
    }
  };
  descend();
  assert.ok(failures > 0);
  return successes;
}

function assertWorks() {
  const x = sw.arange(1e6).double();
  untilWorkersHelp(() => assert.equal(x.add(1).sum().item(), 500000500000));
  x.dispose();
}

const isAll = (tensor, value) => tensor.toTypedArray().every((entry) => entry === value);

const PROGRAMS = {
  threadedOp() {
    const x = sw.ones(300, 300);
    for (let i = 0; i < 30; i++) {
      interrupt(() => x.matmul(x).dispose(), 1 + (i % 5));
      // This takes the memory that the interrupted op was writing to.
      assert.ok(sw.scope(() => isAll(sw.zeros(300, 300), 0) && isAll(x.matmul(x), 300)));
    }
  },

  inPlaceOp() {
    const x = sw.zeros(4e6, { dtype: 'float64' });
    for (let i = 0; i < 10; i++) {
      interrupt(() => x.cos_(), 5);
      const last = x.withData((view) => view.filter((_, at) => at % 1e5 === 0).join());
      x.sum().dispose();
      assert.equal(
        x.withData((view) => view.filter((_, at) => at % 1e5 === 0).join()),
        last,
      );
    }
  },

  scopeAndWithData() {
    const kept = sw.full([1000], 7);
    for (let i = 0; i < 100; i++) {
      interrupt(() => sw.scope(() => kept.withData(() => sw.scope(() => kept.add(1)).mul(2))));
      const later = sw.full([1000], i);
      sw.scope(() => void sw.zeros(1000));
      assert.ok(isAll(later, i) && isAll(kept, 7));
    }
  },

  deferredChains() {
    const x = sw.ones(300_000);
    for (let i = 0; i < 150; i++) {
      let [input, kept] = [];
      interrupt(() =>
        sw.scope(() => {
          const own = sw.keep(x.clone());
          const [oldInput, oldKept] = [input, kept];
          [input, kept] = [own, sw.keep(own.add(1).mul_(3))];
          own.add_(kept.sub(2));
          oldInput?.dispose();
          oldKept?.dispose();
        }),
      );
      input?.fill_(0);
      assert.ok(kept === undefined || isAll(kept, 6));
    }
  },

  allocator() {
    const kept = Array.from({ length: 200 }, () => null);
    const list = Array.from({ length: 5000 }, () => 0);
    let turn = 0;
    for (let i = 0; i < 300; i++) {
      interrupt(() => {
        const slot = (++turn * 7919) % kept.length;
        const old = kept[slot];
        kept[slot] = sw.full([1 + ((turn * 31) % 700)], slot);
        old?.dispose();
        if (turn % 500 === 0) sw.scope(() => void kept[slot].get(list));
      });
      kept.forEach((tensor, slot) => assert.ok(tensor === null || isAll(tensor, slot)));
    }
  },

  stackOverflow() {
    const x = sw.ones(1e6);
    const before = allocatedBytes();
    for (let i = 0; i < 10; i++) overflow(() => x.add(1).dispose());
    assertWorks();
    // Enough of them to use up the WASM stack, if any kept its share.
    const small = sw.ones(4, 4);
    for (let i = 0; i < 100; i++) overflow(() => sw.scope(() => void small.matmul(small).sort(0)));
    assert.ok(isAll(x, 1));
    // A result is lost if the stack overflows just as JavaScript takes it over, which is rare.
    assert.ok(allocatedBytes() - before < 40 * MEGABYTE);
  },

  stackOverflowInPlace() {
    const x = sw.zeros(1e6);
    untilWorkersHelp(() => x.add_(0));
    let sum = 0;
    for (let i = 0; i < 10; i++) sum += overflow(() => x.add_(1));
    assert.ok(isAll(x, sum));
  },

  async trap() {
    // The first worker finds none of the functions that jobs point to, until its first trap.
    const sabotage = `WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
      const { exports } = new Instance(...args);
      const { run_worker, __indirect_function_table: table } = exports;
      if (!run_worker) return { exports };
      const functions = Array.from({ length: table.length }, (_, i) => table.get(i));
      return { exports: { ...exports, run_worker(thread, stack, version, entry) {
        globalThis.hasTrapped ||= entry === 2;
        functions.forEach((fn, i) => table.set(i, hasTrapped ? fn : null));
        return run_worker(thread, stack, version, entry);
      } } };
    } });`;
    const { Worker } = threads;
    threads.Worker = function (source, options) {
      threads.Worker = Worker;
      return new Worker(sabotage + source, options);
    };
    await sw.setNumThreads(4);
    const x = sw.ones(1e6);
    const work = () => {
      for (;;) x.exp().dispose();
    };
    assert.throws(work, { name: 'RuntimeError', message: /^in a worker thread: .*(null function|signature mismatch)/ });
  },

  async controlC() {
    const repl = spawn(process.execPath, ['-e', "require('node:repl').start({ breakEvalOnSigint: true })"]);
    let output = '';
    repl.stdout.on('data', (text) => (output += text));
    const answer = async (line, pattern) => {
      repl.stdin.write(line);
      while (!pattern.test(output)) await once(repl.stdout, 'data');
    };
    const load = `sw = require(${JSON.stringify(require.resolve('stridewise'))}); x = sw.ones(300, 300);`;
    await answer(
      `${load} for (let i = 0; ; i++) { x.matmul(x).dispose(); if (i === 99) fs.writeSync(1, 'busy'); }\n`,
      /busy/,
    );
    repl.kill('SIGINT');
    await answer('', /interrupted/);
    await answer("'answer ' + x.matmul(x).max().item() + '.'\n", /answer \d+\.|Error.*\n.*Error/s);
    repl.stdin.end();
    assert.match(output, /answer 300\./);
  },
};

async function main(name) {
  // A program that waits for nothing would otherwise pass.
  process.exitCode = 1;
  await sw.setNumThreads(3);
  await PROGRAMS[name]();
  assertWorks();
  process.exitCode = 0;
}

main(process.argv[2]);
