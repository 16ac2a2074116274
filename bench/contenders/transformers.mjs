// transformers.js, from the tools of the install tests. A spelling sets its tables up, and returns the call to time.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installDependencies, root } from '../../scripts/shell.mjs';
import { mapValues } from '../harness/inputs.mjs';
import { trialOf } from './common.mjs';

export async function load(threads) {
  const tools = join(root, 'tests/install');
  installDependencies(tools);
  // Its entry does not export the functions that all its feature extractors call.
  const source = (file) => import(pathToFileURL(join(tools, 'node_modules/@huggingface/transformers/src', file)));
  const library = await source('utils/audio.js');
  (await source('ops/registry.js')).TensorOpRegistry.session_options.intraOpNumThreads = threads;
  async function prepare(spelling, inputs) {
    const arrays = mapValues(inputs, ({ data }) => data);
    const call = spelling(arrays, library);
    return trialOf(call, [(await call()).data], undefined, true);
  }
  return { prepare };
}
