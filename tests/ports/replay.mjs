// Runs the ports on the inputs of expected.jsonl and prints their results. They are ES modules, which Jest cannot load.
import { readFileSync } from 'node:fs';
import * as sw from 'stridewise';
import { preprocess } from '../../examples/ports/clip.mjs';
import { decodeDetections } from '../../examples/ports/detection.mjs';
import { sampleLatents } from '../../examples/ports/diffusion.mjs';
import { cropFace, pasteFace } from '../../examples/ports/face.mjs';
import { prepareImage } from '../../examples/ports/image.mjs';
import { findText } from '../../examples/ports/ocr.mjs';
import { sampleTokens, updateCache } from '../../examples/ports/sampling.mjs';
import { embed, search } from '../../examples/ports/search.mjs';
import { speakerFeatures } from '../../examples/ports/speaker.mjs';
import { logMel } from '../../examples/ports/speech.mjs';
import { prepareFrame } from '../../examples/ports/video.mjs';

const PORTS = {
  image: ({ rgba, width, height, side }) => [prepareImage(new Uint8ClampedArray(rgba), width, height, side)],
  video: ({ nv12, width, height, side }) => [prepareFrame(nv12, width, height, side)],
  clip: ({ rgba, width, height, side }) => [preprocess(new Uint8ClampedArray(rgba), width, height, side)],
  detection: ({ output, prototypes, ...options }) => Object.values(decodeDetections(output, prototypes, options)),
  sampling: ({ logits, history, draws }) => [sampleTokens(logits, history, draws)],
  cache({ cache, shape, position, entries, parents }) {
    const tensor = sw.tensor(cache, { shape });
    updateCache(tensor, position, entries, parents);
    return [tensor.toTypedArray()];
  },
  search({ documents, queries, k }) {
    const index = embed(documents.hidden, documents.mask, documents.count);
    return Object.values(search(index, queries.hidden, queries.mask, queries.count, k));
  },
  async diffusion({ shape, seed, steps }) {
    const predictNoise = (scaled, timestep) => scaled.map((x, i) => (i < scaled.length / 2 ? x : x + timestep / 65536));
    return [await sampleLatents(predictNoise, shape, seed, { steps })];
  },
  speech: ({ audio, mels, samples }) => [logMel(audio, mels, samples)],
  speaker: ({ pcm }) => [speakerFeatures(pcm)],
  ocr: ({ rgba, width, height, probabilities, mapShape }) =>
    findText({ data: rgba, width, height }, probabilities, mapShape).flatMap(({ box, score, crop }) => [
      box,
      Float32Array.of(score),
      Int32Array.of(crop.height, crop.width),
      new Uint8Array(crop.data),
    ]),
  face: ({ rgba, width, height, landmarks, face, side }) => [
    cropFace(rgba, width, height, landmarks, side),
    pasteFace(rgba, width, height, landmarks, face, side),
  ],
};

const ARRAYS = { bool: Uint8Array, uint8: Uint8Array, int16: Int16Array, int32: Int32Array, float32: Float32Array };
const decode = (_, value) => (value.dtype ? ARRAYS[value.dtype].from(value.values) : value);
const describe = (array) => ({ type: array.constructor.name, values: [...array] });

const lines = readFileSync(new URL('expected.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
const outcomes = lines.map(async (line) => {
  const { port, inputs, results } = JSON.parse(line, decode);
  return { port, actual: (await PORTS[port](inputs)).map(describe), expected: results.map(describe) };
});
console.log(JSON.stringify(await Promise.all(outcomes)));
