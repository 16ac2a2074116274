// Draws a tensor as cells: its last two dims as a table, and the others as groups of tables.
import { element, listOf } from './dom.mjs';
import { numelOf } from './limits.mjs';

export const MOST_CELLS = 2000;

/** A lone row of more cells than this wraps, as text does. */
const LONG_ROW = 8;

const indexLabel = (index) => element('span', 'index', String(index));

function table(rows, columns, nextCell) {
  if ((rows ?? 1) === 1 && columns > LONG_ROW) {
    const cells = Array.from({ length: columns }, (_, column) => element('div', '', indexLabel(column), nextCell()));
    return element('div', 'long-row', ...cells);
  }
  const grid = element('div', 'matrix');
  grid.style.setProperty('--columns', (columns ?? 1) + (rows ? 1 : 0));
  if (rows) grid.append(indexLabel(''));
  for (let column = 0; column < columns; column++) grid.append(indexLabel(column));
  for (let row = 0; row < (rows ?? 1); row++) {
    if (rows) grid.append(indexLabel(row));
    for (let column = 0; column < (columns ?? 1); column++) grid.append(nextCell());
  }
  return grid;
}

/** `cellAt` makes the cell for a position in row-major order. */
export function drawTensor(name, shape, cellAt) {
  const count = numelOf(shape);
  if (count === 0) return element('p', 'note', 'No elements.');
  if (count > MOST_CELLS) return element('p', 'note', `${count.toLocaleString('en')} elements are too many to draw.`);
  let position = 0;
  function draw(prefix) {
    if (shape.length - prefix.length > 2) {
      const parts = Array.from({ length: shape[prefix.length] }, (_, index) => draw([...prefix, index]));
      return element('div', shape.length - prefix.length > 3 ? 'groups' : 'group', ...parts);
    }
    const title = prefix.length ? [element('span', 'title', name + listOf(prefix))] : [];
    return element(
      'div',
      'plane',
      ...title,
      table(shape.at(-2), shape.at(-1), () => cellAt(position++)),
    );
  }
  return draw([]);
}

/** Scrolls a pane, and not the page, to its lit cells, or to the first if they do not all fit. Says if there is more. */
export function revealCells(pane) {
  pane.scrollTo(0, 0);
  const frame = pane.getBoundingClientRect();
  const boxes = [...pane.querySelectorAll('.chosen')].map((cell) => cell.getBoundingClientRect());
  const offset = (start, end, room) => {
    const last = Math.max(...boxes.map((box) => box[end])) - frame[start];
    const first = Math.min(...boxes.map((box) => box[start])) - frame[start];
    if (last <= room) return 0;
    // The margin keeps the labels of the first row and column in view.
    return last - first < room ? (first + last - room) / 2 : boxes[0][start] - frame[start] - 48;
  };
  pane.scrollTo(offset('left', 'right', pane.clientWidth), offset('top', 'bottom', pane.clientHeight));
  pane.parentElement.classList.toggle(
    'overflows',
    pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight,
  );
}
