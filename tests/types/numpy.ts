// Calls of stridewise/numpy, and of PyTorch's other names, that must compile or must not.
import * as sw from 'stridewise';
import * as np from 'stridewise/numpy';

const x = sw.asTensor([1, 2, 3], 'float64');
const [counts, edges] = np.histogram(x, { bins: [0, 1.5, 3], density: true });
const [columns] = np.meshgrid(counts, edges, { indexing: 'ij' });
np.pad(
  columns,
  [
    [1, 1],
    [0, 2],
  ],
  { mode: 'edge' },
);
np.percentile(x, [25, 75], { axis: 0, keepdims: true });
np.var(np.interp(np.linspace(0, 1, { num: 5, endpoint: false }), [0, 1], [0, 255]), { ddof: 1 });
sw.special.expit(x.multiply(2).arcsin_()).greaterEqual(0.5);
sw.histogram(x, 4, { range: [0, 1] }).binEdges.hsplit(5);
sw.gradient(x, { spacing: [x], edgeOrder: 2 });

// @ts-expect-error NumPy has no `dim`.
np.median(x, { dim: 0 });
// @ts-expect-error A name in a namespace gives no method.
x.expit();
