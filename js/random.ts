import { call, defineOp } from './call';

const SEED = defineOp('manualSeed', ['seed']);

/**
 * Makes the random ops repeat: the same calls after the same seed, an integer of up to 64 bits, give the same values
 * at any thread count. They are not PyTorch's values, because the generator differs. It is not for cryptography.
 */
export function manualSeed(seed: number | bigint): void {
  call(SEED, [seed]);
}
