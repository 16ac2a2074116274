// The two sides of the sweep. Each makes operands when they are first needed, and keeps them until `reset`.
// `time` gives `{ us }`, or `{ refusal }` for a call that the library does not have in this dtype.
import { zipSync } from 'fflate';
import * as sw from '../../dist/index.mjs';
import * as io from '../../dist/io.mjs';
import { entries } from '../../tests/support/exports.js';
import { disposerOf, partsOf } from '../contenders/common.mjs';
import { startServer } from '../contenders/torch.mjs';
import { timeCall } from '../harness/timing.mjs';

/** Stands in for `ort.Tensor`, which keeps the array that it is given. */
function Onnx(type, data, dims) {
  Object.assign(this, { type, data, dims });
}

const bytesOf = (part) => (part instanceof sw.Tensor ? part.numel() * widthOf(part.dtype) : (part?.byteLength ?? 0));
const widthOf = (dtype) => (dtype.match(/\d+/)?.[0] ?? 8) / 8;

export async function ourSide(threads) {
  await sw.setNumThreads(threads);
  sw.manualSeed(0);
  let operands = {};
  /** Two files may give one name to different operands. */
  let sources = {};
  const compile = (javascript) => {
    const scope = { ...entries(), io, Onnx, zipSync, ...operands };
    return new Function(...Object.keys(scope), `return () => ${javascript}`)(...Object.values(scope));
  };

  function prepare({ source, needs }) {
    for (const { name, javascript } of needs) {
      if (sources[name] === javascript) continue;
      const made = sw.scope(compile(javascript));
      operands[name]?.dispose?.();
      [operands[name], sources[name]] = [made, javascript];
    }
    const call = compile(source.javascript);
    const { bytes, dispose } = sw.scope(() => {
      const sample = call();
      const parts = partsOf(sample).concat(needs.map(({ name }) => operands[name]));
      const largest = parts.reduce((most, part) => Math.max(most, bytesOf(part)), 0);
      return { bytes: largest, dispose: disposerOf(sample, Object.values(operands)) };
    });
    // A chain of calls leaves temporaries, and a loader may give its tensors inside an object. The result leaves the
    // inner scope so that it is computed.
    const needsScope = source.javascript.split('(').length > 2 || source.javascript.startsWith('io.load');
    return { bytes, run: needsScope ? () => sw.scope(() => void sw.scope(call)) : () => dispose(call()) };
  }

  return {
    async time(cell, ms) {
      try {
        const { run, bytes } = prepare(cell);
        const first = await timeCall(run, ms / 2);
        return { us: first > 1000 * ms ? first : Math.min(first, await timeCall(run, ms / 2)), bytes };
      } catch (error) {
        if (error instanceof sw.TensorError) return { refusal: error.message };
        throw error;
      }
    },
    reset() {
      for (const operand of Object.values(operands)) operand.dispose?.();
      [operands, sources] = [{}, {}];
    },
  };
}

export async function torchSide(threads) {
  const ask = await startServer(threads);
  if (!ask) return undefined;
  return {
    time: ({ source, needs }, ms) =>
      ask('sweep', { code: source.python, needs: needs.map(({ name, python }) => [name, python]), ms }).then(
        (us) => ({ us }),
        (error) => ({ refusal: error.message }),
      ),
    reset: () => ask('reset'),
  };
}
