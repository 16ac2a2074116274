// One call into the C++: arguments out, results or a TensorError back.
import { refuse } from './errors';
import { canGrow } from './heap';
import { abandonCall, native } from './native';
import { Refusal } from './refusal';
import { pruneScopes } from './scope';
import { endCall, makeRoom, type Storage } from './storage';
import { bringIn, readResults, resetScratch, writeArguments } from './wire';

/** In the order of bindings/module.cpp. */
export const enum Form {
  Plain,
  Out,
  InPlace,
}

/** An op of the C++, as one of its spellings calls it. */
export interface Op {
  /** What messages call it. */
  readonly label: string;
  readonly name: string;
  readonly parameters: readonly string[];
  address: number;
}

export function defineOp(name: string, parameters: readonly string[], label = name): Op {
  return { label, name, parameters, address: 0 };
}

let isBusy = false;

function findOp(op: Op) {
  op.address = native.findOp(writeArguments([op.name], 1), op.parameters.length);
  if (op.address === 0) throw new Error(`bindings/ has no op '${op.name}' with ${op.parameters.length} parameters`);
}

function begin(label: string) {
  if (isBusy) refuse('argument', label, "an op cannot run inside a getter of another op's argument");
  isBusy = true;
}

function finish() {
  isBusy = false;
  resetScratch();
  if (endCall()) pruneScopes();
}

/** Returns if room was made for another try, and else throws. No op writes before it has all its memory. */
function recover(error: unknown, label: string, parameters: readonly string[], attempt: number) {
  abandonCall();
  if (!(error instanceof Refusal)) throw error;
  if (error.shortfall > 0 && makeRoom(error.shortfall * 2 ** attempt)) {
    pruneScopes();
    return resetScratch();
  }

  const hint = error.shortfall > 0 && !canGrow() ? '; the heap cannot grow inside withData, so do this outside it' : '';
  refuse(error.code, label, error.message(parameters) + hint);
}

/** Calls an op. `values` has its arguments in order. `target` is `out`, or the tensor that changes in place. */
export function call(op: Op, values: readonly unknown[], form = Form.Plain, target?: unknown): unknown {
  begin(op.label);
  try {
    for (let attempt = 0; ; attempt++) {
      try {
        if (op.address === 0) findOp(op);
        const at = writeArguments(values, op.parameters.length, form === Form.Out ? target : undefined);
        const outcome = native.invoke(op.address, form, at);
        return form === Form.InPlace ? target : readResults(outcome, target);
      } catch (error) {
        recover(error, op.label, op.parameters, attempt);
      }
    }
  } finally {
    finish();
  }
}

/** Brings a storage into the heap, for access from JavaScript. */
export function makeResident(label: string, storage: Storage): void {
  for (let attempt = 0; ; attempt++) {
    try {
      return bringIn(storage);
    } catch (error) {
      recover(error, label, [], attempt);
    }
  }
}
