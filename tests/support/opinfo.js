// Reads what tests/pytorch/record.py wrote for each file of tests/opinfo.
const { readdirSync, readFileSync } = require('node:fs');
const { basename, join } = require('node:path');
const { camelCase } = require('./encoding');
const { isOfEntry } = require('./exports');

const FOLDER = join(__dirname, '..', 'opinfo');

/** How a function is written in a call of the sweep. */
const spelled = (op) => camelCase(isOfEntry(op) ? op : `sw.${op.replace(/^F\./, '')}`);

function readFile(file) {
  const text = readFileSync(join(FOLDER, 'recorded', file), 'utf8');
  const [{ source, ops, operands }, storages, ...lines] = text.trim().split('\n').map(JSON.parse);
  const stem = basename(file, '.jsonl');
  return { stem, family: stem.split('_')[0], source, entries: ops, operands, storages, lines };
}

/** Each file's entries by PyTorch's name, its recorded lines, and its calls for the sweep. */
function readOpInfo() {
  const files = readdirSync(join(FOLDER, 'recorded')).map(readFile);
  const all = files.flatMap(({ entries }) => Object.entries(entries));
  const paths = Object.fromEntries(all.filter(([, { path }]) => path).map(([op, { path }]) => [spelled(op), path]));
  return files.map((file) => {
    const calls = Object.entries(file.entries).flatMap(([op, { sweep = [] }]) =>
      sweep.map((call) => (Array.isArray(call) ? call : call.replace('OP', camelCase(op.split('.').at(-1))))),
    );
    const distinct = new Map(calls.map((call) => [String(call), { call, operands: file.operands, paths }]));
    return { ...file, sweep: [...distinct.values()] };
  });
}

module.exports = { FOLDER, readOpInfo };
