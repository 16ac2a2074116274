// Who holds a block of the heap: the tensors of a storage, through the claims of their scopes, and loans.
import { heap } from '../runtime/heap';
import { Block, blocksMade, dispose, register } from './block';
import { deferIn } from './fusion';

export const FEW_CLAIMS = 1024;

let scopesMade = 0;

/** What the tensors that share memory refer to. When the last of them is collected, so is this. */
export class Storage {
  /** How many tensors on it are not disposed. */
  references = 0;
  /** The newest claim on it. */
  claim: Claim | null = null;
  /** The claims that their scopes let go of while it was parked. */
  pruned: Claim | null = null;
  readonly block: Block;

  constructor(address: number, bytes: number) {
    this.block = new Block(address, bytes);
    register(this);
  }
}

export class Scope {
  /** Tensors of a scope that is not open are disposed. */
  isOpen = true;
  claims: Claim[] = [];
  pruneAt = FEW_CLAIMS;
  readonly firstSerial = blocksMade;
  /** What the C++ knows it by. */
  readonly number = (scopesMade = (scopesMade & 0x1fffffff) + 1);

  constructor(
    /** The scope to go back to, for as long as this one's callback is on the stack. */
    public caller: Scope | null,
    /** How often storages had been parked when it was last pruned. */
    public prunedFor = 0,
  ) {}
}

/** References to one storage from tensors of one scope. A scope may have several on the same storage. */
export class Claim {
  count = 0;
  /** The next in the storage's list of pruned claims. */
  next: Claim | null = null;

  constructor(
    readonly scope: Scope,
    readonly storage: Storage | null,
  ) {}
}

/** Drops references to a storage, and frees it with the last. */
export function release(storage: Storage, count: number): void {
  storage.references -= count;
  if (storage.references === 0) dispose(storage.block);
}

/** The storages that are lent, innermost last. */
const lent: Storage[] = [];
let isCheckScheduled = false;

function endInterruptedLoans() {
  isCheckScheduled = false;
  endLoans(0);
}

/** Keeps a storage from being freed, parked or moved. Returns what to pass to `endLoans`. */
export function beginLoan(storage: Storage): number {
  // A loan that has not ended by the next microtask was interrupted.
  if (!isCheckScheduled) void Promise.resolve().then(endInterruptedLoans);
  isCheckScheduled = true;
  storage.references++;
  storage.block.loans++;
  heap.loans = lent.push(storage);
  deferIn();
  return heap.loans - 1;
}

export function endLoans(remaining: number): void {
  while (lent.length > remaining) {
    const storage = lent.pop() as Storage;
    heap.loans = lent.length;
    deferIn();
    storage.block.loans--;
    release(storage, 1);
  }
}
