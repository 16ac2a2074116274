// The entry of `stridewise/audio`.
export * from '../generated/audio';
export { Resampler, type ResamplerOptions } from './resampler';
