// Compiles the C++ into the core's binary, Emscripten's glue, and a binary for each part.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { PARTS } from './families.mjs';
import { isStale, root, run, say, which, writeIfChanged } from './shell.mjs';
import { toolchainEnvironment } from './toolchain.mjs';

/** What js/runtime/linker.ts gives every part. */
const FROM_THE_LINKER = ['memory', '__indirect_function_table', '__stack_pointer', '__memory_base', '__table_base'];

function configure(folder, options, env) {
  if (existsSync(join(folder, 'compile_commands.json'))) return;
  say('configuring; the first build also compiles the system libraries, which takes a few minutes');
  const generator = which('ninja', env.PATH) ? ['-G', 'Ninja'] : [];
  const settings = ['-DCMAKE_BUILD_TYPE=None', ...options, ...generator];
  run(which('emcmake', env.PATH), ['cmake', '-S', root, '-B', folder, ...settings], { env });
}

/** The names that a binary needs from others, and those that it gives them. */
export function symbolsOf(binary) {
  const module = new WebAssembly.Module(readFileSync(binary));
  const imports = WebAssembly.Module.imports(module).filter(({ name }) => !FROM_THE_LINKER.includes(name));
  return { imports, exports: WebAssembly.Module.exports(module).map(({ name }) => name) };
}

function wasmOpt(input) {
  const result = input.replace(/wasm$/, 'opt.wasm');
  if (!isStale(result, [input])) return result;
  const features = ['simd', 'bulk-memory', 'threads', 'sign-ext', 'nontrapping-float-to-int', 'mutable-globals'];
  const flags = ['-O2', '--low-memory-unused', '--zero-filled-memory', '--strip-debug', '--strip-producers'];
  flags.push(...features.map((name) => `--enable-${name}`));
  run(process.execPath, ['node_modules/binaryen/bin/wasm-opt', ...flags, input, '-o', result]);
  return result;
}

/**
 * Each binary exports only what later ones import, so that the linker can drop the rest. They are therefore linked from
 * the last part to the core, each with the names that are still wanted.
 */
function linkParts(folder, build) {
  const wanted = new Set();
  // Most builds change no list of exports, so the last ones are tried first.
  const isLinked = PARTS.every((part) => existsSync(join(folder, `${part}.exports`)));
  if (isLinked) build(...PARTS);
  for (const part of PARTS.toReversed()) {
    const flags = [`sw_ops_${part}`, ...wanted].map((name) => `--export-if-defined=${name}\n`);
    const isChanged = writeIfChanged(join(folder, `${part}.exports`), flags.join(''));
    if (isChanged || !isLinked) build(part);
    const { imports, exports } = symbolsOf(join(folder, `${part}.wasm`));
    for (const name of exports) wanted.delete(name);
    for (const { name } of imports) wanted.add(name);
  }
  return [...wanted].sort();
}

/**
 * `quick` skips wasm-opt, which keeps function names for profiles and halves the time of a small rebuild.
 * `sanitized` builds with ASan and UBSan, in a folder of its own, and links the parts into the core.
 */
export function buildNative({ quick, sanitized }) {
  const folder = join(root, 'build', sanitized ? 'sanitized' : 'native');
  const env = toolchainEnvironment();
  configure(folder, sanitized ? ['-DSANITIZE=ON'] : [], env);
  say('compiling C++');
  const jobs = String(availableParallelism());
  const build = (...targets) =>
    run(which('cmake', env.PATH), ['--build', folder, '--parallel', jobs, '--target', ...targets], { env });
  build('objects');
  const wanted = sanitized ? PARTS.map((part) => `sw_ops_${part}`) : linkParts(folder, build);
  const exported = ['sw_ops_core', '__stack_pointer', ...wanted];
  writeIfChanged(join(folder, 'native.exports'), exported.map((name) => `-Wl,--export=${name}\n`).join(''));
  build('native');
  if (!quick && !sanitized) say('optimising the binaries');
  const finished = (name) => (quick || sanitized ? String : wasmOpt)(join(folder, `${name}.wasm`));
  return {
    binary: finished('native'),
    parts: sanitized ? {} : Object.fromEntries(PARTS.map((part) => [part, finished(part)])),
    inflater: finished('inflate'),
    glue: join(folder, 'native.js'),
    constants: join(folder, 'libconstants.a'),
  };
}
