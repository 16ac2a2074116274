// OpenCV.js. An input `[H, W]` or `[H, W, C]` is a Mat, and a spelling writes into `dst` or returns its results.
import { createRequire } from 'node:module';
import { mapValues } from '../harness/inputs.mjs';
import { argumentsOf, partsOf, plainValues, trialOf } from './common.mjs';

const DEPTHS = {
  uint8: ['CV_8U', 'data'],
  int16: ['CV_16S', 'data16S'],
  int32: ['CV_32S', 'data32S'],
  float32: ['CV_32F', 'data32F'],
  float64: ['CV_64F', 'data64F'],
};

function matOf(cv, { data, shape: [rows, columns = 1, channels = 1], dtype }) {
  const [depth, view] = DEPTHS[dtype];
  const mat = new cv.Mat(rows, columns, cv[`${depth}C${channels}`]);
  mat[view].set(data);
  return mat;
}

/** A list of Mats gives one part for each. */
function valuesOf(cv, part) {
  if (part instanceof cv.MatVector) {
    return Array.from({ length: part.size() }, (_, i) => {
      const mat = part.get(i);
      const [values] = valuesOf(cv, mat);
      mat.delete();
      return values;
    });
  }
  if (!(part instanceof cv.Mat)) return [plainValues(part)];
  const [, view] = Object.values(DEPTHS).find(([depth]) => cv[depth] === part.depth());
  return [part[view].slice()];
}

function prepare(cv, spelling, inputs) {
  const mats = { ...mapValues(inputs, (input) => matOf(cv, input)), dst: new cv.Mat() };
  const temporaries = [];
  const args = { ...argumentsOf(mats, inputs), temp: (object) => (temporaries.push(object), object) };
  const deleteTemporaries = () => {
    while (temporaries.length > 0) temporaries.pop().delete();
  };
  const answer = partsOf(spelling(args, cv) ?? mats.dst).flatMap((part) => valuesOf(cv, part));
  deleteTemporaries();
  const call = () => {
    spelling(args, cv);
    deleteTemporaries();
  };
  return trialOf(call, answer, () => Object.values(mats).forEach((mat) => mat.delete()));
}

export async function load() {
  const cv = await createRequire(import.meta.url)('@techstark/opencv-js');
  return { prepare: (...args) => prepare(cv, ...args) };
}
