const sw = require('stridewise');
const { loadNpy, loadSafetensors, saveNpy, saveSafetensors } = require('stridewise/io');

test('indexes the typed arrays of the test', () => {
  const x = sw.tensor(new Float32Array([1, 2, 3, 4]), { shape: [2, 2] });
  expect(x.get(':', 1).toTypedArray()).toEqual(new Float32Array([2, 4]));
  expect(() => x.get(2)).toThrow(sw.TensorError);
});

test('saves and loads', () => {
  expect(loadNpy(saveNpy(sw.arange(3))).tolist()).toEqual([0, 1, 2]);
  expect(loadSafetensors(saveSafetensors({ größe: sw.arange(3) })).größe.tolist()).toEqual([0, 1, 2]);
});

test('leaves its workers running', async () => {
  await sw.setNumThreads(2);
  expect(sw.getNumThreads()).toBe(2);
  expect(sw.ones(2048, 2048).t().contiguous().get(-1, -1).item()).toBe(1);
});
