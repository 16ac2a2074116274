const assert = require('node:assert/strict');
const fc = require('fast-check');
const sw = require('stridewise');
const { forAll } = require('../support/arbitraries');
const { assertRefused } = require('../support/compare');

/** How many more bytes are held after `body`. */
function growth(body) {
  const before = sw.memory().bytes;
  body();
  return sw.memory().bytes - before;
}

const assertDisposed = (x) => assertRefused(() => x.clone(), 'disposed');

describe('dispose', () => {
  test('frees a storage with its last view', () => {
    const base = sw.ones(1000);
    const view = base.get('1:3');
    expect(growth(() => [base.dispose(), base.dispose()])).toBe(0);
    expect(view.tolist()).toEqual([1, 1]);
    expect(growth(() => view[Symbol.dispose]())).toBe(-4000);
  });

  test('makes every use an error', () => {
    const [x, live] = [sw.tensor([0n]), sw.tensor([0n])];
    x.dispose();
    const uses = [
      () => x.get(0),
      () => x.set([0], [1]),
      () => x.tolist(),
      () => x.item(),
      () => x.toBytes(),
      () => x.toTypedArray(),
      () => x.withData(() => 0),
      () => [...x],
      () => live.get(x),
      () => live.copy_(x),
      () => live.clone({ out: x }),
      () => sw.keep(x),
      () => sw.sharesStorage(live, x),
    ];
    for (const use of uses) assertRefused(use, 'disposed');
  });
});

describe('scope', () => {
  test('releases all but what it returns, also inside arrays, objects and cycles', () => {
    let result, dropped;
    const make = () => {
      dropped = sw.ones(1000);
      const value = { list: [sw.ones(1), { deep: sw.ones(2).get('1:') }], count: 3 };
      return Object.assign(value, { self: value });
    };
    expect(growth(() => (result = sw.scope(make)))).toBe(12);
    expect([result.list[0].item(), result.list[1].deep.item()]).toEqual([1, 1]);
    assertDisposed(dropped);
  });

  test('keeps what it returns in a Map, a Set or an instance, and runs no getter of an instance', () => {
    class Detection {
      constructor(box) {
        this.box = box;
        Object.defineProperty(this, 'lazy', { enumerable: true, get: assert.fail });
      }
    }
    const make = () => {
      sw.ones(1000);
      return new Map([[sw.ones(1), new Set([new Detection([sw.ones(2)]), new Float32Array(9)])]]);
    };
    let result;
    expect(growth(() => (result = sw.scope(make)))).toBe(12);
    const [[key, [detection]]] = result;
    expect([key.tolist(), detection.box[0].tolist()]).toEqual([[1], [1, 1]]);
  });

  test('is named, with keep, in the error for a tensor that it disposed', () => {
    let lost;
    sw.scope(() => void (lost = sw.ones(1)));
    assertRefused(() => lost.add(1), 'disposed', /scope.*keep/);
    assertRefused(() => lost.tolist(), 'disposed', /scope.*keep/);
    const disposed = sw.ones(1);
    disposed.dispose();
    assertRefused(() => disposed.add(1), 'disposed', /is a disposed tensor$/);
  });

  test('leaves older tensors alone, even those that it writes to or returns', () => {
    const old = sw.zeros(1);
    sw.scope(() => void sw.scope(() => sw.ones(1, { out: old }).fill_(2)));
    expect(old.item()).toBe(2);
  });

  test('hands its results to the enclosing scope, and kept tensors to none', () => {
    let returned, kept;
    sw.scope(() => {
      returned = sw.scope(() => ((kept = sw.keep(sw.ones(1))), sw.ones(1)));
      expect(returned.item()).toBe(1);
    });
    assertDisposed(returned);
    expect(kept.item()).toBe(1);
  });

  test('releases when its function throws', () => {
    expect(growth(() => expect(() => sw.scope(() => sw.ones(9).no.such)).toThrow(TypeError))).toBe(0);
  });

  test('finds a tensor at the end of a long list of numbers, and beside the entries of a list of tensors', () => {
    const [rows, list] = sw.scope(() => {
      const numbers = sw.ones(300, 100).tolist();
      numbers[299].push([0, sw.full([1], 7)]);
      return [numbers, Object.assign([sw.ones(1)], { mask: sw.zeros(1) })];
    });
    expect([rows[299][100][1].item(), list.mask.item()]).toEqual([7, 0]);
  });

  test('keep takes what a scope may return, and passes over disposed tensors in it', () => {
    class Tracker {
      past = [];
      step(value) {
        this.past.at(-1)?.dispose();
        this.past.push(sw.full([1], value));
        this.byName = new Map([['sum', sw.ones(value).sum()]]);
        return sw.keep(this);
      }
    }
    const tracker = new Tracker();
    sw.scope(() => {
      for (const value of [2, 3]) sw.scope(() => void expect(tracker.step(value)).toBe(tracker));
    });
    expect([tracker.past[1].item(), tracker.byName.get('sum').item()]).toEqual([3, 3]);
    expect([5, null, undefined].map(sw.keep)).toEqual([5, null, undefined]);
  });
});

test('any program of scopes, views, keeps and disposals holds exactly the storages of its live tensors', () => {
  const steps = fc.tuple(fc.constantFrom('make', 'view', 'view', 'dispose', 'keep', 'open', 'close'), fc.nat(99));
  forAll([fc.array(steps, { maxLength: 60, size: 'max' })], (program) => {
    const before = sw.memory().bytes;
    const made = [];
    const live = () => made.filter((entry) => entry.depth !== undefined);
    const check = () => {
      assert.equal(sw.memory().bytes - before, 4 * new Set(live().map(({ value }) => value)).size);
      for (const { tensor, value } of live()) assert.equal(tensor.item(), value);
    };
    const remaining = program.values();
    /** Runs steps up to the one that closes this scope, and returns the entry that it picks. */
    const run = (depth) => {
      for (const [step, choice] of remaining) {
        const picked = live()[choice % live().length];
        if (step === 'close' && depth > 1) return picked;
        if (step === 'make') made.push({ tensor: sw.full([1], made.length), value: made.length, depth });
        if (step === 'open') {
          let returned;
          sw.scope(() => (returned = run(depth + 1))?.tensor);
          for (const entry of made) if (entry.depth > depth) entry.depth = entry === returned ? depth : undefined;
        }
        if (picked && step === 'view') made.push({ ...picked, tensor: picked.tensor.get(), depth });
        if (picked && step === 'keep') Object.assign(picked, { tensor: sw.keep(picked.tensor), depth: 0 });
        if (picked && step === 'dispose') picked.depth = void picked.tensor.dispose();
        check();
      }
    };
    run(1);
    for (const entry of made) {
      if (entry.depth === undefined) assertDisposed(entry.tensor);
      else entry.tensor.dispose();
    }
  });
});
