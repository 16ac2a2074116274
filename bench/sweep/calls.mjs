// Every op that moves or computes data, by family. See language.mjs for the notation and operands.mjs for the names.

const each = (names, ...forms) => names.split(/\s+/).flatMap((name) => forms.map((form) => form.replace('OP', name)));

const packed = 'memory_format=torch.contiguous_format';

const copying = [
  ...each('clone bool byte char short int long half bfloat16 float double', 'x.OP()'),
  ...each('selectCopy', 'sw.OP(x, 0, 1)', 'sw.OP(x, 1, 1)'),
  'x.contiguous()',
  "x.to('float32', { copy: true })",
  'x.typeAs(sw.empty([0]))',
  'x.reshape(-1)',
  'x.flatten()',
  'x.reshapeAs(points)',
  'x.selectScatter(row, 0, 1)',
  'x.selectScatter(column, 1, 1)',
  ['sw.copy(x, y)', 'torch.empty_like(x).copy_(y)'],
  'target.copy_(plain)',
  'target.copy_(row)',
  'target.copy_(column.unsqueeze(1))',
  'target.fill_(1)',
  'target.zero_()',
  ...each('zeros ones', 'sw.OP([R, C], { dtype: DTYPE })'),
  'sw.full([R, C], 3, { dtype: DTYPE })',
  'sw.arange(R * C, { dtype: DTYPE })',
];

const indexing = [
  ['x.get(rows)', 'x[rows]'],
  ['sw.index(x, [null, columns])', 'x[:, columns]'],
  ['x.get(rowOfEach, columnOfEach)', 'x[rowOfEach, columnOfEach]'],
  ['x.get(mask)', 'x[mask]'],
  ['x.get(rowMask)', 'x[rowMask]'],
  ['target.set([rows], y)', 'target[rows] = y; target'],
  ["target.set([':', columns], y)", 'target[:, columns] = y; target'],
  ['target.set([mask], 1)', 'target[mask] = 1; target'],
  ['target.update([rows], (v) => v.add(0))', 'target[rows] += 0; target'],
  'target.indexPut_([rowOfEach, columnOfEach], y)',
  'x.indexPut([rows], y, true)',
];

const movement = [
  ...each('aliasCopy tCopy squeezeCopy', 'sw.OP(x)'),
  ...each('zerosLike onesLike tril triu', 'sw.OP(x)'),
  'sw.asStridedCopy(plain, [C, R], [1, C])',
  'sw.diagonalCopy(x)',
  'sw.expandCopy(x, [2, R, C])',
  'sw.narrowCopy(x, 1, 1, C - 1)',
  'sw.permuteCopy(x, [1, 0])',
  'sw.sliceCopy(x, 0, 0, R, 2)',
  'sw.splitCopy(x, Q)',
  'sw.splitWithSizesCopy(x, [1, C - 1], 1)',
  'sw.transposeCopy(x, 0, 1)',
  'sw.unbindCopy(x, 1)',
  'sw.unfoldCopy(x, 0, 2, 2)',
  'sw.unsqueezeCopy(x, 0)',
  'sw.viewCopy(plain, [C, R])',
  'x.sliceScatter(y.narrow(1, 1, C - 1), 1, 1)',
  'x.diagonalScatter(y.diagonal())',
  ...each('indexSelect', 'x.OP(0, rows)', 'x.OP(1, columns)'),
  ...each('gather', 'x.OP(0, rowOfEach)', 'x.OP(1, columnOfEach)'),
  'x.take(points)',
  'x.takeAlongDim(columnOfEach, 1)',
  'sw.embedding(rows, x)',
  ...each('scatter scatterAdd', 'x.OP(0, rowOfEach, y)', 'x.OP(1, columnOfEach, y)'),
  ...each('amax mean', "x.scatterReduce(1, columnOfEach, y, 'OP')"),
  ...each('indexAdd indexCopy', 'x.OP(0, rows, y)', 'x.OP(1, columns, y)'),
  ...each('indexFill', 'x.OP(0, rows, 1)', 'x.OP(1, columns, 1)'),
  'x.maskedSelect(mask)',
  'x.maskedFill(mask, 1)',
  'x.maskedScatter(mask, y)',
  ...each('nonzero argwhere', 'halfZeros.OP()'),
  'sw.where(mask, x, y)',
  'sw.where(rowMask.unsqueeze(1), x, row)',
  ...each('cat stack', 'sw.OP([x, y], 0)', 'sw.OP([x, y], -1)'),
  ...each('hstack vstack', 'sw.OP([x, y])'),
  'x.repeat([1, 2])',
  'x.tile([2, 1])',
  ...each('repeatInterleave', 'x.OP(2, 1)', 'x.OP(counts, 0)'),
  ...each('0 1', 'x.flip([OP])', 'x.roll(1, OP)'),
  'x.rot90()',
  ...each('constant reflect replicate circular', "sw.pad(x.unsqueeze(0), [1, 1, 1, 1], 'OP')"),
  'sw.constantPadNd(x, [1, 1])',
  'sw.pixelShuffle(x.unflatten(0, [4, Q]), 2)',
  'sw.pixelUnshuffle(x.unflatten(0, [Q, 4]).narrow(2, 0, C - C % 2), 2)',
  'sw.oneHot(classes, C)',
  'sw.diag(row)',
  'sw.eye(R, C, { dtype: DTYPE })',
  'sw.linspace(0, 99, R * C, { dtype: DTYPE })',
  'sw.fullLike(x, 3)',
  ...each('newZeros newOnes', 'few.OP([R, C])'),
  'few.newFull([R, C], 3)',
];

