// Lines of real programs, as their authors wrote them: on 1080p frames, masks, embeddings and logits.

/** Each is JavaScript and its Python. A line's inputs are the operands that its Python names. */
const LINES = [
  // Frames.
  [({ r, g, b }, sw) => sw.stack([r, g, b], -1), 'torch.stack([r, g, b], -1)'],
  [({ frame }) => frame.permute(2, 0, 1).float().div(255), 'frame.permute(2, 0, 1).float().div(255)'],
  [({ frame }) => frame.flip(-1), 'frame.flip(-1)'],
  [({ frame }) => frame.get('...', [2, 1, 0]), 'frame[..., [2, 1, 0]]'],
  [({ frame }) => frame.get('::2', '::2').contiguous(), 'frame[::2, ::2].contiguous()'],
  [({ frame }) => frame.rot90(1, [0, 1]).contiguous(), 'frame.rot90(1, [0, 1]).contiguous()'],
  [({ frame, grey }, sw) => sw.cat([frame, grey.unsqueeze(-1)], -1), 'torch.cat([frame, grey[..., None]], -1)'],
  [
    ({ frame }, sw) => sw.pad(frame, [0, 0, 8, 8, 8, 8], 'constant', 114),
    'F.pad(frame, [0, 0, 8, 8, 8, 8], value=114)',
  ],
  [({ grey }) => grey.unsqueeze(-1).repeat([1, 1, 3]), 'grey[..., None].repeat(1, 1, 3)'],
  [({ table, frame }) => table.get(frame.long()), 'table[frame.long()]'],
  [({ frame }) => frame.float().mean([0, 1]), 'frame.float().mean((0, 1))'],
  [({ frame, last }) => frame.short().sub(last).abs().amax(-1).gt(25), '(frame.short() - last).abs().amax(-1) > 25'],
  [({ rgb, luma }) => rgb.mul(luma).sum(-1), '(rgb * luma).sum(-1)'],
  [({ rgb, mix }) => rgb.matmul(mix), 'rgb @ mix'],
  [({ rgb }) => rgb.pow(1 / 2.2), 'rgb ** (1 / 2.2)'],
  [({ rgb }) => rgb.amax(-1).sub(rgb.amin(-1)), 'rgb.amax(-1) - rgb.amin(-1)'],
  [
    ({ chw }) => chw.mul(255).clamp(0, 255).byte().permute(1, 2, 0).contiguous(),
    '(chw * 255).clamp(0, 255).byte().permute(1, 2, 0).contiguous()',
  ],
  [({ r }) => r.sub(r.min()).div(r.max().sub(r.min())), '(r - r.min()) / (r.max() - r.min())'],
  [({ r }) => r.get(':', '1:').sub(r.get(':', ':-1')).abs(), '(r[:, 1:] - r[:, :-1]).abs()'],
  [({ grey }) => grey.flatten().bincount(null, 256), 'grey.flatten().bincount(minlength=256)'],

  // Masks.
  [
    ({ kept, frame, last }, sw) => sw.where(kept.unsqueeze(-1), frame, last),
    'torch.where(kept[..., None], frame, last)',
  ],
  [({ frame, kept }) => frame.mul(kept.unsqueeze(-1)), 'frame * kept[..., None]'],
  [({ rgb, kept }) => rgb.get(kept).mean(0), 'rgb[kept].mean(0)'],
  [({ frame, kept }) => (frame.set(kept, 0), frame), 'frame[kept] = 0; frame'],
  [({ kept }) => kept.nonzero().amin(0), 'kept.nonzero().amin(0)'],
  [({ kept, r }) => kept.bitwiseAnd(r.gt(0.5)).sum(), '(kept & (r > 0.5)).sum()'],
  [({ palette, labels }) => palette.get(labels), 'palette[labels]'],
  [({ scores }) => scores.argmax(0), 'scores.argmax(0)'],
  [({ scores }) => scores.softmax(0).select(0, 1), 'scores.softmax(0)[1]'],
  [({ frame, luma }) => frame.gt(luma.mul(255)).all(-1), '(frame > luma * 255).all(-1)'],

  // Embeddings and logits.
  [({ rows, query }) => rows.matmul(query).topk(10).values, '(rows @ query).topk(10).values'],
  [({ share, rows }) => share.matmul(rows), 'share @ rows'],
  [({ codes, query }) => codes.float().matmul(query), 'codes.float() @ query'],
  [({ rows }) => rows.div(rows.norm(2, -1, true)), 'rows / rows.norm(2, -1, True)'],
  [({ rows }) => rows.sub(rows.mean(0)), 'rows - rows.mean(0)'],
  [({ rows, query }) => rows.sub(query).square().sum(1).argmin(), '(rows - query).square().sum(1).argmin()'],
  [({ halves }) => halves.mul(0.5).add(halves), 'halves * 0.5 + halves'],
  [
    ({ tokens, seen }) => tokens.mul(seen.unsqueeze(-1)).sum(1).div(seen.sum(1, true)),
    '(tokens * seen[..., None]).sum(1) / seen.sum(1, True)',
  ],
  [({ tokens }, sw) => sw.gelu(tokens), 'F.gelu(tokens)'],
  [({ logits }) => logits.div(0.7).softmax(-1).cumsum(-1), '(logits / 0.7).softmax(-1).cumsum(-1)'],
];

export default ({ size, floats, ints, bytes, mask, custom }) => {
  const [height, width, count, features, batch, length] = [1080, 1920, 20000, 384, 32, 128].map(size);
  const plane = floats([height, width], 0, 1);
  const isInDisc = (i) => Math.hypot(i / width - height / 2, (i % width) - width / 2) < height / 3;
  const operands = {
    frame: bytes([height, width, 3]),
    last: bytes([height, width, 3]),
    grey: bytes([height, width]),
    table: bytes([256]),
    rgb: floats([height, width, 3], 0, 1),
    chw: floats([3, height, width], 0, 1),
    r: plane,
    g: plane,
    b: plane,
    luma: floats([3], 0, 1),
    mix: floats([3, 3]),
    kept: custom([height, width], 'bool', (_, i) => isInDisc(i)),
    labels: ints([height, width], 21),
    palette: bytes([21, 3]),
    scores: floats([21, height >> 1, width >> 2], -8, 8),
    rows: floats([count, features]),
    halves: floats([count, features], -1, 1, 'float16'),
    codes: ints([count, features], 128, 'int8'),
    query: floats([features]),
    share: floats([count]),
    tokens: floats([batch, length, features], -4, 4),
    seen: mask([batch, length], 0.8),
    logits: floats([8, size(50000)], -8, 8),
  };
  const rowOf = ([sw, torch]) => {
    const named = Object.entries(operands).filter(([name]) => new RegExp(`\\b${name}\\b`).test(torch));
    return [torch, { inputs: Object.fromEntries(named), sw, torch, tolerance: 1e-3 }];
  };
  return Object.fromEntries(LINES.map(rowOf));
};
