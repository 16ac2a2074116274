// The exports that are no ops and have no entry, by the reason.
module.exports = {
  'tells a fact about a tensor or a dtype': `shape length dtype ndim dim size stride numel storageOffset dimOrder sharesStorage
    ndimension nelement elementSize isFloatingPoint isComplex isTensor finfo iinfo`,
  'moves data between JavaScript and a tensor': `tensor asTensor newTensor fromBytes toBytes toTypedArray tolist item withData
    withLayout fromOnnx toOnnx fromImageData toImageData toString toJSON valueOf`,
  'manages memory, threads or seeds': 'scope keep dispose memory getNumThreads setNumThreads manualSeed Generator',
  'is internal': 'storage code layout claim',
  'reads or sets the default generator': 'seed initialSeed getRngState setRngState',
  'is a class': 'Tensor TensorError constructor audio.Resampler',
  "stands for Python's syntax": 'slice update',
  'is an assertion': 'testing.assertClose',
};
