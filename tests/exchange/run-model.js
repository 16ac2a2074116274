// Feeds tensors to small models in the real onnxruntime-web, and prints what came back as JSON. It runs outside Jest,
// which cannot load the ES module that ONNX Runtime imports.
const ort = require('onnxruntime-web');
const sw = require('stridewise');
const { buildModel } = require('../../bench/contenders/onnx-model.cjs');

async function run(x, describe) {
  const { bytes, outputs } = buildModel({ x: { dtype: x.dtype, shape: x.shape } }, describe);
  const session = await ort.InferenceSession.create(bytes);
  return sw.fromOnnx((await session.run({ x: sw.toOnnx(x, ort.Tensor) }))[outputs[0]]);
}

async function main(dtypes) {
  ort.env.wasm.numThreads = 1;
  const results = {};
  const values = sw.tensor([
    [0, 1.5, 2],
    [3, 0, 100],
  ]);
  for (const dtype of dtypes) {
    // Casting inside the model shows that both sides read the bits alike.
    const read = await run(values.to(dtype).t(), ({ x }, op) => op.Cast(x, { to: 'float32' }));
    const written = await run(values, ({ x }, op) => op.Cast(x, { to: dtype }));
    results[dtype] = { read: read.tolist(), written: written.get(':', [2, 1]).tolist(), dtype: written.dtype };
  }
  console.log(JSON.stringify(results));
}

main(process.argv.slice(2));
