const { execFileSync } = require('node:child_process');
const { join } = require('node:path');
const ort = require('onnxruntime-web');
const sw = require('stridewise');
const { build, dtypes, forAll, tensors } = require('../support/arbitraries');
const { assertRefused, assertSame, withoutLeaks } = require('../support/compare');

const SHARED = 'bool uint8 int8 int16 int32 int64 float16 float32 float64 uint16 uint32 uint64'.split(' ');

describe('ONNX Runtime', () => {
  test('a model reads and writes every shared dtype', () => {
    const results = JSON.parse(execFileSync(process.execPath, [join(__dirname, 'run-model.js'), ...SHARED]));
    for (const dtype of SHARED) {
      const cast = dtype === 'bool' ? Boolean : dtype.includes('int') ? Math.trunc : Number;
      const read = [0, 3, 1.5, 0, 2, 100].map(cast).map(Number);
      const { read: found, written, dtype: foundType } = results[dtype];
      expect([foundType, found.flat(), written.flat()]).toEqual([dtype, read, [2, 1.5, 100, 0].map(cast)]);
    }
  });

  test('any view comes back with its values', () => {
    forAll([tensors({ dtype: dtypes(SHARED) })], (recipe) => {
      const { tensor, reference } = build(recipe);
      assertSame(sw.fromOnnx(sw.toOnnx(tensor, ort.Tensor)), reference);
    });
  });

  test('float16 is read from its bits, and from a polyfill of Float16Array', () => {
    const bits = Uint16Array.of(0, 0x3e00, 0xc000).subarray(1);
    const polyfill = { buffer: bits.buffer, byteOffset: 2, byteLength: 4, [Symbol.toStringTag]: 'Float16Array' };
    for (const data of [bits, polyfill])
      expect(sw.fromOnnx({ type: 'float16', dims: [2], data }).tolist()).toEqual([1.5, -2]);
  });

  test('every true bool is given as 1', () => {
    const flags = sw.fromBytes(Uint8Array.of(0, 7), { dtype: 'bool' });
    expect([...sw.toOnnx(flags, ort.Tensor).data]).toEqual([0, 1]);
  });

  test('refusals name the cause', () => {
    const disposed = new ort.Tensor('float32', [1]);
    disposed.dispose();
    const onGpu = ort.Tensor.fromGpuBuffer({}, { dataType: 'float32', dims: [1] });
    const data = new Float32Array(3);
    assertRefused(() => sw.fromOnnx(disposed), 'disposed');
    assertRefused(() => sw.fromOnnx(onGpu), 'argument', /'gpu-buffer'; await its getData/);
    assertRefused(() => sw.fromOnnx(new ort.Tensor('string', ['a'])), 'dtype', /'string'/);
    assertRefused(() => sw.fromOnnx(new ort.Tensor('int4', Uint8Array.of(1), [2])), 'dtype', /'int4'/);
    assertRefused(() => sw.fromOnnx({ type: 'int32', dims: [3], data }), 'dtype', /a Float32Array/);
    assertRefused(() => sw.fromOnnx({ type: 'float32', dims: [2], data }), 'shape');
    for (const wrong of [undefined, null, 3, { output: disposed }]) assertRefused(() => sw.fromOnnx(wrong), 'argument');
    const x = sw.zeros(1, { dtype: 'bfloat16' });
    assertRefused(() => sw.toOnnx(x, ort.Tensor), 'dtype', /no bfloat16/);
    const y = x.float();
    assertRefused(() => sw.toOnnx(y, ort), 'argument', /expected a class/);
  });
});

