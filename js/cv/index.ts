// The entry of `stridewise/cv`.
export * from '../generated/cv';
export * from './constants';
