/** What was wrong with a refused call. */
export type ErrorCode = 'index' | 'shape' | 'dtype' | 'argument' | 'memory' | 'disposed' | 'format';

/** Every refusal. After one, all tensors are unchanged and nothing has leaked. */
export class TensorError extends Error {
  /** Always `'TensorError'`. */
  override name = 'TensorError';

  constructor(
    /** What was wrong, for a program to test. */
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** Refuses a call of `op`. */
export function refuse(code: ErrorCode, op: string, problem: string): never {
  throw new TensorError(code, `${op}: ${problem}`);
}

/** Marks the tensors of this copy of the package. */
export const OF_THIS_COPY = Symbol();

/** Names a tensor that ops cannot take, and says how to convert it. Gives undefined for any other object. */
export function describeForeignTensor(value: object): string | undefined {
  if (OF_THIS_COPY in value) return undefined;
  if ('storageOffset' in value && 'toBytes' in value) {
    return (
      'a tensor from a second copy of stridewise; install only one (see npm ls stridewise), ' +
      'or copy it with fromBytes(x.toBytes(), { dtype: x.dtype, shape: x.shape })'
    );
  }
  const { dims, type } = value as { dims?: unknown; type?: unknown };
  if (Array.isArray(dims) && typeof type === 'string')
    return 'a tensor of ONNX Runtime or transformers.js; convert it with fromOnnx(x)';
  return undefined;
}

/** Names a value in a message, without running any of its own conversions. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 40 ? `${value.slice(0, 40)}...` : value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  // In a browser, asking a tensor for its tag reads its values.
  if (OF_THIS_COPY in value) return 'a Tensor';
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return describeForeignTensor(value) ?? `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}
