import { checkKeywords, checkNoKeywords, isPlainObject } from '../runtime/checks';
import { contentsOf } from './contents';
import { type DType, DTYPES, widthOf } from './dtypes';
import { describe, OF_THIS_COPY, refuse } from '../runtime/errors';
import { missingProperties } from './missing';
import { acquire, type Claim, current, disposalHint, DISPOSED, relinquish, type Scope } from '../memory/scope';
import { internSizes, type Sizes } from './shape';
import { Storage } from '../memory/storage';

/** What `tolist` gives. */
export type NestedList = number | boolean | NestedList[];

/** An n-dimensional view of a storage. Make one with `tensor`, `zeros` and the like. */
export class Tensor {
  // Most methods and their types are added by methods.ts and generated/ops.ts, which call the C++.
  // The state is private, so that deep equality sees only `contents`. The first three fields are for console.ts.
  /** @internal */
  readonly #dtype: DType;
  /** @internal */
  #shape = '...'; // eslint-disable-line no-unused-private-class-members
  /** @internal */
  #loggedValues: unknown; // eslint-disable-line no-unused-private-class-members
  /** @internal */
  #storage: Storage;
  /** @internal */
  readonly #code: number;
  /** @internal */
  #layout: number[];
  /** @internal */
  #claim: Claim;
  /** @internal */
  #sizes: Sizes | undefined;
  /** @internal */
  readonly contents: object;

  /** @internal */
  constructor(storage: Storage, code: number, layout: number[]) {
    if ((storage as Storage | undefined)?.constructor !== Storage)
      refuse('argument', 'Tensor', 'make a tensor with tensor(), zeros() and the like');
    this.#dtype = DTYPES[code];
    this.#storage = storage;
    this.#code = code;
    this.#layout = layout;
    this.#claim = acquire(storage, current);
    this.contents = contentsOf(this);
  }

  /** @internal Not fooled by an object that only has the prototype. V8 inlines this, but not `#code in value`. */
  static is(value: unknown): value is Tensor {
    try {
      return value instanceof Tensor && value.#code >= 0;
    } catch {
      return false;
    }
  }

  /** @internal */
  get storage(): Storage {
    return this.#storage;
  }

