// Native PyTorch, in a Python process that answers one line of JSON with another. Arrays travel as files.
import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { say } from '../../scripts/shell.mjs';
import { mapValues } from '../harness/inputs.mjs';

const SERVER = fileURLToPath(new URL('torch_server.py', import.meta.url));

/** `ask(command, fields)` of a new server, or undefined without PyTorch. It ends when this process does. */
export async function startServer(threads) {
  const python = process.env.STRIDEWISE_PYTHON || 'python3';
  const child = spawn(python, [SERVER, String(threads)], { stdio: ['pipe', 'pipe', 'inherit'] }).on('error', () => {});
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  if ((await replies.next()).done) return undefined;
  return async (command, fields) => {
    child.stdin.write(`${JSON.stringify({ command, ...fields })}\n`);
    const { error, value } = JSON.parse((await replies.next()).value ?? '{ "error": "Python has ended" }');
    if (error) throw new Error(error);
    return value;
  };
}

export const NO_PYTORCH = 'set STRIDEWISE_PYTHON to a Python that has torch and numpy';

export async function load(threads) {
  const ask = await startServer(threads);
  if (!ask) return { skipped: NO_PYTORCH };

  const missing = await ask('missing');

  async function prepare(code, given) {
    const lacking = missing.find((name) => code.includes(name));
    if (lacking) return void say(`Python is skipped: it lacks ${lacking}`);
    const folder = mkdtempSync(join(tmpdir(), 'stridewise-bench-'));
    try {
      const inputs = mapValues(given, ({ data, shape, dtype }, name) => {
        writeFileSync(join(folder, name), data);
        return { shape, dtype, held: data.constructor.name.replace('Array', '').toLowerCase() };
      });
      const { trial, files } = await ask('prepare', { code, inputs, folder });
      const answer = files.map((file) => new Float64Array(new Uint8Array(readFileSync(file)).buffer));
      return { answer, time: (ms) => ask('time', { trial, ms }), release: () => ask('release', { trial }) };
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
  return { prepare };
}
