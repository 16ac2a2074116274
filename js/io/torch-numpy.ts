// NumPy's arrays and scalars, as its pickles hold them: a dtype, a shape and bytes.
import { scope } from '../memory/lifetime';
import { isComplex } from '../tensor/dtypes';
import type { Tensor } from '../tensor/tensor';
import { readNpyData } from './npy';
import { parseDescr } from './npy-header';
import { Instance, narrowed } from './pickle';
import { areSizes, declaredBytes, fieldsOf } from './shared';
import { storedSource } from './source';
import { damaged, label, listOf, nameOf, type Loading, type Rebuild, refuseClass } from './torch-classes';

/** A pickled dtype as NumPy describes it in an npy file, such as `<f4`. */
function descrOf(dtype: unknown): string {
  if (!(dtype instanceof Instance)) damaged('a dtype');
  if (dtype.type !== 'numpy.dtype') refuseClass(dtype.type);
  const [code] = dtype.args;
  // A dtype from another package, such as bfloat16, is given by its class.
  if (typeof code !== 'string') refuseClass(nameOf(code));
  return (listOf(dtype.state)[1] === '>' ? '>' : '<') + code.slice(0, 40);
}

function arrayOf(loader: Loading, descr: string, shape: unknown, data: unknown, isFortran = false): Tensor {
  const dtype = parseDescr(label, descr);
  loader.count(listOf(shape).length);
  const dataBytes = declaredBytes(label, shape, dtype);
  const bytes = loader.bytes(data);
  if (bytes.length !== dataBytes) damaged(`an array of ${dataBytes} bytes`);
  loader.spend(dataBytes);
  const header = { dtype, shape: shape as number[], isBigEndian: descr[0] === '>', isFortran, dataBytes };
  return loader.making(() => readNpyData(label, header, storedSource(bytes)));
}

const reconstruct: Rebuild = (loader, [type], { state }) => {
  if (nameOf(type) !== 'numpy.ndarray') refuseClass(nameOf(type));
  const [shape, dtype, isFortran, data] = listOf(state).slice(-4);
  return arrayOf(loader, descrOf(dtype), shape, data, Boolean(isFortran));
};

/** Protocol 5. The order 'K' is a row-major array whose dims are then permuted. */
const fromBuffer: Rebuild = (loader, [data, dtype, shape, order, dims]) => {
  const array = arrayOf(loader, descrOf(dtype), shape, data, order === 'F');
  if (order !== 'K' || !dims) return array;
  return areSizes(dims) ? loader.making(() => array.permute(dims)) : damaged('an order of dims');
};

/** NumPy's text is UTF-32. */
function textOf(loader: Loading, descr: string, bytes: Uint8Array): string {
  loader.count(bytes.length / 4);
  const fields = fieldsOf(bytes);
  let text = '';
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const code = fields.getUint32(at, descr[0] === '<');
    text += code <= 0x10ffff ? String.fromCodePoint(code) : damaged('text in UTF-32');
  }
  return text;
}

const scalar: Rebuild = (loader, [dtype, data]) => {
  const descr = descrOf(dtype);
  if (descr[1] === 'U') return textOf(loader, descr, loader.bytes(data));
  return scope(() => {
    const element = arrayOf(loader, descr, [], data);
    if (isComplex(element.dtype)) return element;
    const [value] = element.toTypedArray();
    return element.dtype === 'bool' ? value !== 0 : typeof value === 'bigint' ? narrowed(value) : value;
  });
};

export const NUMPY_REBUILDS: [string, Rebuild][] = [
  ['numpy._core.multiarray._reconstruct', reconstruct],
  ['numpy._core.numeric._frombuffer', fromBuffer],
  ['numpy._core.multiarray.scalar', scalar],
  ['numpy.dtype', (_, __, dtype) => parseDescr(label, descrOf(dtype))],
];
