// What deep equality sees of a tensor. Jest, Vitest and node:assert compare own enumerable properties, so a tensor has
// exactly one: a proxy that reads the dtype, the shape and the values when asked. An own getter would do the same, but
// defining it costs as much as a small op. No proxy can be cloned, so structuredClone throws instead of losing the values.

/** What this needs of a tensor. */
interface Tensor {
  readonly dtype: string;
  readonly shape: readonly number[];
  toTypedArray(): unknown;
  toTypedArray(dtype: 'uint8'): unknown;
}

const FIELDS = new Map<string | symbol, (tensor: Tensor) => unknown>([
  ['dtype', (tensor) => tensor.dtype],
  // As text, because a partial match takes [2] for a part of [2, 1].
  ['shape', (tensor) => `[${tensor.shape.join(', ')}]`],
  // A true bool may be any nonzero byte, and as uint8 it is 1.
  ['values', (tensor) => (tensor.dtype === 'bool' ? tensor.toTypedArray('uint8') : tensor.toTypedArray())],
]);

class TensorContents {
  readonly #tensor: Tensor;

  constructor(tensor: Tensor) {
    this.#tensor = tensor;
  }

  /** The fields are stored in the target, because Node prints a failed comparison from there. */
  static refresh(target: TensorContents, ...keys: (string | symbol)[]): TensorContents {
    for (const key of keys) {
      const read = FIELDS.get(key);
      if (read !== undefined) Reflect.set(target, key, read(target.#tensor));
    }
    return target;
  }
}

const handler: ProxyHandler<TensorContents> = {
  ownKeys: (target) => Reflect.ownKeys(TensorContents.refresh(target, ...FIELDS.keys())),
  has: (target, key) => FIELDS.has(key) || key in target,
  get: (target, key): unknown => Reflect.get(TensorContents.refresh(target, key), key),
  getOwnPropertyDescriptor: (target, key) => Reflect.getOwnPropertyDescriptor(TensorContents.refresh(target, key), key),
};

export const contentsOf = (tensor: Tensor): object => new Proxy(new TensorContents(tensor), handler);
