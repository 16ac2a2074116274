// Finds the tensors in what a scope returns, or in what is kept.
import { isPlainObject } from '../runtime/checks';
import { Tensor } from '../tensor/tensor';

/** A longer row is remembered, since a value may hold it many times. */
const SHORT_ROW = 64;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/**
 * Whether a value is a row of numbers or booleans, as `tolist` makes them. It goes by index, since `some` would box each
 * number, and listing the named properties would take far longer than making the row.
 */
function isRow(item: object): item is unknown[] {
  if (!Array.isArray(item)) return false;
  // An index that met both kinds of array would make V8 box the numbers of every row for good.
  const first: unknown = Reflect.get(item, 0);
  if (typeof first !== 'number') return typeof first === 'boolean' && item.every((entry) => typeof entry === 'boolean');
  for (let i = 1; i < item.length; i++) if (typeof item[i] !== 'number') return false;
  return true;
}

/** The values that an object holds. A class's getters may do anything, so they are not run. */
function contentsOf(item: object): unknown[] {
  if (isRow(item) || ArrayBuffer.isView(item)) return [];
  if (Array.isArray(item) || isPlainObject(item)) return Object.values(item);
  const fields = Reflect.ownKeys(item).map((key): unknown => Object.getOwnPropertyDescriptor(item, key)?.value);
  // Unlike instanceof, the tag is the same in every realm.
  const tag = (item as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  return tag === 'Map' || tag === 'Set' ? [...fields, ...(item as Iterable<unknown>)] : fields;
}

const isShortRow = (item: object) => Array.isArray(item) && item.length <= SHORT_ROW && isRow(item);

/** The tensors in a value, however deep or cyclic. */
export function tensorsIn(value: unknown): Tensor[] {
  if (!isObject(value)) return [];
  if (value instanceof Tensor) return [value];
  const found: Tensor[] = [];
  const seen = new Set([value]);
  for (const item of seen) {
    if (item instanceof Tensor) found.push(item);
    else for (const inner of contentsOf(item)) if (isObject(inner) && !isShortRow(inner)) seen.add(inner);
  }
  return found;
}
