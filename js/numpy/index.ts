// The entry of `stridewise/numpy`.
export * from '../generated/numpy';
