// Differences from PyTorch that are meant. Each has a reason, and patterns for the op and for the difference.
export const EXPLAINED = [
  ['PyTorch lacks a kernel for this dtype', /./, /^PyTorch says .*(not implemented for|does not support bool)/],
  ['PyTorch checks no index when there is nothing to write', /^index_(add|fill)/, /out of bounds .* size 0$/],
  ['PyTorch wraps an index that is out of bounds', /^take_along_dim$/, /out of bounds/],
  ['PyTorch returns an empty input with its shape unchanged', /^pixel_unshuffle$/, /\[(\d+,)*0[,\]]/],
];
