// Tensors to and from ONNX Runtime, transformers.js and canvases. None of them is imported: their shapes are enough.
import { checkKeywords, checkNoKeywords } from '../runtime/checks';
import { newTensor } from './access';
import { bytesOf, copyIn } from './data-in';
import { copyOut, toTypedArray } from './data-out';
import { arrayTypeOf, type DType, dtypeOfArray, DTYPES, isComplex } from '../tensor/dtypes';
import { describe, refuse } from '../runtime/errors';
import { scope } from '../memory/lifetime';
import { checkTensor, type Tensor } from '../tensor/tensor';

/** A tensor of ONNX Runtime or transformers.js. */
export interface OnnxTensor {
  readonly type: string;
  readonly dims: readonly number[];
  readonly data: unknown;
  readonly location?: string;
}

/** Bytes, row by row, as in an `ImageData` or a `RawImage` of transformers.js. */
export interface Pixels {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
  /** From 1 to 4. Without it, the pixels are RGBA. */
  readonly channels?: number;
}

/** What sharp's `raw().toBuffer({ resolveWithObject: true })` gives. */
interface SharpPixels {
  readonly data: Pixels['data'];
  readonly info: Omit<Pixels, 'data'>;
}

/** `ImageData`, in programs whose types have it. */
export type ImageDataResult = typeof globalThis extends { ImageData: { prototype: infer Known } }
  ? Known
  : Pixels & { readonly data: Uint8ClampedArray };

/** The dtype to convert to for another library. A true bool may be any nonzero byte here, and as uint8 it is 1. */
export const exportedAs = (dtype: DType) => (dtype === 'bool' ? 'uint8' : dtype);

const isOnnxType = (type: unknown): type is DType =>
  type !== 'bfloat16' && DTYPES.includes(type as DType) && !isComplex(type as DType);

const CHANNELS = [1, 3, 4];

const isSize = (size: unknown) => Number.isInteger(size) && (size as number) >= 0;

function onnxBytes(label: string, type: DType, data: unknown): Uint8Array {
  const held = dtypeOfArray(data);
  if (held === type || (held !== undefined && arrayTypeOf(held) === arrayTypeOf(type))) return bytesOf(label, data);
  // A polyfill of Float16Array is no real view, but it has the properties of one.
  if (type === 'float16' && describe(data) === 'a Float16Array') {
    const { buffer, byteOffset, byteLength } = data as Uint16Array;
    return bytesOf(label, buffer).subarray(byteOffset, byteOffset + byteLength);
  }
  refuse('dtype', label, `the data of a ${type} tensor cannot be ${describe(data)}`);
}

/** A copy of a tensor of ONNX Runtime or transformers.js, whose data must be on the CPU. */
export function fromOnnx(source: OnnxTensor): Tensor {
  const label = 'fromOnnx';
  checkNoKeywords(label, arguments, 1);
  const { type, dims, location = 'cpu' } = Object(source) as Partial<OnnxTensor>;
  if (typeof type !== 'string' || !Array.isArray(dims))
    refuse('argument', label, `expected a tensor with a type, dims and data, not ${describe(source)}`);
  if (location === 'none') refuse('disposed', label, 'the ONNX tensor is disposed');
  if (location !== 'cpu' && location !== 'cpu-pinned')
    refuse('argument', label, `the data is in ${describe(location)}; await its getData() first`);
  if (!isOnnxType(type)) refuse('dtype', label, `there is no dtype for the type ${describe(type)}`);
  return copyIn(label, onnxBytes(label, type, source.data), type, dims);
}

/** A copy as a tensor of ONNX Runtime or transformers.js: `toOnnx(x, ort.Tensor)`. ONNX Runtime has no bfloat16 or complex dtypes. */
export function toOnnx<Result>(
  input: Tensor,
  OnnxTensor: new (type: never, data: never, dims: number[]) => Result,
): Result {
  const label = 'toOnnx';
  checkNoKeywords(label, arguments, 2);
  const { dtype, shape } = checkTensor(label, input);
  if (!isOnnxType(dtype))
    refuse('dtype', label, `ONNX Runtime has no ${dtype}; call ${isComplex(dtype) ? 'viewAsReal' : 'float'}() first`);
  if (typeof OnnxTensor !== 'function' || !OnnxTensor.prototype)
    refuse('argument', label, `expected a class, as in toOnnx(x, ort.Tensor), not ${describe(OnnxTensor)}`);
  // float16 goes as its bits, which ONNX Runtime itself wraps in a Float16Array where there is one.
  const data = copyOut(label, input, exportedAs(dtype));
  try {
    return new OnnxTensor(dtype as never, data as never, [...shape]);
  } catch (error) {
    refuse('argument', label, `the class refused a ${dtype} tensor: ${(error as Error | undefined)?.message}`);
  }
}

