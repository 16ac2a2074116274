// The picture half of the page: the image-preparation port, stage by stage.
import * as sw from 'stridewise';
import { letterbox, normalize, prepareImage, resize, toChannels } from '../ports/image.mjs';
import { byId, element, listOf } from './dom.mjs';
import { paintSample } from './sample.mjs';

const PREVIEW_SIDE = 480;
const TINTS = [
  [1, 0.25, 0.3],
  [0.2, 1, 0.45],
  [0.3, 0.55, 1],
];

let pixels = paintSample();

/** The median time of `work` in milliseconds, over as many runs as fit in a moment. */
function time(work) {
  const times = [];
  for (const deadline = performance.now() + 40; times.length < 3 || performance.now() < deadline;) {
    const start = performance.now();
    sw.scope(() => void work());
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const milliseconds = (elapsed) => `${elapsed.toFixed(elapsed < 10 ? 2 : 1)} ms`;

function canvasOf(channels) {
  const image = sw.toImageData(channels.permute(1, 2, 0).to('uint8'));
  const canvas = Object.assign(element('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

function thinned(batch) {
  const step = `::${Math.ceil(Math.max(...batch.shape) / PREVIEW_SIDE)}`;
  return batch.get(0, ':', step, step);
}

const asPicture = (batch) => element('div', 'preview', canvasOf(thinned(batch)));

/** The three channels apart, each in its own colour, stretched over the range of the values. */
function asPlanes(batch) {
  const values = thinned(batch).to('float32');
  const lifted = values.sub(values.min());
  const planes = [...lifted.mul(255 / (lifted.max().item() || 1))];
  return element(
    'div',
    'preview planes',
    ...planes.map((plane, i) => canvasOf(plane.mul(sw.tensor(TINTS[i]).view(3, 1, 1)))),
  );
}

function stagesFor({ data, width, height }, side) {
  return [
    {
      name: 'Copy in, channels first',
      code: 'tensor(rgba).view(…).permute(…)',
      draw: asPlanes,
      run: () => toChannels(data, width, height),
    },
    { name: 'Resize', code: 'interpolate(x, { size, mode })', draw: asPicture, run: (x) => resize(x, side) },
    { name: 'Letterbox', code: 'pad(x, margins, { value: 114 })', draw: asPicture, run: (x) => letterbox(x, side) },
    { name: 'Normalise', code: 'sub(mean).div_(std)', draw: asPlanes, run: normalize },
  ];
}

function showStages(side) {
  let tensor;
  const cards = stagesFor(pixels, side).map(({ name, code, draw, run }) => {
    const elapsed = time(() => run(tensor));
    tensor = run(tensor);
    return element(
      'li',
      '',
      draw(tensor),
      element('h3', '', name, element('span', 'time', milliseconds(elapsed))),
      element('span', 'facts', `${tensor.dtype} ${listOf(tensor.shape)}`),
      element('code', '', code),
    );
  });
  byId('stages').replaceChildren(...cards);
}

function update() {
  const side = Number(byId('side').value);
  const { data, width, height } = pixels;
  const whole = () => prepareImage(data, width, height, side);
  // The first runs of WebAssembly are on its baseline compiler.
  time(whole);
  sw.scope(() => showStages(side));
  const elapsed = time(whole);
  const threads = sw.getNumThreads();
  byId('total').replaceChildren(
    `From ${width} × ${height} RGBA bytes to the model's Float32Array in `,
    element('strong', 'time', milliseconds(elapsed)),
    `, on ${threads} ${threads === 1 ? 'thread' : 'threads'}. Times are medians.`,
  );
}

async function open(file) {
  if (!file) return;
  try {
    const bitmap = await createImageBitmap(file);
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    pixels = context.getImageData(0, 0, bitmap.width, bitmap.height);
    update();
    byId('picture-error').textContent = '';
  } catch (error) {
    byId('picture-error').textContent = `${file.name} could not be used as a picture: ${error.message}`;
  }
  byId('picture').scrollIntoView({ behavior: 'smooth', block: 'nearest' });
}

byId('file').addEventListener('change', ({ target }) => open(target.files[0]));
byId('side').addEventListener('change', update);
addEventListener('paste', ({ clipboardData }) => open(clipboardData.files[0]));
for (const type of ['dragover', 'dragleave', 'drop']) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') open(event.dataTransfer.files[0]);
  });
}

await sw.setNumThreads(sw.getNumThreads());
update();
