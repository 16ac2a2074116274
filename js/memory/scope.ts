// A scope counts its references to each storage, and does not list its tensors: a long loop inside one must not keep
// every view and every parked temporary alive. Async scopes end in any order, so claims do not depend on each other.
//
// As in block.ts, each step is ordered so that an interruption leaves too many references, never too few.
import { deferIn, settleScope } from './fusion';
import { Claim, FEW_CLAIMS, release, Scope, type Storage } from './storage';

export type { Claim, Scope };

/** How often storages have been parked. */
let parkings = 0;

/** The scope of tensors that live until they are disposed or collected. */
export const UNSCOPED = new Scope(null);
const UNCLAIMED = new Claim(UNSCOPED, null);
/** The claim of tensors that `dispose` was called on. */
export const DISPOSED = new Claim(new Scope(null), null);
DISPOSED.scope.isOpen = false;

export let current = UNSCOPED;

function enter(scope: Scope) {
  current = scope;
  deferIn(scope === UNSCOPED ? 0 : scope.number);
}

/** What to add to "is disposed" for a tensor with this claim. */
export const disposalHint = (claim: Claim) =>
  claim.storage ? ': the scope that made it has ended. Return it from that scope, or pass it to keep()' : '';

function prune(scope: Scope) {
  const { claims } = scope;
  scope.claims = [];
  for (const claim of claims) {
    const storage = claim.storage as Storage;
    if (claim.count === 0) {
      if (storage.claim === claim) storage.claim = null;
    } else if (storage.block.address !== 0) scope.claims.push(claim);
    else {
      claim.next = storage.pruned;
      storage.pruned = claim;
    }
  }
  scope.pruneAt = Math.max(FEW_CLAIMS, 2 * scope.claims.length);
  scope.prunedFor = parkings;
}

/** Lets go of storages that are freed or parked, so that the garbage collector can have them. */
export function pruneScopes(): void {
  parkings++;
  for (let scope: Scope | null = current; scope !== null; scope = scope.caller) prune(scope);
}

/** Undoes the pruning for a storage that is back in the heap, and settles for the scopes that have ended since. */
export function relist(storage: Storage): void {
  for (let claim; (claim = storage.pruned);) {
    storage.pruned = claim.next;
    if (claim.scope.isOpen) claim.scope.claims.push(claim);
    else storage.references -= claim.count;
  }
}

/** Adds a reference from a tensor of `scope`. */
export function acquire(storage: Storage, scope: Scope): Claim {
  storage.references++;
  if (scope === UNSCOPED) {
    storage.block.scope = 0;
    return UNCLAIMED;
  }
  let { claim } = storage;
  if (claim === null || claim.scope !== scope) {
    if (scope.claims.length >= scope.pruneAt) prune(scope);
    if (storage.block.scope < 0) storage.block.scope = scope.number;
    claim = storage.claim = new Claim(scope, storage);
    scope.claims.push(claim);
  }
  claim.count++;
  return claim;
}

/** Drops the reference of a tensor that no longer has this claim. */
export function relinquish(storage: Storage, claim: Claim): void {
  if (!claim.scope.isOpen) return;
  if (claim !== UNCLAIMED) claim.count--;
  release(storage, 1);
}

/**
 * Makes `scope` the current one again. Any other that is still entered was interrupted, by a timeout that ran no
 * `finally`. Code that came after may have made tensors in it, so it is never closed, and leaves them to the collector.
 */
export function returnTo(scope: Scope): void {
  for (; current !== scope && current.caller !== null; current = current.caller) current.claims.length = 0;
  enter(scope);
}

let isCheckScheduled = false;

function leaveInterrupted() {
  isCheckScheduled = false;
  returnTo(UNSCOPED);
}

export function openScope(): Scope {
  if (!isCheckScheduled) void Promise.resolve().then(leaveInterrupted);
  isCheckScheduled = true;
  enter(new Scope(current, parkings));
  return current;
}

/** Goes back to the scope that was current before `openScope`. */
export function leaveScope(scope: Scope): void {
  const caller = scope.caller ?? UNSCOPED;
  if (current !== scope) returnTo(scope);
  enter(caller);
  scope.caller = null;
}

/** Makes an async scope the current one, unless it has ended. Only for a microtask, where no other is. */
export function resumeScope(scope: Scope): void {
  if (!scope.isOpen) return;
  if (scope.prunedFor !== parkings) prune(scope);
  enter(scope);
}

export function closeScope(scope: Scope): void {
  scope.isOpen = false;
  for (let claim; (claim = scope.claims.pop());) {
    if (claim.count !== 0) release(claim.storage as Storage, claim.count);
  }
  settleScope(scope.number);
}
