// Pictures of shape `[H, W, C]`.
const sw = require('stridewise');

/** Bytes that are the same on every run. */
const noise = (shape) => sw.randint(256, shape, { generator: new sw.Generator().manualSeed(shape[1]) }).byte();

/** The same picture as a crop, in planes, with a spare channel, with its channels reversed, mirrored, and transposed. */
function layoutsOf(x) {
  const [height, width, channels] = x.shape;
  const room = (...shape) => sw.zeros(shape, { dtype: x.dtype });
  return [
    room(height + 2, width + 3, channels).get('1:-1', '2:-1'),
    room(channels, height, width).permute(1, 2, 0),
    room(height, width, channels + 1).get('...', ':-1'),
    room(height, width, channels).get('...', '::-1'),
    room(height, width, channels).get('::-1', '::-1'),
    room(width, height, channels).transpose(0, 1),
  ].map((view) => view.copy_(x));
}

module.exports = { layoutsOf, noise };
