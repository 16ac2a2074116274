// The picture half of the page: the image-preparation port, stage by stage.
import * as sw from 'stridewise';
import { fit, letterbox, standardize, toChannels } from '../ports/image.mjs';
import { byId, element, listOf } from './dom.mjs';
import { paintSample } from './sample.mjs';

const PREVIEW_SIDE = 480;
const BACKDROPS = [255, 0, 160];
const TINTS = [
  [1, 0.25, 0.3],
  [0.2, 1, 0.45],
  [0.3, 0.55, 1],
];

let picture = paintSample();
let latestFile;

const sum = (numbers) => numbers.reduce((total, number) => total + number);
const milliseconds = (elapsed) => `${elapsed.toFixed(2)} ms`;

/** The milliseconds of each stage in one run, rounded as they are shown. The last includes the copy out. */
function timeStages(stages) {
  let tensor;
  return stages.map((stage) => {
    const start = performance.now();
    tensor = stage.run(tensor);
    if (stage === stages.at(-1)) tensor.toTypedArray();
    return Number((performance.now() - start).toFixed(2));
  });
}

/** The times of the median run, among as many as fit in a moment. */
function medianTimes(stages) {
  const runs = [];
  for (const deadline = performance.now() + 200; runs.length < 5 || performance.now() < deadline;) {
    runs.push(sw.scope(() => timeStages(stages)));
  }
  return runs.sort((a, b) => sum(a) - sum(b))[runs.length >> 1];
}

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

/** The three channels apart, each in its own colour. `convert` is what has been done to their bytes. */
function asPlanes(batch, convert = (bytes) => bytes) {
  const [black, white] = [0, 255].map((byte) => convert(sw.full([3, 1, 1], byte, { dtype: 'uint8' })));
  const planes = [...thinned(batch).sub(black).div(white.sub(black)).mul(255).round()];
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
    { name: 'Resize', code: 'resize(x, null, { maxSize })', draw: asPicture, run: (x) => fit(x, side) },
    { name: 'Letterbox', code: 'pad(x, margins, 114)', draw: asPicture, run: (x) => letterbox(x, side) },
    {
      name: 'Normalise, copy out',
      code: 'normalize(toDtype(x, …), mean, std)',
      draw: (x) => asPlanes(x, standardize),
      run: standardize,
    },
  ];
}

function showStages(stages, times) {
  let tensor;
  const cards = stages.map(({ name, code, draw, run }, i) => {
    tensor = run(tensor);
    return element(
      'li',
      '',
      draw(tensor),
      element('h3', '', name, element('span', 'time', milliseconds(times[i]))),
      element('span', 'facts', `${tensor.dtype} ${listOf(tensor.shape)}`),
      element('code', '', code),
    );
  });
  byId('stages').replaceChildren(...cards);
}

/** Changes nothing on the page if it throws. */
function show(pixels) {
  const side = Number(byId('side').value);
  const { width, height } = pixels;
  if (side * Math.min(width, height) < Math.max(width, height))
    throw new RangeError(`at a side of ${side}, ${width} × ${height} would be less than one pixel across.`);
  const stages = stagesFor(pixels, side);
  const times = medianTimes(stages);
  sw.scope(() => showStages(stages, times));
  const threads = sw.getNumThreads();
  byId('total').replaceChildren(
    `From ${width} × ${height} RGBA bytes to the model's Float32Array in `,
    element('strong', 'time', milliseconds(sum(times))),
    `, on ${threads} ${threads === 1 ? 'thread' : 'threads'}. Times are those of the median run.`,
  );
  byId('picture-error').textContent = '';
}

function update() {
  try {
    show(picture);
  } catch (error) {
    for (const id of ['stages', 'total']) byId(id).replaceChildren();
    byId('picture-error').textContent = `The picture cannot be prepared: ${error.message}`;
  }
}

function paint(bitmap, backdrop = 'transparent') {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.fillStyle = backdrop;
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, width, height);
}

/** A model takes no alpha, so transparent parts become white, black or grey: whichever hides least of the picture. */
function backdropFor(bitmap) {
  const rgba = sw.fromImageData(paint(bitmap));
  const [colours, alpha] = [rgba.get('...', ':3'), rgba.get('...', 3)];
  const [darkest, brightest] = [colours.amin(-1), colours.amax(-1)];
  const hiddenBy = (level) => {
    const isAlike = darkest.ge(Math.max(0, level - 35)).logicalAnd(brightest.le(Math.min(255, level + 35)));
    return alpha.mul(isAlike).sum().item();
  };
  const hidden = BACKDROPS.map(hiddenBy);
  const level = BACKDROPS[hidden.indexOf(Math.min(...hidden))];
  return `rgb(${level} ${level} ${level})`;
}

async function open(file) {
  if (!file) return;
  latestFile = file;
  try {
    const bitmap = await createImageBitmap(file);
    // A large picture can finish decoding after one that was given later.
    if (file !== latestFile) return;
    const backdrop = sw.scope(() => backdropFor(bitmap));
    const pixels = paint(bitmap, backdrop);
    show(pixels);
    picture = pixels;
  } catch (error) {
    byId('picture-error').textContent = `${file.name} could not be used as a picture: ${error.message}`;
  }
  byId('picture').scrollIntoView({ behavior: 'smooth', block: 'nearest' });
}

byId('file').addEventListener('change', ({ target }) => {
  open(target.files[0]);
  // Otherwise, choosing the same file again would be no change.
  target.value = '';
});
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
