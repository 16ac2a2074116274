// A scope counts its references to each storage, and does not list its tensors: a long loop inside one must not keep
// every view and every parked temporary alive.
import { release, type Storage } from './storage';

/** The references to one storage from the tensors of one scope. */
export class Claim {
  count = 0;
  isListed = true;

  constructor(
    readonly storage: Storage,
    readonly scope: Scope,
    readonly outer: Claim | null,
  ) {}
}

const FEW_CLAIMS = 1024;

export class Scope {
  /** Tensors of a scope that is not open are disposed. */
  isOpen = true;
  claims: Claim[] = [];
  pruneAt = FEW_CLAIMS;

  constructor(readonly outer: Scope | null) {}
}

/** The scope of tensors that live until they are disposed or collected. */
export const UNSCOPED = new Scope(null);
export const DISPOSED = new Scope(null);
DISPOSED.isOpen = false;

export let current = UNSCOPED;

function prune(scope: Scope) {
  scope.claims = scope.claims.filter((claim) => (claim.isListed = claim.storage.block.address !== 0));
  scope.pruneAt = Math.max(FEW_CLAIMS, 2 * scope.claims.length);
}

/** Lets go of storages that are freed or parked, so that the garbage collector can have them. */
export function pruneScopes(): void {
  for (let scope = current; scope.outer !== null; scope = scope.outer) prune(scope);
}

/** Settles the claims that were pruned from scopes which have closed since. */
function dropClosedClaims(storage: Storage) {
  for (let { claim } = storage; claim !== null && !claim.scope.isOpen; claim = storage.claim = claim.outer) {
    storage.references -= claim.count;
  }
}

/** Undoes the pruning for a storage that is back in the heap. */
export function relist(storage: Storage): void {
  dropClosedClaims(storage);
  for (let claim = storage.claim; claim !== null; claim = claim.outer) {
    if (!claim.isListed) claim.scope.claims.push(claim);
    claim.isListed = true;
  }
}

/** Adds a reference from a tensor of `scope`, which is the current one or UNSCOPED. */
export function acquire(storage: Storage, scope: Scope): void {
  storage.references++;
  if (scope === UNSCOPED) return;
  dropClosedClaims(storage);
  let { claim } = storage;
  if (claim === null || claim.scope !== scope) {
    if (scope.claims.length >= scope.pruneAt) prune(scope);
    claim = storage.claim = new Claim(storage, scope, claim);
    scope.claims.push(claim);
  }
  claim.count++;
}

/** Drops the reference of a tensor of `scope`. */
export function relinquish(storage: Storage, scope: Scope): void {
  let { claim } = storage;
  while (claim !== null && claim.scope !== scope) claim = claim.outer;
  if (claim !== null) claim.count--;
  release(storage, 1);
}

export function openScope(): Scope {
  return (current = new Scope(current));
}

export function closeScope(scope: Scope): void {
  current = scope.outer as Scope;
  scope.isOpen = false;
  for (const claim of scope.claims) {
    claim.storage.claim = claim.outer;
    if (claim.count !== 0) release(claim.storage, claim.count);
  }
  scope.claims.length = 0;
}
