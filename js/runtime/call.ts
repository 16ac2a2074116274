// One call into the C++: arguments out, results or a TensorError back.
import { Form } from '../generated/constants';
import { adviceFor } from './advice';
import type { Part } from './binary';
import { refuse } from './errors';
import { canGrow, heap } from './heap';
import { abandonCall, host, native, stackCheck } from './native';
import { NativeError } from './native-error';
import { addressOfOp, opsOf } from './parts';
import { compilesOnlyAtStart } from './platform';
import { settle } from '../memory/fusion';
import { pruneScopes } from '../memory/scope';
import { endCall, makeRoom } from '../memory/block';
import type { Storage } from '../memory/storage';
import { abandonScratch, bringIn, readResults, resetScratch, writeArguments } from './wire';

/** An op's declaration, from js/generated/schemas.ts. */
export interface Schema {
  /** Its place in the C++ table of its part, or without one of the core. */
  readonly part?: Part;
  readonly index: number;
  readonly name: string;
  readonly parameters: readonly string[];
}

/** An op of the C++, as one of its spellings calls it. Messages use its label and its parameters. */
export interface Op {
  readonly part: Part | undefined;
  readonly index: number;
  /** Of its entry in that table, or 0 before its first call. */
  address: number;
  readonly label: string;
  readonly parameters: readonly string[];
  /** The names of its results, where there are several. */
  readonly fields: readonly string[] | undefined;
}

/** `renamed` has the parameters that messages call otherwise. */
export function defineOp(schema: Schema, label = schema.name, renamed: Record<string, string> = {}): Op {
  if (compilesOnlyAtStart) opsOf(schema.part);
  return {
    part: schema.part,
    index: schema.index,
    address: 0,
    label,
    parameters: schema.parameters.map((name) => renamed[name] ?? name),
    fields: undefined,
  };
}

/**
 * Set while a call runs. A timeout or Ctrl-C runs no `finally`, and a full stack may fail one, so it is cleared only
 * once all is in order, and whoever finds it set cleans up.
 */
let isBusy = false;
/** How often a call has found another unfinished. */
let takeovers = 0;
let isWriting = false;

// Workers would write their share of a tensor even if the caller then overflowed its stack, so that must come first.
const checkStackForKernels = stackCheck(8 << 10);
host.checkStack = () => isWriting && checkStackForKernels();

/** The unfinished call was interrupted, or else a getter among its arguments is calling now, and it will be refused. */
function takeOver() {
  takeovers++;
  abandonCall();
  abandonScratch();
}

function finish() {
  resetScratch();
  isBusy = false;
  if (endCall()) pruneScopes();
}

/** Whether room was made for another try. No op writes before it has all its memory. */
function canRetry(error: unknown, attempt: number) {
  if (!(error instanceof NativeError && error.shortfall > 0 && makeRoom(error.shortfall * 2 ** attempt))) return false;
  pruneScopes();
  return true;
}

function report(error: unknown, label: string, parameters: readonly string[], values: readonly unknown[] = []): never {
  if (!(error instanceof NativeError)) throw error;
  const hint = error.shortfall > 0 && !canGrow() ? '; the heap cannot grow inside withData, so do this outside it' : '';
  refuse(error.code, label, error.message(parameters) + hint + adviceFor(label, values));
}

const NESTED = new NativeError('argument', "an op cannot run inside a getter of another op's argument");

/** Calls an op. `values` has its arguments in order. `target` is `out`, or the tensor that changes in place. */
export function call(op: Op, values: readonly unknown[], form = Form.Plain, target?: unknown): unknown {
  if (isBusy || heap.isGrowing || heap.isComputing) takeOver();
  op.address ||= addressOfOp(op.part, op.index);
  isBusy = true;
  isWriting = form !== Form.Plain;
  const takeoversBefore = takeovers;
  for (let attempt = 0; ; attempt++) {
    let result = target;
    try {
      const at = writeArguments(values, op.parameters.length, form === Form.Out ? target : undefined);
      if (takeovers !== takeoversBefore) throw NESTED;
      const outcome = native.invoke(op.address, form, at);
      if (form !== Form.InPlace) result = readResults(outcome, op.fields, target);
    } catch (thrown) {
      isBusy = true;
      abandonCall();
      const error = takeovers !== takeoversBefore && thrown instanceof NativeError ? NESTED : thrown;
      resetScratch();
      if (canRetry(error, attempt)) continue;
      finish();
      report(error, op.label, op.parameters, values);
    }
    finish();
    return result;
  }
}

/** Brings a storage into the heap, for access from JavaScript. */
export function makeResident(label: string, storage: Storage): void {
  // Workers of an interrupted call may still be writing to it.
  if (isBusy || heap.isGrowing || heap.isComputing) abandonCall();
  for (let attempt = 0; ; attempt++) {
    try {
      bringIn(storage);
      return settle(storage.block);
    } catch (error) {
      abandonCall();
      if (!canRetry(error, attempt)) report(error, label, []);
    }
  }
}
