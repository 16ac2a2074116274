// PyTorch's named constants. If they were missing, `{ dtype: sw.int64 }` would silently mean the default dtype.
/** The dtype of true and false, in one byte each. */
export const bool = 'bool';
/** The dtype of unsigned 8-bit integers. */
export const uint8 = 'uint8';
/** The dtype of signed 8-bit integers. */
export const int8 = 'int8';
/** The dtype of signed 16-bit integers. */
export const int16 = 'int16';
/** The dtype of signed 32-bit integers. */
export const int32 = 'int32';
/** The dtype of signed 64-bit integers. */
export const int64 = 'int64';
/** The dtype of unsigned 16-bit integers. */
export const uint16 = 'uint16';
/** The dtype of unsigned 32-bit integers. */
export const uint32 = 'uint32';
/** The dtype of unsigned 64-bit integers. */
export const uint64 = 'uint64';
/** The dtype of 16-bit IEEE floats. */
export const float16 = 'float16';
/** The dtype of 16-bit floats with float32's range. */
export const bfloat16 = 'bfloat16';
/** The dtype of 32-bit floats, which is the default. */
export const float32 = 'float32';
/** The dtype of 64-bit floats. */
export const float64 = 'float64';
/** The dtype of complex numbers with two float32 parts. */
export const complex64 = 'complex64';
/** The dtype of complex numbers with two float64 parts. */
export const complex128 = 'complex128';
/** Another name for `int16`. */
export const short = 'int16';
/** Another name for `int32`. */
export const int = 'int32';
/** Another name for `int64`. */
export const long = 'int64';
/** Another name for `float16`. */
export const half = 'float16';
/** Another name for `float32`. */
export const float = 'float32';
/** Another name for `float64`. */
export const double = 'float64';
/** Another name for `complex64`. */
export const cfloat = 'complex64';
/** Another name for `complex128`. */
export const cdouble = 'complex128';

/** Positive infinity. */
export const inf: number = Infinity;
/** Not a number. */
export const nan: number = NaN;
/** The ratio of a circle's circumference to its diameter. */
export const pi: number = Math.PI;
/** The base of the natural logarithm. */
export const e: number = Math.E;