/** Says how to get the pixels of what only a browser can read. */
function refuseUndecoded(label: string, picture: object): void {
  const read = 'getImageData(0, 0, width, height)';
  const given = describe(picture);
  const advise = (advice: string) => refuse('argument', label, `expected an ImageData, not ${given}; ${advice}`);
  if ('getImageData' in picture) advise(`pass its ${read}`);
  if ('getContext' in picture)
    advise(`pass its getContext('2d').${read}, or if it is for WebGL, first draw it on a 2D canvas with drawImage`);
  if (/(ImageBitmap|VideoFrame|(Image|Video)Element)$/.test(given))
    advise(`call context.drawImage(source, 0, 0) on a 2D canvas, and pass context.${read}`);
  if (/(Blob|File)$/.test(given))
    advise(`call context.drawImage(await createImageBitmap(file), 0, 0) on a 2D canvas, and pass context.${read}`);
  if ('width' in picture) advise(`it has no data, so draw it on a 2D canvas with drawImage, and pass context.${read}`);
}

/**
 * A uint8 tensor of shape `[height, width, channels]` with a copy of the pixels of an `ImageData`, a `RawImage` of
 * transformers.js, sharp's `{ data, info }`, or an object like one. For a canvas, a video or an `ImageBitmap`, draw it
 * on a 2D canvas and pass what `getImageData` gives.
 */
export function fromImageData(image: Pixels | SharpPixels): Tensor {
  const label = 'fromImageData';
  checkNoKeywords(label, arguments, 1);
  const fields = Object(image) as Pixels & Partial<SharpPixels>;
  const { data } = fields;
  if (data === undefined) refuseUndecoded(label, fields);
  const { width, height, channels = 4 } = fields.width === undefined ? (fields.info ?? fields) : fields;
  if (!isSize(width) || !isSize(height))
    refuse('argument', label, `expected an ImageData, with a width, a height and data, not ${describe(image)}`);
  if (dtypeOfArray(data) !== 'uint8') refuse('dtype', label, `the data must be bytes, not ${describe(data)}`);
  const bytes = bytesOf(label, data);
  if (channels !== 2 && !CHANNELS.includes(channels))
    refuse('argument', label, `channels must be 1, 2, 3 or 4, not ${describe(channels)}`);
  const size = width * height * channels;
  if (bytes.length !== size)
    refuse(
      'shape',
      label,
      `${width} by ${height} pixels with channels: ${channels} take ${size} bytes, not ${bytes.length}`,
    );
  return copyIn(label, bytes, 'uint8', [height, width, channels]);
}

function withAlpha(label: string, colours: Tensor): Tensor {
  const rgba = newTensor(label, [colours.size(0), colours.size(1), 4], 'uint8').fill_(255);
  rgba.narrow(2, 0, 3).copy_(colours.ndim === 2 ? colours.unsqueeze(2) : colours);
  return rgba;
}

/** The bytes of a picture that is to be filled. */
function bytesToFill(label: string, out: Pixels, width: number, height: number): Pixels['data'] {
  const { data, width: outWidth, height: outHeight } = Object(out) as Pixels;
  if (!isSize(outWidth) || !isSize(outHeight) || dtypeOfArray(data) !== 'uint8')
    refuse('argument', label, `out must be an ImageData, with a width, a height and bytes, not ${describe(out)}`);
  if (outWidth !== width || outHeight !== height)
    refuse('shape', label, `the tensor has ${width} by ${height} pixels, but out has ${outWidth} by ${outHeight}`);
  if (data.length !== 4 * width * height)
    refuse('shape', label, `out must have ${4 * width * height} bytes of RGBA, not ${data.length}`);
  return data;
}

/**
 * An `ImageData` with a copy of a uint8 tensor of shape `[H, W]` or `[H, W, 1 | 3 | 4]`. One channel is grey, and alpha
 * is 255 unless given. Where there is no `ImageData`, as in Node, the result is a plain `{ data, width, height }`.
 * With `out`, a picture of the same size, it fills and returns that.
 */
export function toImageData<Picture extends Pixels = ImageDataResult>(
  input: Tensor,
  keywords: { out?: Picture },
): Picture;
export function toImageData(input: Tensor): ImageDataResult;
export function toImageData(input: Tensor, keywords?: { out?: Pixels | null }): Pixels {
  const label = 'toImageData';
  // `map` passes an index.
  const { out } = checkKeywords(label, typeof keywords === 'number' ? undefined : keywords, ['out']);
  const { dtype, shape } = checkTensor(label, input);
  const [height, width, channels = 1] = shape;
  if (!height || !width || shape.length > 3 || !CHANNELS.includes(channels))
    refuse(
      'shape',
      label,
      `expected shape [H, W] or [H, W, 1, 3 or 4] with a pixel or more, not [${shape.join(', ')}]`,
    );
  if (dtype !== 'uint8') refuse('dtype', label, `expected uint8, not ${dtype}; scale to 0..255 and call byte()`);
  const rgba = () => (channels === 4 ? input : withAlpha(label, input));
  if (out !== undefined && out !== null) {
    const target = bytesToFill(label, out, width, height);
    scope(() => void toTypedArray(rgba(), target));
    return out;
  }
  const bytes = scope(() => copyOut(label, rgba(), dtype));
  const data = new Uint8ClampedArray(bytes.buffer as ArrayBuffer);
  return typeof ImageData === 'function' ? new ImageData(data, width, height) : ({ data, width, height } as ImageData);
}