const pointwise = [
  ...each(
    `add sub mul div floorDivide remainder fmod pow maximum minimum atan2 eq ne lt le gt ge isclose
    logicalAnd logicalOr logicalXor bitwiseAnd bitwiseOr bitwiseXor`,
    'x.OP(y)',
  ),
  ...each('add mul div floorDivide remainder pow gt bitwiseLeftShift bitwiseRightShift', 'x.OP(3)'),
  ...each('bitwiseLeftShift bitwiseRightShift', 'x.OP(halfZeros)'),
  ...each('allclose equal', 'x.OP(twin)'),
  ...each(
    `isnan isinf isfinite nanToNum logicalNot bitwiseNot neg abs sign square sqrt rsqrt reciprocal floor ceil round trunc
    exp expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh atanh erf logit`,
    'sw.OP(x)',
  ),
  ...each('sigmoid relu leakyRelu elu gelu silu hardtanh', 'sw.OP(signed)'),
  'aboveOne.acosh()',
  'x.sub(row)',
  'x.mul(column.unsqueeze(1))',
  'x.add(plain)',
  'target.mul_(1)',
  'x.lerp(y, 0.25)',
  'x.clamp(0, 50)',
];

const reductions = [
  ...each('sum mean var max argmax norm', 'x.OP()'),
  ...each('sum mean var max amax argmax logsumexp cumsum softmax', 'x.OP(0)', 'x.OP(1)'),
  ...each('std min amin argmin logSoftmax', 'x.OP(1)'),
  ...each('prod cumprod', 'nearOne.OP(0)', 'nearOne.OP(1)'),
  ...each('any', 'zeros.OP()', 'zeros.OP(0)', 'zeros.OP(1)'),
  ...each('countNonzero', 'halfZeros.OP()', 'halfZeros.OP(1)'),
  'x.all(1)',
  'x.norm(2, 1)',
  'x.diff()',
  'sw.normalize(x)',
  'sw.cosineSimilarity(x, y)',
];

const ordering = [
  ...each('sort median', 'x.OP(0)', 'x.OP(1)'),
  ...each('topk', 'x.OP(2, 0)', 'x.OP(2, 1)'),
  'x.argsort(1)',
  'x.median()',
  'sw.searchsorted(sorted, x)',
  'sw.bucketize(x, sorted)',
  'sw.isin(x, few)',
  'x.unique()',
  'halfZeros.uniqueConsecutive()',
  'x.flatten().bincount()',
  ...each('rand randn', 'sw.OP([R, C], { dtype: DTYPE })'),
  'sw.randint(100, [R, C], { dtype: DTYPE })',
  'sw.randperm(R * C)',
  'x.multinomial(2)',
  'x.multinomial(2, true)',
];

