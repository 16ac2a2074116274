// What the build scripts share: the project's root, progress messages and running programs.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

// Progress goes to stderr, so that `npm pack --json` and piped output stay clean.
export const say = (message) => console.error(`[stridewise] ${message}`);

/** Runs a program from the project's root, and ends the script if it fails. */
export function run(program, args, options = {}) {
  const shell = /\.(bat|cmd)$/.test(program);
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ['ignore', 2, 2], shell, ...options });
  if (status === 0) return;
  say(`${program} failed${error ? `: ${error.message}` : ''}`);
  process.exit(status ?? 1);
}

export function which(name, path = process.env.PATH) {
  const endings = process.platform === 'win32' ? ['.exe', '.bat', '.cmd'] : [''];
  return path
    .split(delimiter)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find(existsSync);
}

export function isStale(output, inputs) {
  return !existsSync(output) || inputs.some((input) => statSync(input).mtimeMs > statSync(output).mtimeMs);
}

/** Leaves an unchanged file's time alone, which keeps later steps incremental. */
export function writeIfChanged(file, text) {
  if (!existsSync(file) || readFileSync(file, 'utf8') !== text) writeFileSync(file, text);
}

/** Installs a folder's locked npm dependencies unless they are current. */
export function installDependencies(folder = root) {
  if (!isStale(join(folder, 'node_modules/.package-lock.json'), [join(folder, 'package-lock.json')])) return;
  say(`installing the npm dependencies of ${folder}`);
  const install = existsSync(join(folder, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  // An outer `npm pack --dry-run` or `npm install -g` passes its settings down; they must not apply here.
  run(which('npm'), [...install, '--include=dev', '--ignore-scripts', '--no-dry-run', '--no-global'], { cwd: folder });
}
