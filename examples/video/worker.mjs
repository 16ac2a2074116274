// Takes frames, and draws each with what the model found in it.
import * as ort from 'onnxruntime-web/wasm';
import * as sw from 'stridewise';

const [MODEL_HEIGHT, MODEL_WIDTH] = [192, 256];
const DIM_GREY = sw.tensor([0.299, 0.587, 0.114]).mul(0.6);

// So small a model gains nothing from threads of its own.
ort.env.wasm.numThreads = 1;
const loading = ort.InferenceSession.create('model.onnx');
const input = new Float32Array(3 * MODEL_HEIGHT * MODEL_WIDTH);
const feeds = { image: new ort.Tensor('float32', input, [1, 3, MODEL_HEIGHT, MODEL_WIDTH]) };

/** @param {sw.Tensor} rgb uint8 `[H, W, 3]` */
function preprocess(rgb) {
  const batch = rgb.permute(2, 0, 1).unsqueeze(0);
  return sw.interpolate(batch, { size: [MODEL_HEIGHT, MODEL_WIDTH], mode: 'bilinear' }).div(255);
}

/**
 * Greys what is outside the mask, in place.
 * @param {sw.Tensor} rgb
 * @param {sw.Tensor} logits
 */
function highlight(rgb, logits) {
  const mask = sw.interpolate(logits, { size: rgb.shape.slice(0, 2), mode: 'bilinear' }).sigmoid();
  const colours = rgb.float();
  const grey = colours.matmul(DIM_GREY).unsqueeze(-1);
  rgb.copy_(grey.lerp(colours, mask.get(0, 0, '...', null)).round());
}

/**
 * The box around the mask as `[x, y, width, height]` in a picture of this size, or `undefined` if the mask is empty.
 * @param {sw.Tensor} logits
 */
function boxOf(logits, { width, height }) {
  const cells = logits.get(0, 0).gt(0).nonzero();
  if (cells.length === 0) return undefined;
  const cellSize = sw.tensor([height / logits.size(2), width / logits.size(3)]);
  const [start, end] = [cells.amin(0), cells.amax(0).add(1)];
  return sw
    .stack([start, end.sub(start)])
    .mul(cellSize)
    .flip([1])
    .flatten()
    .tolist();
}

/** Changes the picture, and gives the box. The scope frees every tensor of the frame, also if the model fails. */
function processFrame(session, picture) {
  return sw.scope(async (wait) => {
    const rgba = sw.fromImageData(picture);
    const rgb = rgba.get('...', ':3');
    preprocess(rgb).toTypedArray(input);
    const outputs = await wait(session.run(feeds));
    const logits = sw.fromOnnx(outputs[session.outputNames[0]]);
    highlight(rgb, logits);
    sw.toImageData(rgba, { out: picture });
    return boxOf(logits, picture);
  });
}

const reader = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
let screen;

function resize(canvas, { width, height }) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

function pixelsOf(frame) {
  resize(reader.canvas, frame);
  reader.drawImage(frame, 0, 0);
  return reader.getImageData(0, 0, frame.width, frame.height);
}

function draw(picture, box) {
  resize(screen.canvas, picture);
  screen.putImageData(picture, 0, 0);
  if (box) Object.assign(screen, { strokeStyle: 'white', lineWidth: picture.width / 320 }).strokeRect(...box);
}

onmessage = async ({ data: { canvas, frame } }) => {
  if (canvas) return void (screen = canvas.getContext('2d'));
  try {
    const session = await loading;
    const start = performance.now();
    const picture = pixelsOf(frame);
    const box = await processFrame(session, picture);
    draw(picture, box);
    postMessage({ box, milliseconds: performance.now() - start, heldBytes: sw.memory().bytes });
  } catch (error) {
    postMessage({ error: error.message });
  } finally {
    frame.close();
  }
};