// The other operand of a product has 16 columns, so that the work grows with the number of elements.
const linalg = [
  'x.matmul(row)',
  'column.matmul(x)',
  'x.mm(weights)',
  'x.unflatten(0, [4, Q]).bmm(weights.expand(4, C, 16))',
  'sw.addmm(few.narrow(0, 0, 16), x, weights)',
  'x.flatten().dot(y.flatten())',
  'column.outer(row)',
  'sw.cdist(x, weights.t())',
  ...each('nearest bilinear bicubic area', "sw.interpolate(x.unsqueeze(0).unsqueeze(0), [3 * Q, C + 1], null, 'OP')"),
  "sw.interpolate(x.unsqueeze(0).unsqueeze(0), [Q, C - 1], null, 'bilinear', { antialias: true })",
];

// PyTorch's counterpart of a TypedArray is a NumPy array, and it is copied too.
const data = [
  'sw.tensor(typed, { dtype: DTYPE })',
  'sw.tensor(nested, { dtype: DTYPE })',
  ['sw.fromBytes(bytes, { dtype: DTYPE })', 'torch.frombuffer(bytes, dtype=DTYPE).clone()'],
  ['x.toTypedArray()', `x.to(torch.float32 if x.is_floating_point() else x.dtype, copy=True, ${packed}).numpy()`],
  ['x.toTypedArray(typed)', 'torch.from_numpy(typed).copy_(x)'],
  ['x.toBytes()', 'x.contiguous().numpy().tobytes()'],
  'x.tolist()',
  ['x.get(1, 1).item()', 'x[1, 1].item()'],
  ['x.get(rowList)', 'x[rowList]'],
  ['x.get(maskList)', 'x[torch.tensor(maskList)]'],
  ['plain.view(-1).get(pointList)', 'plain.view(-1)[pointList]'],
  ['plain.view(-1).get(pointArray)', 'plain.view(-1)[pointArray]'],
  ['sw.fromOnnx(onnx)', 'torch.tensor(onnx)'],
  ['sw.toOnnx(x, Onnx)', `x.clone(${packed}).numpy()`],
  ['sw.fromImageData(image)', 'torch.tensor(image)'],
  ['sw.toImageData(pixels)', 'pixels.clone().numpy()'],
  ['sw.toImageData(pixels.narrow(2, 0, 3))', 'F.pad(pixels.narrow(2, 0, 3), [0, 1], value=255).numpy()'],
  ['io.loadNpy(npy)', 'torch.from_numpy(np.load(BytesIO(npy)))'],
  ['io.loadNpz(npz)', 'torch.from_numpy(np.load(BytesIO(npz))["x"])'],
  ['io.loadNpz(deflated)', 'torch.from_numpy(np.load(BytesIO(deflated))["x"])'],
  ['io.loadSafetensors(weightFile)', 'safetensors.load(weightFile)'],
  ['io.saveNpy(x)', 'written(np.save, x.contiguous().numpy())'],
  ['io.saveNpz({ x: x })', 'written(np.savez, x=x.contiguous().numpy())'],
  ['io.saveSafetensors({ x: x })', 'safetensors.save({"x": x.contiguous()})'],
];

export const FAMILIES = { copying, indexing, movement, pointwise, reductions, ordering, linalg, data };

/** What the package exports that touches no elements: views, facts about a tensor, and housekeeping. */
export const UNTIMED = `select narrow permute transpose t T mT view viewAs squeeze unsqueeze expand expandAs asStrided
  unflatten movedim swapaxes broadcastTo broadcastTensors meshgrid diagonal unfold split splitWithSizes chunk tensorSplit
  unbind empty emptyLike shape dtype ndim dim size stride numel storageOffset dimOrder isContiguous sharesStorage
  withData withLayout toString constructor dispose keep scope memory slice getNumThreads setNumThreads manualSeed
  safetensorsMetadata Tensor TensorError`.split(/\s+/);
