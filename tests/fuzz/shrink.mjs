// Cuts a failing program down to the steps that matter, and spells them as JavaScript.
import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { isOfEntry } from '../support/exports.js';
import { findDifference } from './replay.mjs';

const { camelCase, decode, decodeKeywords, functionNamed } = createRequire(import.meta.url)('../support/encoding');

const MOST_SHOWN = 40;

/** Literals with the values of a call's results. */
function asLiterals({ result }) {
  const tensors = [result].flat().filter((item) => item?.shape);
  return tensors.map(({ variable, dtype, shape, bytes }) => {
    const packed = decode({ dtype, shape, bytes });
    return { variable, base: { dtype, shape: [packed.numel()], bytes }, shape, stride: packed.stride(), offset: 0 };
  });
}

/** From the last step to the first: drops it, or else replaces it with its results, if the difference stays. */
export function shrink(steps, variant, { step: failing, message }) {
  const stillFails = (candidate) => {
    const difference = findDifference(candidate, variant);
    return difference?.step === failing && difference.message === message;
  };
  let kept = steps.slice(0, steps.indexOf(failing) + 1);
  for (const step of kept.slice(0, -1).reverse()) {
    const replacements = [[], ...asLiterals(step).map((literal) => [literal])];
    kept = replacements.map((by) => kept.toSpliced(kept.indexOf(step), 1, ...by)).find(stillFails) ?? kept;
  }
  return kept;
}

const show = (value) => inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: MOST_SHOWN, depth: 4 });
const named = (number) => ({ [inspect.custom]: () => `x${number}` });

export function spell(step) {
  if (step.op === undefined) {
    const base = decode(step.base);
    const isWhole = step.offset === 0 && base.asStrided(step.shape, step.stride, 0).isContiguous();
    const fills = step.shape.reduce((count, size) => count * size, 1) === base.numel();
    const view =
      isWhole && fills
        ? `view(${show(step.shape)})`
        : `asStrided(${show([step.shape, step.stride, step.offset]).slice(2, -2)})`;
    return `const x${step.variable} = sw.tensor(${show([...base.toTypedArray()])}, { dtype: '${base.dtype}' }).${view};`;
  }
  const keywords = decodeKeywords(step.kwargs, named);
  const args = [...decode(step.args, named), ...(Object.keys(keywords).length > 0 ? [keywords] : [])].map(show);
  const name = camelCase(step.op);
  const isMethod = /^x\d/.test(args[0]) && !functionNamed(name);
  const path = isOfEntry(name) ? name : `sw.${name.replace(/^F\./, '')}`;
  const call = isMethod ? `${args[0]}.${name}(${args.slice(1).join(', ')})` : `${path}(${args.join(', ')})`;
  const targets = [step.result]
    .flat()
    .filter((item) => item?.shape)
    .map(({ variable }) => `x${variable}`);
  const seeding = step.seed === undefined ? '' : `sw.manualSeed(${step.seed});\n`;
  return targets.length === 0
    ? `${seeding}${call};`
    : `${seeding}const ${Array.isArray(step.result) ? `[${targets}]` : targets} = ${call};`;
}
