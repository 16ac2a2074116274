// Sizes and strides as frozen arrays that also answer to negative indices, as Python's tuples do. Adding those indices
// is slow, so equal lists share one array. That also makes `a.shape === b.shape` compare the sizes.

export type Sizes = readonly number[];

/** A trie of the recent lists, with one level for each dim. */
class Node {
  sizes: Sizes | undefined = undefined;
  longer: Map<number, Node> | undefined = undefined;
}

/** When the trie has this many lists it starts over, so that a loop over ever new shapes does not fill memory. */
const MOST_RECENT = 1 << 15;

let root = new Node();
let recent: Sizes[] = [];

/** The lists that have left the trie, for as long as anything else holds them. */
const older = new Map<string, WeakRef<Sizes>>();
const finalizers = /* @__PURE__ */ new FinalizationRegistry<string>((key) => {
  if (older.get(key)?.deref() === undefined) older.delete(key);
});

function startOver() {
  for (const sizes of recent) {
    const key = sizes.join();
    if (older.get(key)?.deref() === sizes) continue;
    older.set(key, new WeakRef(sizes));
    finalizers.register(sizes, key);
  }
  root = new Node();
  recent = [];
}

function withNegativeIndices(values: number[]): Sizes {
  // They are not enumerable, so the array still equals a plain one.
  values.forEach((value, i) => Object.defineProperty(values, i - values.length, { value }));
  return Object.freeze(values);
}

/** The one array that equals `layout.slice(start, end)`. */
export function internSizes(layout: readonly number[], start: number, end: number): Sizes {
  if (recent.length >= MOST_RECENT) startOver();
  let node = root;
  for (let i = start; i < end; i++) {
    let next = node.longer?.get(layout[i]);
    if (next === undefined) (node.longer ??= new Map()).set(layout[i], (next = new Node()));
    node = next;
  }
  if (node.sizes !== undefined) return node.sizes;
  const values = layout.slice(start, end);
  const sizes = (older.size > 0 && older.get(values.join())?.deref()) || withNegativeIndices(values);
  recent.push(sizes);
  return (node.sizes = sizes);
}
