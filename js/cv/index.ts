// The entry of `stridewise/cv`.
export * from '../generated/cv';
