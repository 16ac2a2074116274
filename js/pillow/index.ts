// The entry of `stridewise/pillow`.
export * from '../generated/pillow';

/** The filter of `resize` that takes the nearest pixel. */
export const NEAREST = 0;
/** The filter of `resize` that is a windowed sinc of three lobes. */
export const LANCZOS = 1;
/** The filter of `resize` that is a triangle. */
export const BILINEAR = 2;
/** The filter of `resize` that is cubic, and the default. */
export const BICUBIC = 3;
/** The filter of `resize` that gives equal weights to the pixels that a result covers. */
export const BOX = 4;
/** The filter of `resize` that is a sinc in Hamming's window, sharper than `BILINEAR`. */
export const HAMMING = 5;

/** The same filters, as `Image.Resampling` names them. */
export const Resampling = { NEAREST, LANCZOS, BILINEAR, BICUBIC, BOX, HAMMING } as const;