  /** @internal Gives an `out` that had no memory a new storage. It stays in its scope. */
  static adopt(out: Tensor, storage: Storage): void {
    const [former, claim] = [out.#storage, out.#claim];
    out.#claim = acquire(storage, claim.scope);
    out.#storage = storage;
    relinquish(former, claim);
  }

  /** @internal The position of the dtype in DTYPES. */
  get code(): number {
    return this.#code;
  }

  /** @internal The offset, the sizes and the strides, as they cross to the C++. */
  get layout(): number[] {
    return this.#layout;
  }

  /** @internal */
  set layout(layout: number[]) {
    this.#layout = layout;
    this.#sizes = undefined;
    this.#shape = '...';
  }

  /** @internal */
  static showInConsole(tensor: Tensor, shape: string, values: unknown): void {
    tensor.#shape = shape;
    tensor.#loggedValues = values;
  }

  /** @internal An object that only has the prototype counts as disposed. */
  get scope(): Scope {
    return this.claim.scope;
  }

  /** @internal */
  get claim(): Claim {
    try {
      return this.#claim;
    } catch {
      return DISPOSED;
    }
  }

  /** @internal */
  set claim(claim: Claim) {
    this.#claim = claim;
  }

  /** The size of each dim. A negative index counts from the end. */
  get shape(): readonly number[] {
    return (this.#sizes ??= internSizes(this.#layout, 1, 1 + this.ndim));
  }

  /** Python's `len(x)`: the size of dim 0. */
  get length(): number {
    if (this.ndim === 0) refuse('shape', 'length', 'a 0-d tensor has no rows; use item() or numel()');
    return this.#layout[1];
  }

  /** The type of the elements. */
  get dtype(): DType {
    return this.#dtype;
  }

  /** The number of dims. */
  get ndim(): number {
    return this.layout.length >> 1;
  }

  /** The number of dims. */
  dim(): number {
    checkNoKeywords('dim', arguments, 0);
    return this.ndim;
  }

  /** Another name for `dim`. */
  ndimension(): number {
    checkNoKeywords('ndimension', arguments, 0);
    return this.ndim;
  }

  /** The size of each dim. */
  size(): readonly number[];
  /** The size of one dim. A negative dim counts from the end. */
  size(dim: number | Tensor | { dim: number } | { axis: number }): number;
  size(dim?: unknown) {
    checkNoKeywords('size', arguments, 1);
    return dim === undefined ? this.shape : this.layout[1 + wrapDim('size', this, dim)];
  }

  /** The distance between neighbours along each dim, in elements. */
  stride(): readonly number[];
  /** The distance between neighbours along one dim, in elements. */
  stride(dim: number | Tensor | { dim: number } | { axis: number }): number;
  stride(dim?: unknown) {
    checkNoKeywords('stride', arguments, 1);
    const first = 1 + this.ndim;
    const { layout } = this;
    return dim === undefined ? internSizes(layout, first, layout.length) : layout[first + wrapDim('stride', this, dim)];
  }

  /** The number of elements. */
  numel(): number {
    checkNoKeywords('numel', arguments, 0);
    let count = 1;
    for (let d = this.ndim; d > 0; d--) count *= this.layout[d];
    return count;
  }

  /** Another name for `numel`. */
  nelement(): number {
    checkNoKeywords('nelement', arguments, 0);
    return this.numel();
  }

  /** The bytes that one element takes. */
  elementSize(): number {
    checkNoKeywords('elementSize', arguments, 0);
    return widthOf(this.dtype);
  }

  /** Whether the dtype is float16, bfloat16, float32 or float64. */
  isFloatingPoint(): boolean {
    checkNoKeywords('isFloatingPoint', arguments, 0);
    return this.dtype.includes('float');
  }

  /** Whether the dtype is complex. */
  isComplex(): boolean {
    checkNoKeywords('isComplex', arguments, 0);
    return this.dtype.includes('complex');
  }

  /** Where the first element lies in the storage, in elements. */
  storageOffset(): number {
    checkNoKeywords('storageOffset', arguments, 0);
    return this.layout[0];
  }

  /** Gives up this tensor's share of its memory now. Never required. Views of it stay usable; it does not. */
  dispose(): void {
    checkNoKeywords('dispose', arguments, 0);
    const { claim } = this;
    this.claim = DISPOSED;
    relinquish(this.storage, claim);
  }

  /** Lets `using` dispose the tensor. */
  declare [Symbol.dispose]: () => void;
}

// Every new tensor assigns `contents`, and every returned one is asked for `then`. These stop short of the slow proxy.
const shortcuts = Object.create(missingProperties, { contents: { writable: true }, then: {} }) as object;
Object.setPrototypeOf(Tensor.prototype, shortcuts);

/** @internal Adds a method as a class would, so that `for...in` does not list it. */
export function defineMethod(key: string | symbol, value: unknown): void {
  Object.defineProperty(Tensor.prototype, key, { value, writable: true, configurable: true });
}

// Compilers that lower `using` look under this name where the runtime has no Symbol.dispose.
defineMethod(Symbol.dispose ?? Symbol.for('Symbol.dispose'), Tensor.prototype.dispose);
Object.defineProperties(Tensor.prototype, {
  [Symbol.toStringTag]: { value: 'Tensor', configurable: true },
  [OF_THIS_COPY]: {},
  // Without this, Jest reads every getter to show a difference, and some of them refuse.
  [Symbol.for('@jest/serializableProperties')]: { value: ['contents'] },
});

/** @internal */
export function withLayout(tensor: Tensor, layout: number[]): Tensor {
  tensor.layout = layout;
  return tensor;
}

/** The dim in a keyword or in a tensor. Anything else is left for the caller to refuse. */
function unwrapDim(op: string, given: unknown): unknown {
  if (Tensor.is(given)) return given.dtype.includes('int') ? given.item() : given;
  if (!isPlainObject(given)) return given;
  const { dim, axis } = checkKeywords(op, given, ['axis' in given ? 'axis' : 'dim']);
  return dim ?? axis;
}

function wrapDim(op: string, tensor: Tensor, given: unknown): number {
  const { ndim } = tensor;
  const dim = (typeof given === 'number' ? given : unwrapDim(op, given)) as number;
  if (!Number.isInteger(dim)) refuse('argument', op, `dim must be an integer, not ${describe(dim)}`);
  if (dim < -ndim || dim >= ndim)
    refuse('index', op, `dim ${dim} is out of range for shape [${tensor.shape.join(', ')}]`);
  return dim < 0 ? dim + ndim : dim;
}

/** Refuses anything but a tensor that is not disposed. */
export function checkTensor(op: string, value: unknown): Tensor {
  if (!Tensor.is(value)) refuse('argument', op, `expected a tensor, not ${describe(value)}`);
  if (!value.scope.isOpen) refuse('disposed', op, `the tensor is disposed${disposalHint(value.claim)}`);
  return value;
}

/** Whether a value is a tensor of this package. */
export function isTensor(value: unknown): value is Tensor {
  checkNoKeywords('isTensor', arguments, 1);
  return Tensor.is(value);
}

/** Whether two tensors are views of the same storage, even of different parts of it. */
export function sharesStorage(a: Tensor, b: Tensor): boolean {
  checkNoKeywords('sharesStorage', arguments, 2);
  return checkTensor('sharesStorage', a).storage === checkTensor('sharesStorage', b).storage;
}
