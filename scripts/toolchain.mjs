// Finds a suitable Emscripten, or sets up the pinned one in the user's cache folder.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { run, say, which } from './shell.mjs';

const EMSCRIPTEN = '4.0.9';
const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'stridewise');
const conda = ['micromamba', 'mamba', 'conda'].map((name) => which(name)).find(Boolean);

/** Runs `install` once for a cache folder. An interrupted install leaves no marker, so it starts over. */
function cached(name, install) {
  const folder = join(cache, name);
  const marker = join(folder, '.complete');
  if (!existsSync(marker)) {
    say(`setting up ${name} in ${folder} (once)`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    install(folder);
    writeFileSync(marker, '');
  }
  return folder;
}

/** The folder of programs of a cached conda-forge environment, or undefined where there is no conda. */
export function condaPrograms(name, packages) {
  const create = (folder) =>
    run(conda, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', ...packages]);
  return conda && join(cached(name, create), 'bin');
}

// bindings/host.js replaces parts of Emscripten's runtime, so only the pinned release is suitable.
function hasSuitableEmscripten() {
  return which('emcc') && which('cmake') && execSync('emcc -dumpversion').toString().trim() === EMSCRIPTEN;
}

function emsdkPrograms() {
  const folder = cached(`emsdk-${EMSCRIPTEN}`, (target) => {
    run('git', ['clone', 'https://github.com/emscripten-core/emsdk.git', target]);
    const emsdk = which('emsdk', target);
    run(emsdk, ['install', EMSCRIPTEN]);
    run(emsdk, ['activate', EMSCRIPTEN]);
  });
  return join(folder, 'upstream', 'emscripten');
}

/** An environment whose PATH has emcc, emcmake and cmake. */
export function toolchainEnvironment() {
  if (hasSuitableEmscripten()) return process.env;
  const programs =
    condaPrograms(`emscripten-${EMSCRIPTEN}`, [`emscripten=${EMSCRIPTEN}`, 'cmake', 'ninja']) ?? emsdkPrograms();
  const PATH = programs + delimiter + process.env.PATH;
  if (!which('cmake', PATH)) {
    say('the build needs CMake 3.20 or later: install it, or put micromamba on PATH');
    process.exit(1);
  }
  return { ...process.env, PATH };
}
