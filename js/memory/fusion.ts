// The facade's part in fusion (src/engine/fusion/fusion.h): it tells the C++ which scope is current, and has it
// compute what JavaScript is about to touch, and what outlives a scope.
import { FusionAt } from '../generated/constants';
import { heap } from '../runtime/heap';
import { abandonCall, native } from '../runtime/native';

const state = native.fusionState();
let currentScope = 0;

function view() {
  if (heap.isGrowing) abandonCall();
  return heap.view;
}

/** 0 while nothing is deferred. It changes whenever something is. */
const version = () => view().getInt32(state + FusionAt.Version, true);

/** Nothing is deferred in scope 0, nor during a loan, whose writes nobody sees. */
export function deferIn(scope = currentScope): void {
  currentScope = scope;
  view().setInt32(state + FusionAt.Scope, heap.loans === 0 ? scope : 0, true);
}

function compute(run: (which: number) => void, which: number) {
  abandonCall();
  heap.isComputing = true;
  run(which);
  heap.isComputing = false;
}

/** Makes a block in the heap safe to read and write, until the next op. */
export function settle(block: { address: number; settledAt: number }): void {
  const now = version();
  if (now === 0 || now === block.settledAt) return;
  compute(native.prepareWrite, block.address);
  block.settledAt = now;
}

/** Computes what a scope has deferred, or for 0 everything. Returns false if nothing at all was deferred. */
export function settleScope(scope: number): boolean {
  if (version() === 0) return false;
  compute(native.settleScope, scope);
  return true;
}

/** For tests: sets the size from which results are deferred, and returns the former one. */
export function setFusionThreshold(elements: number): number {
  const former = view().getUint32(state + FusionAt.MinElements, true);
  view().setUint32(state + FusionAt.MinElements, elements, true);
  return former;
}

/** For tests. */
export const isAnythingDeferred = (): boolean => version() !== 0;
