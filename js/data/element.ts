// One element at a time, for loops such as dynamic time warping, where a call into the C++ costs more than all the rest.
// These take only the cases in which no rule has a say. They decline all others, so each refusal still comes from the C++.
import { makeResident } from '../runtime/call';
import { heap } from '../runtime/heap';
import { touch } from '../memory/block';
import { Tensor } from '../tensor/tensor';

/** The offset that integers within bounds select in the first dims, and -1 for any other subscript. */
function offsetOf(layout: readonly number[], items: readonly unknown[]): number {
  const rank = layout.length >> 1;
  if (items.length > rank) return -1;
  let offset = layout[0];
  for (let d = 1; d <= items.length; d++) {
    const item = items[d - 1];
    if (typeof item !== 'number' || item !== (item | 0)) return -1;
    const index = item < 0 ? item + layout[d] : item;
    if (index < 0 || index >= layout[d]) return -1;
    offset += index * layout[d + rank];
  }
  return offset;
}

const isLive = (value: unknown): value is Tensor => Tensor.is(value) && value.scope.isOpen;

/** The view `tensor[i, j, ...]`. */
export function trySelect(tensor: unknown, items: readonly unknown[]): Tensor | undefined {
  if (!isLive(tensor)) return undefined;
  const { layout, storage } = tensor;
  const offset = offsetOf(layout, items);
  if (offset < 0 || !touch(storage.block)) return undefined;
  const rank = layout.length >> 1;
  const left = rank - items.length;
  const selected = new Array<number>(1 + 2 * left);
  selected[0] = offset;
  for (let d = 1; d <= left; d++) {
    selected[d] = layout[d + items.length];
    selected[d + left] = layout[d + items.length + rank];
  }
  return new Tensor(storage, tensor.code, selected);
}

/** The first element of a tensor that has one. */
export function tryRead(label: string, tensor: Tensor): number | undefined {
  makeResident(label, tensor.storage);
  const { view } = heap;
  const { address } = tensor.storage.block;
  const offset = tensor.layout[0];
  switch (tensor.dtype) {
    case 'float32':
      return view.getFloat32(address + 4 * offset, true);
    case 'float64':
      return view.getFloat64(address + 8 * offset, true);
    case 'int64': {
      const low = view.getInt32(address + 8 * offset, true);
      return view.getInt32(address + 8 * offset + 4, true) === low >> 31 ? low : undefined;
    }
    case 'int32':
      return view.getInt32(address + 4 * offset, true);
    case 'int16':
      return view.getInt16(address + 2 * offset, true);
    case 'int8':
      return view.getInt8(address + offset);
    case 'uint8':
      return view.getUint8(address + offset);
    case 'bool':
      return +(view.getUint8(address + offset) !== 0);
  }
  return undefined;
}

/** Just below the largest float32. */
const FITS_FLOAT32 = 3.4e38;

/** `tensor[i, j, ...] = value`, for one element and a value that is well within its dtype. Returns whether it wrote. */
export function tryWrite(tensor: unknown, items: unknown, value: unknown): boolean {
  if (typeof value !== 'number' && typeof value !== 'boolean') return false;
  if (!isLive(tensor) || !Array.isArray(items) || items.length !== tensor.ndim) return false;
  const offset = offsetOf(tensor.layout, items);
  // A getter among the items may have disposed the tensor.
  if (offset < 0 || !tensor.scope.isOpen) return false;
  makeResident('set', tensor.storage);
  const { view } = heap;
  const { address } = tensor.storage.block;
  const number = +value;
  switch (tensor.dtype) {
    case 'float32':
      if (Math.abs(number) > FITS_FLOAT32 && Number.isFinite(number)) return false;
      view.setFloat32(address + 4 * offset, number, true);
      return true;
    case 'float64':
      view.setFloat64(address + 8 * offset, number, true);
      return true;
    case 'int64':
      if (number !== (number | 0)) return false;
      view.setInt32(address + 8 * offset, number, true);
      view.setInt32(address + 8 * offset + 4, number >> 31, true);
      return true;
    case 'int32':
      if (number !== (number | 0)) return false;
      view.setInt32(address + 4 * offset, number, true);
      return true;
    case 'int16':
      if (number !== (number << 16) >> 16) return false;
      view.setInt16(address + 2 * offset, number, true);
      return true;
    case 'int8':
    case 'uint8':
    case 'bool':
      if (number !== (number & (tensor.dtype === 'uint8' ? 255 : tensor.dtype === 'int8' ? 127 : 1))) return false;
      view.setUint8(address + offset, number);
      return true;
  }
  return false;
}
