import { checkNoKeywords } from '../runtime/checks';
import * as schemas from '../generated/schemas';
import { call, defineOp } from '../runtime/call';
import { describe, refuse } from '../runtime/errors';
import { addGenerator } from './generator-state';
import type { Tensor } from '../tensor/tensor';

const MANUAL_SEED = defineOp(schemas.manualSeed);
const SEED = defineOp(schemas.seed);
const GET_STATE = defineOp(schemas.getRngState, 'getState');
const SET_STATE = defineOp(schemas.setRngState, 'setState');

/** A stream of its own, which every random op takes as `{ generator }`. It belongs to no scope and needs no clean-up. */
export class Generator {
  /** As in PyTorch, every new generator has the same seed. */
  constructor(device: 'cpu' = 'cpu') {
    checkNoKeywords('Generator', arguments, 1);
    if ((device as unknown) !== 'cpu') {
      const hint = 'to seed it, write new Generator().manualSeed(seed)';
      refuse('argument', 'Generator', `device must be 'cpu', not ${describe(device)}; ${hint}`);
    }
    addGenerator(this);
  }

  /** Starts the stream of this seed, an integer of up to 64 bits. */
  manualSeed(seed: number | bigint): this {
    checkNoKeywords('manualSeed', arguments, 1);
    call(MANUAL_SEED, [seed, this]);
    return this;
  }

  /** Starts the stream of a seed that differs from run to run, and returns that seed. */
  seed(): number | bigint {
    checkNoKeywords('seed', arguments, 0);
    call(SEED, [this]);
    return this.initialSeed();
  }

  /** The seed of the stream: a bigint if a number cannot hold it. */
  initialSeed(): number | bigint {
    checkNoKeywords('initialSeed', arguments, 0);
    const state = this.getState();
    const seed = new DataView(state.toBytes().buffer).getBigUint64(0, true);
    state.dispose();
    return seed > Number.MAX_SAFE_INTEGER ? seed : Number(seed);
  }

  /** The place in the stream, as a uint8 tensor with the same bytes as PyTorch's. */
  getState(): Tensor {
    checkNoKeywords('getState', arguments, 0);
    return call(GET_STATE, [this]) as Tensor;
  }

  /** Resumes from a state that `getState`, or PyTorch's `get_state`, gave. */
  setState(state: Tensor): this {
    checkNoKeywords('setState', arguments, 1);
    call(SET_STATE, [state, this]);
    return this;
  }
}

// Vue wraps an object without a tag in a proxy, under which its state would not be found.
Object.defineProperty(Generator.prototype, Symbol.toStringTag, { value: 'Generator' });

/** The generator of the calls that name none. Until it is seeded, each run differs. */
export const defaultGenerator: Generator = new Generator();
addGenerator(defaultGenerator, true);

/**
 * Seeds the default generator, and returns it. The random ops then give the numbers of PyTorch on the CPU, call after
 * call. They are not for cryptography.
 */
export function manualSeed(seed: number | bigint): Generator {
  checkNoKeywords('manualSeed', arguments, 1);
  return defaultGenerator.manualSeed(seed);
}

/** Gives the default generator a seed that differs from run to run, and returns that seed. */
export function seed(): number | bigint {
  checkNoKeywords('seed', arguments, 0);
  return defaultGenerator.seed();
}

/** The seed of the default generator: a bigint if a number cannot hold it. */
export function initialSeed(): number | bigint {
  checkNoKeywords('initialSeed', arguments, 0);
  return defaultGenerator.initialSeed();
}

/** The state of the default generator, as a uint8 tensor with the same bytes as PyTorch's. */
export function getRngState(): Tensor {
  checkNoKeywords('getRngState', arguments, 0);
  return defaultGenerator.getState();
}

/** Resumes the default generator from a saved state. */
export function setRngState(state: Tensor): void {
  checkNoKeywords('setRngState', arguments, 1);
  defaultGenerator.setState(state);
}
