const assert = require('node:assert/strict');
const { setImmediate: nextTurn } = require('node:timers/promises');
const fc = require('fast-check');
const sw = require('stridewise');
const { assertRefused } = require('../support/compare');

const assertDisposed = (x) => assertRefused(() => x.clone(), 'disposed');

test('an async scope owns what it makes at its start and after each wait, until it settles', async () => {
  const made = [];
  const result = await sw.scope(async (wait) => {
    made.push(sw.ones(1));
    made.push(sw.full([1], await wait(Promise.resolve(2))));
    made.push(sw.full([1], await wait(nextTurn(3))));
    made.push(sw.full([1], await wait(4)));
    return { total: sw.cat(made).sum() };
  });
  expect(result.total.item()).toBe(10);
  made.forEach(assertDisposed);
});

test('after a bare await, tensors belong to no scope until the next wait', async () => {
  let free, owned;
  await sw.scope(async (wait) => {
    await 0;
    free = sw.ones(1);
    await wait(0);
    owned = sw.ones(1);
  });
  expect(free.item()).toBe(1);
  assertDisposed(owned);
});

test('a rejection comes back inside the scope, and a scope that rejects frees all', async () => {
  const made = [];
  const failing = sw.scope(async (wait) => {
    made.push(sw.ones(1));
    try {
      await wait(Promise.reject(new Error('first')));
    } catch (error) {
      made.push(sw.full([1], error.message.length));
    }
    await wait(Promise.reject(new Error(`then ${made[1].item()}`)));
  });
  await expect(failing).rejects.toThrow('then 5');
  made.forEach(assertDisposed);
});

test('a nested scope gives its result to the one that started it, or to none if that has ended', async () => {
  const inner = () => sw.scope(async (wait) => sw.full([1], await wait(nextTurn(7))));
  let awaited;
  const { late } = await sw.scope(async (wait) => {
    awaited = await wait(inner());
    expect(awaited.item()).toBe(7);
    return { late: inner() };
  });
  assertDisposed(awaited);
  expect((await late).item()).toBe(7);
});

test('a wait that outlives its scope is a plain await', async () => {
  const wait = await sw.scope(async (wait) => wait);
  await wait(0);
  expect(sw.ones(1).item()).toBe(1);
});

test('a callback that takes wait may be a plain function, as compilers make of an async one', async () => {
  let dropped;
  const result = await sw.scope((wait) => wait(2).then((n) => (dropped = sw.ones(n)).sum()));
  expect(result.item()).toBe(2);
  assertDisposed(dropped);
});

test('any callback that returns a promise makes an async scope, and gets wait', async () => {
  let early, late;
  const handle = async (wait) => {
    early = sw.ones(2);
    await wait(0);
    late = sw.ones(1);
    return early.sum();
  };
  for (const callback of [(...args) => handle(...args), (wait = null) => handle(wait)]) {
    expect((await sw.scope(callback)).item()).toBe(2);
    [early, late].forEach(assertDisposed);
  }
  const fail = async () => {
    early = sw.ones(2);
    await nextTurn();
    throw new Error(`sum ${early.sum().item()}`);
  };
  await expect(sw.scope(() => fail())).rejects.toThrow('sum 2');
  assertDisposed(early);
});

describe('a result of wait that several tasks share', () => {
  const listeners = {
    await: async (promise, make) => (await promise, make()),
    then: (promise, make) => promise.then(make),
    compiled: (promise, make) => Promise.resolve(promise).then(make),
  };
  const pairs = Object.keys(listeners).flatMap((own) => Object.keys(listeners).map((other) => [own, other]));

  test.each(pairs)('does not give the scope, by %s, what another makes after %s', async (own, other) => {
    let ready, theirs;
    const first = sw.scope((wait) => listeners[own]((ready = wait(nextTurn())), () => void sw.ones(1)));
    await Promise.all([first, listeners[other](ready, () => (theirs = sw.full([1], 5)))]);
    expect(theirs.item()).toBe(5);
  });

  test.each(Object.keys(listeners))(
    'resumes the scope for its only listener, by %s, if that is its own',
    async (way) => {
      let ready, mine, theirs;
      await sw.scope((wait) => listeners[way](wait(nextTurn()), () => void (mine = sw.ones(1))));
      assertDisposed(mine);
      const first = sw.scope((wait) => ((ready = wait(0)), nextTurn()));
      await Promise.all([first, listeners[way](ready, () => (theirs = sw.full([1], 5)))]);
      expect(theirs.item()).toBe(5);
    },
  );

  test("leaves one request's tensors alone when another ends", async () => {
    let ready;
    const request = (turns) =>
      sw.scope(async (wait) => {
        await (ready ??= wait(nextTurn()));
        const x = sw.full([1], turns);
        for (let i = 0; i < turns; i++) await wait(nextTurn());
        return x.item();
      });
    expect(await Promise.all([1, 3, 2].map(request))).toEqual([1, 3, 2]);
  });
});

test('interleaved tasks own exactly what they make, also on a storage that they share', async () => {
  const pauses = [() => 0, () => Promise.resolve().then(() => 0), nextTurn, () => Promise.reject(new Error())];
  const step = fc.record({ pause: fc.constantFrom(...pauses), isBare: fc.boolean() });
  const task = fc.record({ steps: fc.array(step), isScoped: fc.boolean() });
  const property = fc.asyncProperty(fc.array(task, { maxLength: 40, size: 'max' }), async (tasks) => {
    const shared = sw.ones(1);
    const [owned, free] = [[], []];
    const run = async ({ steps, isScoped }, wait) => {
      const mine = [];
      for (const { pause, isBare } of steps) {
        try {
          await (isBare ? pause() : wait(pause()));
        } catch {
          // The code after a rejection is owned like any other.
        }
        const made = [shared.get(), shared.clone()];
        (isScoped && !isBare ? owned : free).push(...made);
        mine.push(...made);
        for (const x of mine) assert.equal(x.item(), 1);
      }
    };
    await Promise.all(tasks.map((task) => (task.isScoped ? sw.scope((wait) => run(task, wait)) : run(task, (p) => p))));
    owned.forEach(assertDisposed);
    const before = sw.memory().bytes;
    for (const x of [...free, shared]) {
      assert.equal(x.item(), 1);
      x.dispose();
    }
    assert.equal(before - sw.memory().bytes, 4 * (free.length / 2 + 1));
  });
  await fc.assert(property, { seed: 1 });
});
