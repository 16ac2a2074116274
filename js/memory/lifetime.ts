import { checkNoKeywords, isPromise } from '../runtime/checks';
import { describe, refuse } from '../runtime/errors';
import { asLoad, endCall, renew } from './block';
import {
  acquire,
  closeScope,
  current,
  leaveScope,
  openScope,
  pruneScopes,
  relinquish,
  type Scope,
  UNSCOPED,
} from './scope';
import { tensorsIn } from './search';
import { checkTensor, Tensor } from '../tensor/tensor';
import { type Wait, waitIn } from './wait';

function moveTo(target: Scope, tensor: Tensor) {
  const { storage, claim } = tensor;
  if (storage.block.scope === claim.scope.number) storage.block.scope = target.number;
  tensor.claim = acquire(storage, target);
  relinquish(storage, claim);
}

/** Ends `inner`, and gives its tensors in `result` to `outer`, or to no scope if that one has ended first. */
function finish<Result>(inner: Scope, outer: Scope, result: Result): Result {
  let survivors: Tensor[];
  try {
    survivors = tensorsIn(result).filter((tensor) => tensor.scope === inner);
    for (const tensor of survivors) moveTo(outer.isOpen ? outer : UNSCOPED, tensor);
  } finally {
    closeScope(inner);
  }
  if (survivors.length === 0) return result;
  renew(survivors, inner.firstSerial);
  if (endCall()) pruneScopes();
  return result;
}

/**
 * Runs `fn` and then disposes the tensors that it made, except those that it passes to `keep` or returns, also inside
 * arrays, objects, a `Map` or a `Set`. If `fn` returns a promise, the scope ends when that settles. `fn` is then in the
 * scope at its start, and after each `await wait(promise)`.
 */
export function scope<Result>(fn: (wait: Wait) => Result): Result {
  checkNoKeywords('scope', arguments, 1);
  if (typeof fn !== 'function') refuse('argument', 'scope', `expected a function, not ${describe(fn)}`);
  const outer = current;
  const inner = openScope();
  let result: Result;
  try {
    result = fn(waitIn(inner));
  } catch (error) {
    leaveScope(inner);
    closeScope(inner);
    throw error;
  }
  leaveScope(inner);
  return isPromise(result) ? (finishLater(inner, outer, result) as Result) : finish(inner, outer, result);
}

async function finishLater(inner: Scope, outer: Scope, promise: PromiseLike<unknown>) {
  try {
    return finish(inner, outer, await promise);
  } finally {
    closeScope(inner);
  }
}

/** A `scope` for reading a file, whose tensors are all in use however many there are, so that none is parked. */
export const loadScope = <Result>(load: () => Result): Result => scope(() => asLoad(load));

/** Lets the tensors in a value outlive every enclosing `scope`, and returns it. They are found as in a scope's result. */
export function keep<Value>(value: Value): Value {
  checkNoKeywords('keep', arguments, 1);
  if (value instanceof Tensor) checkTensor('keep', value);
  for (const tensor of tensorsIn(value)) if (tensor.scope.isOpen) moveTo(UNSCOPED, tensor);
  return value;
}
