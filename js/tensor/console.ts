// What a browser's console shows of a tensor. It has no hook like Node's: its preview is an object's first five fields,
// the private ones first, and an array in it shows only its length. So a tensor begins with fields for people to read.
// Giving each new tensor its shape as text would slow a small call by a tenth, so that waits until one is logged.
import { format } from './print';
import { Tensor } from './tensor';

/** With at most this many elements, the text fits in a preview. */
const MOST_IN_PREVIEW = 12;
const MOST_IN_ARRAYS = 1000;

/** A short text, arrays to open, or the lines of the brief text. */
function valuesOf(tensor: Tensor): unknown {
  const count = tensor.numel();
  try {
    if (count > MOST_IN_PREVIEW && count <= MOST_IN_ARRAYS) return tensor.tolist();
  } catch {
    // Text can also show a disposed tensor, and an integer that is too large for a number.
  }
  const text = format(tensor).replace(/^tensor\(|, (shape|dtype)=.*$/g, '');
  return count <= MOST_IN_PREVIEW ? text.replace(/\s+/g, ' ') : text.split(/\n+ {7}/);
}

/** Chromium asks for the tag of what it logs. The values are noted then, since a scope may soon dispose them. */
function tag(this: unknown) {
  try {
    if (Tensor.is(this)) Tensor.showInConsole(this, `[${this.shape.join(', ')}]`, valuesOf(this));
  } catch {
    // Logging must not fail for lack of memory.
  }
  return 'Tensor';
}

/** A console lists the getters of an object that is opened, and runs one when it is clicked. */
function currentValues(this: unknown) {
  return Tensor.is(this) ? valuesOf(this) : undefined;
}

export function prepareForConsoles(): void {
  Object.defineProperties(Tensor.prototype, {
    [Symbol.toStringTag]: { get: tag },
    [Symbol('values')]: { get: currentValues },
  });
}
