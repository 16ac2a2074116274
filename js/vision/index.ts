// The entry of `stridewise/vision`.
import { resize as resizeImage, resizedCrop as resizeBox } from '../generated/vision';
import { isPlainObject } from '../runtime/checks';

export * from '../generated/vision';

/** torchvision reads `antialias=None` as false, and not as its default. The C++ cannot tell null from undefined. */
function withoutNullAntialias<Op>(op: Op, antialiasPosition: number): Op {
  const replace = (value: unknown, position: number) => {
    if (value === null && position === antialiasPosition) return false;
    return isPlainObject(value) && value.antialias === null ? { ...value, antialias: false } : value;
  };
  return ((...args: unknown[]) => (op as (...args: unknown[]) => unknown)(...args.map(replace))) as Op;
}

/** Resizes `[..., C, H, W]` to `[height, width]`, or its shorter side to one number. */
export const resize = /* @__PURE__ */ withoutNullAntialias(resizeImage, 4);

/** `crop`, and then `resize`. */
export const resizedCrop = /* @__PURE__ */ withoutNullAntialias(resizeBox, 7);
