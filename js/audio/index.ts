// The entry of `stridewise/audio`.
export * from '../generated/audio';
