/** What was wrong with a refused call. */
export type ErrorCode = 'index' | 'shape' | 'dtype' | 'argument' | 'memory' | 'disposed' | 'format';

/** Every refusal. After one, all tensors are unchanged and nothing has leaked. */
export class TensorError extends Error {
  override name = 'TensorError';

  constructor(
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

/** Names a value in a message, without running any of its own conversions. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return `'${value.length > 40 ? `${value.slice(0, 40)}...` : value}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  return `${/^[AEIO]/.test(kind) ? 'an' : 'a'} ${kind}`;
}
