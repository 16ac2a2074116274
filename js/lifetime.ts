import { checkCallback, isPlainObject, refuseIfPromise } from './checks';
import { acquire, closeScope, current, openScope, relinquish, type Scope, UNSCOPED } from './scope';
import { checkTensor, Tensor } from './tensor';

/** The tensors of `owner` in a value, also inside arrays and plain objects, however deep or cyclic. */
function tensorsIn(value: unknown, owner: Scope): Tensor[] {
  if (typeof value !== 'object') return [];
  if (value instanceof Tensor) return value.scope === owner ? [value] : [];
  const found: Tensor[] = [];
  const seen = new Set<unknown>([value]);
  for (const item of seen) {
    if (item instanceof Tensor) {
      if (item.scope === owner) found.push(item);
    } else if (Array.isArray(item) || isPlainObject(item)) {
      for (const inner of Object.values(item)) if (typeof inner === 'object') seen.add(inner);
    }
  }
  return found;
}

function moveTo(target: Scope, tensor: Tensor) {
  acquire(tensor.storage, target);
  relinquish(tensor.storage, tensor.scope);
  tensor.scope = target;
}

/**
 * Runs `fn` and then disposes the tensors that it made, except those that it returns (also inside arrays and plain
 * objects) or passes to `keep`. `fn` must be synchronous.
 */
export function scope<Result>(fn: () => Result): Result {
  checkCallback('scope', fn);
  const inner = openScope();
  let result: Result;
  let survivors: Tensor[];
  try {
    result = refuseIfPromise('scope', fn());
    survivors = tensorsIn(result, inner);
    for (const tensor of survivors) moveTo(UNSCOPED, tensor);
  } finally {
    closeScope(inner);
  }
  for (const tensor of survivors) moveTo(current, tensor);
  return result;
}

/** Lets a tensor outlive every enclosing `scope`, and returns it. */
export function keep(tensor: Tensor): Tensor {
  moveTo(UNSCOPED, checkTensor('keep', tensor));
  return tensor;
}
