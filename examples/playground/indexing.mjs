// The subscript half of the page. Each value of x is its own position, so the result's values say which cells it chose.
import * as sw from 'stridewise';
import { drawTensor, MOST_CELLS, revealCells } from './cells.mjs';
import { byId, element, listOf } from './dom.mjs';
import { checkCount, checkLength, MOST_CHARACTERS, numelOf } from './limits.mjs';
import { readLine } from './line.mjs';
import { evaluateSubscript } from './python.mjs';

/** A longer result is not traced back to the cells that it came from. */
const MOST_TRACED = 2 ** 18;

const EXAMPLES = {
  Slices: ['3, 4, 5', ':, 1:3, ::2'],
  'One channel': ['4, 4, 3', '..., 0'],
  Reversed: ['5, 8', '::-2, ::-1'],
  'Repeated rows': ['6, 6', '[4, 0, 4, 2]'],
  Points: ['6, 6', '[0, 2, 5], [1, 4, 3]'],
  'Rows by columns': ['6, 8', '[[0], [2], [5]], [1, 4, 6, 7]'],
  'Split indices': ['3, 4, 5', '[0, 2], :, [1, 3]'],
  Mask: ['6, 8', '(x % 7 == 0) | (x > 44)'],
  'Row mask': ['6, 6', 'x[:, 0] > 15, :4'],
  'Heavy rows': ['6, 6', 'x.sum(-1) > 90'],
  'New axis': ['2, 3, 4', '1, None, :, -2:'],
};

const fields = { shape: byId('shape'), subscript: byId('subscript') };

function readShape(text) {
  if (!text.trim()) throw new SyntaxError('Type a shape, such as 3, 4, 5, or () for a tensor with no dims.');
  checkLength(text);
  const sizes = text
    .replace('torch.Size', '')
    .split(/[\s,x×()[\]]+/)
    .filter(Boolean);
  const wrong = sizes.find((size) => !/^\d+$/.test(size));
  if (wrong) throw new SyntaxError(`A shape is whole numbers, as in 3, 4, 5. "${wrong}" is not one.`);
  const shape = sizes.map(Number);
  const count = numelOf(shape);
  checkCount(count, 'x');
  return { shape, count };
}

/** `progress` runs from 0 to 1 through the result, so that a cell has the same colour on both sides. */
function cell(value, progress, uses = 1) {
  const made = element('span', 'cell', String(value));
  made.dataset.value = value;
  if (progress === undefined) return made;
  made.classList.add('chosen');
  made.style.setProperty('--progress', progress);
  if (uses > 1) made.dataset.uses = `×${uses}`;
  return made;
}

/** Each value's first place in a list, from 0 to 1, and how often it appears. */
function appearancesIn(values) {
  const appearances = new Map();
  values.forEach((value, position) => {
    if (!appearances.has(value))
      appearances.set(value, { progress: position / Math.max(1, values.length - 1), uses: 0 });
    appearances.get(value).uses++;
  });
  return appearances;
}

function showSource(x, appearances = new Map()) {
  const cellAt = (value) => cell(value, appearances.get(value)?.progress, appearances.get(value)?.uses);
  byId('source').replaceChildren(drawTensor('x', x.shape, cellAt));
  byId('source-facts').textContent = listOf(x.shape);
}

function showResult(x, y) {
  const isTraced = Math.min(x.numel(), y.numel()) <= MOST_CELLS && y.numel() <= MOST_TRACED;
  const values = isTraced ? y.to('int32').toTypedArray() : [];
  const appearances = appearancesIn(values);
  showSource(x, appearances);
  byId('result').replaceChildren(drawTensor('y', y.shape, (i) => cell(values[i], appearances.get(values[i]).progress)));
  byId('result-shape').textContent = listOf(y.shape);
  const isView = sw.sharesStorage(x, y);
  byId('kind').textContent = byId('kind').dataset.kind = isView ? 'view' : 'copy';
  byId('explanation').textContent = isView
    ? `Nothing is copied: y reads the memory of x from offset ${y.storageOffset()} with strides ${listOf(y.stride())}.`
    : 'The values are gathered into new memory, so writing to y leaves x as it is.';
}

function evaluate() {
  const { shape, count } = readShape(fields.shape.value);
  const x = sw.arange(count).view(shape);
  try {
    const { value, code, differences } = evaluateSubscript(x, fields.subscript.value);
    showResult(x, value);
    byId('difference').textContent = differences.join(' ');
    byId('code').replaceChildren(
      element('span', 'set-up', "import * as sw from 'stridewise';\n"),
      element('span', 'set-up', `const x = sw.arange(${count}).view(${listOf(shape)});\n`),
      `const y = ${code};`,
    );
  } catch (error) {
    showSource(x);
    throw error;
  }
}

const isTooLong = () => Object.values(fields).some(({ value }) => value.length > MOST_CHARACTERS);

function update() {
  let problem = '';
  try {
    sw.scope(evaluate);
  } catch (error) {
    problem = error instanceof sw.TensorError ? `TensorError: ${error.message}` : error.message;
  }
  byId('error').textContent = problem;
  // The last answer stays, faded, so that the page holds still while a subscript is half typed.
  byId('indexing').classList.toggle('failed', problem !== '');
  byId('indexing').classList.toggle('whole-line', !isTooLong() && readLine(fields.subscript.value).isWhole);
  for (const id of ['source', 'result']) revealCells(byId(id));
  Object.assign(byId('copy'), { textContent: 'Copy', disabled: problem !== '' });
  for (const button of byId('examples').children) {
    const [shape, subscript] = EXAMPLES[button.textContent];
    button.ariaPressed = shape === fields.shape.value && subscript === fields.subscript.value;
  }
}

function show([shape, subscript]) {
  fields.shape.value = shape;
  fields.subscript.value = subscript;
  update();
}

function showAddress() {
  const saved = new URLSearchParams(location.hash.slice(1));
  show(saved.has('shape') ? [saved.get('shape'), saved.get('subscript') ?? ''] : EXAMPLES.Slices);
}

function saveInAddress() {
  if (isTooLong()) return;
  history.replaceState(
    null,
    '',
    `#${new URLSearchParams({ shape: fields.shape.value, subscript: fields.subscript.value })}`,
  );
}

function pointAt({ target }) {
  for (const other of byId('indexing').querySelectorAll('.chosen')) {
    other.classList.toggle('pointed', other.dataset.value === target.dataset.value);
  }
}

/** A phone's keyboard covers half of the screen, so the fields go to the top, with the result right below them. */
function makeRoomForResult({ currentTarget }) {
  if (matchMedia('(width < 760px)').matches) currentTarget.scrollIntoView();
}

async function copyCode() {
  try {
    await navigator.clipboard.writeText(byId('code').textContent);
    byId('copy').textContent = 'Copied';
  } catch {
    getSelection().selectAllChildren(byId('code'));
  }
}

for (const [name, example] of Object.entries(EXAMPLES)) {
  const button = element('button', '', name);
  button.addEventListener('click', () => {
    show(example);
    saveInAddress();
  });
  byId('examples').append(button);
}
byId('indexing').addEventListener('input', update);
byId('indexing').addEventListener('change', saveInAddress);
byId('indexing').addEventListener('pointerover', pointAt);
byId('fields').addEventListener('input', makeRoomForResult);
byId('copy').addEventListener('click', copyCode);
addEventListener('hashchange', showAddress);
showAddress();
