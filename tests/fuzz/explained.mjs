// Differences from PyTorch that are meant. Each has a reason, and patterns for the op and for the difference.
export const EXPLAINED = [
  ['PyTorch lacks a kernel for this dtype', /./, /^PyTorch says .*(not implemented for|does not support bool)/],
  ['PyTorch checks no index when there is nothing to write', /^index_(add|copy|fill)/, /out of bounds .* size 0$/],
  ['PyTorch overflows just before the result does', /^(sinh|cosh)/, /e\+3(8|08), not -?Infinity/],
  ['PyTorch checks less when there is nothing to compute', /^(diff|interpolate)$/, /^diff: dim|does not take \w+$/],
  ['PyTorch refuses some empty tensors', /^(pad|interpolate)$/, /^PyTorch says .*(Calculated output|non-zero size)/],
  ['PyTorch resizes an empty line by area', /^interpolate$/, /, 0\] to .*only the batch may be empty$/],
  [
    'PyTorch fails on some channels-last strides',
    /^(pixel_shuffle|max_pool3d)$/,
    /^PyTorch says .*Unsupported memory format/,
  ],
  ['A picture with its channels last is refused', /^vision/, /has its channels last/],
  ['PyTorch counts the pixels of a channels-last image in its dtype', /^max_pool/, /numeric_limits<integer_t>/],
  [
    'A sum is rounded to either side of the largest float16',
    /^conv/,
    /of float16.*is -?(65\d{3}, not -?Inf|Infinity, not -?65\d{3})/,
  ],
  ['PyTorch weighs an infinite neighbour by 0', /^(interpolate|vision\.resize)/, /is -?Infinity, not NaN$/],
  ['A subnormal weight of a Gaussian counts as 0', /^vision\.gaussian_blur$/, /is NaN, not -?Infinity$/],
  ['PyTorch adds an infinite edge to its own negative', /^grid_sample$/, /is -?Infinity, not NaN$/],
  ['PyTorch fails on some transposed operands', /^kron$/, /^PyTorch says .*view size is not compatible/],
  ['PyTorch pads with a float, so -1 does not wrap', /^pad$/, /^PyTorch says .*uint8_t without overflow/],
  ['PyTorch wraps around into what it has cropped', /^pad$/, /by (-\d+ and \d+|\d+ and -\d+): it would wrap/],
  ['PyTorch returns an empty input with its shape unchanged', /^pixel_unshuffle$/, /\[(\d+,)*0[,\]]/],
];
