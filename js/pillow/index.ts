// The entry of `stridewise/pillow`.
export * from '../generated/pillow';