describe('images', () => {
  const bytes = (...shape) =>
    sw
      .arange(shape.reduce((a, b) => a * b))
      .view(shape)
      .byte();

  test('pixels come back as they went in, in a buffer of their own', () => {
    const image = { data: Uint8ClampedArray.from({ length: 24 }, (_, i) => i), width: 3, height: 2 };
    const pixels = sw.fromImageData(image);
    assertSame(pixels, bytes(2, 3, 4));
    const result = sw.toImageData(pixels);
    expect(result).toEqual(image);
    result.data.fill(0);
    expect(structuredClone(result.data, { transfer: [result.data.buffer] }).buffer.byteLength).toBe(24);
    assertSame(pixels, bytes(2, 3, 4));
  });

  test.each([
    [() => bytes(1, 2), [0, 0, 0, 255, 1, 1, 1, 255]],
    [() => bytes(1, 2, 1), [0, 0, 0, 255, 1, 1, 1, 255]],
    [() => bytes(1, 2, 3), [0, 1, 2, 255, 3, 4, 5, 255]],
    [() => bytes(3, 1, 2).permute(1, 2, 0), [0, 2, 4, 255, 1, 3, 5, 255]],
    [() => bytes(1, 2, 4).get('...', '::-1'), [3, 2, 1, 0, 7, 6, 5, 4]],
  ])('grey and RGB become opaque RGBA, from any layout (%#)', (make, expected) => {
    withoutLeaks(() =>
      expect(sw.toImageData(make())).toEqual({ data: Uint8ClampedArray.from(expected), width: 2, height: 1 }),
    );
  });

  test.each([1, 2, 3, 4])('pixels may have %i channels, as from transformers.js and sharp', (channels) => {
    const info = { width: 3, height: 2, channels };
    const data = Buffer.from(bytes(6 * channels).toBytes());
    for (const image of [
      { data, ...info },
      { data, info },
    ])
      assertSame(sw.fromImageData(image), bytes(2, 3, channels));
    assertRefused(() => sw.fromImageData({ data, ...info, width: 4 }), 'shape');
    assertRefused(() => sw.fromImageData({ data, ...info, channels: 5 }), 'argument', /1, 2, 3 or 4, not 5/);
  });

  test('out is filled and returned, or left as it was', () => {
    const grey = sw.tensor([[7, 8]], { dtype: 'uint8' });
    const out = { data: new Uint8ClampedArray(8), width: 2, height: 1 };
    withoutLeaks(() => expect(sw.toImageData(grey, { out })).toBe(out));
    const column = grey.T;
    assertRefused(() => sw.toImageData(column, { out }), 'shape', /1 by 2 pixels, but out has 2 by 1/);
    assertRefused(() => sw.toImageData(grey, { out: { ...out, data: new Uint8Array(6) } }), 'shape', /8 bytes/);
    assertRefused(() => sw.toImageData(grey, { out: out.data }), 'argument', /must be an ImageData/);
    expect([...out.data]).toEqual([7, 7, 7, 255, 8, 8, 8, 255]);
  });

  test('the result is an ImageData where there is one', () => {
    globalThis.ImageData = jest.fn();
    try {
      expect(sw.toImageData(bytes(2, 3))).toBeInstanceOf(globalThis.ImageData);
      expect(globalThis.ImageData).toHaveBeenCalledWith(expect.any(Uint8ClampedArray), 3, 2);
    } finally {
      delete globalThis.ImageData;
    }
  });

  test('refusals name the cause', () => {
    for (const shape of [[], [4], [2, 2, 2], [3, 5, 5], [1, 2, 2, 3], [0, 2]]) {
      const x = sw.zeros(shape, { dtype: 'uint8' });
      assertRefused(() => sw.toImageData(x), 'shape');
    }
    const floats = sw.zeros(2, 2);
    assertRefused(() => sw.toImageData(floats), 'dtype', /not float32/);
    assertRefused(() => sw.fromImageData({ data: new Uint8Array(3), width: 1, height: 1 }), 'shape', /4 bytes, not 3/);
    assertRefused(() => sw.fromImageData({ data: new Float32Array(4), width: 1, height: 1 }), 'dtype');
    assertRefused(() => sw.fromImageData(null), 'argument');
  });
});
