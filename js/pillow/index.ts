// The entry of `stridewise/pillow`.
export * from '../generated/pillow';

// The filters of `resize`.
export const NEAREST = 0;
export const LANCZOS = 1;
export const BILINEAR = 2;
export const BICUBIC = 3;
export const BOX = 4;
export const HAMMING = 5;

/** The same filters, as `Image.Resampling` names them. */
export const Resampling = { NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING } as const;
