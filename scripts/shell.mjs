// What the build scripts share: the project's root, progress messages and running programs.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

// Progress goes to stderr, so that `npm pack --json` and piped output stay clean.
export const say = (message) => console.error(`[stridewise] ${message}`);

/** Ends the script, and says why. */
export function stop(message) {
  say(message);
  process.exit(1);
}

export const isWindows = process.platform === 'win32';

// A backslash before the closing quote would escape it.
const quoted = (word) => `"${word.replace(/\\+$/, '$&$&')}"`;

function spawn(program, args, options) {
  const settings = { cwd: root, stdio: ['ignore', 2, 2], ...options };
  // Node runs a batch file only through the shell, and quotes nothing for it.
  const result = /\.(bat|cmd)$/.test(program)
    ? spawnSync([program, ...args].map(quoted).join(' '), { ...settings, shell: true })
    : spawnSync(program, args, settings);
  if (result.status !== 0) say(`${program} failed${result.error ? `: ${result.error.message}` : ''}`);
  return result;
}

/** Runs a program from the project's root, and returns whether it succeeded. */
export const attempt = (program, args) => spawn(program, args).status === 0;

/** Like `attempt`, but ends the script if the program fails. */
export function run(program, args, options) {
  const result = spawn(program, args, options);
  if (result.status !== 0) process.exit(result.status ?? 1);
  return result;
}

/** Like `run`, and returns what the program prints. */
export const output = (program, args, options) =>
  run(program, args, { stdio: ['ignore', 'pipe', 2], encoding: 'utf8', ...options }).stdout.trim();

export function which(name, path = process.env.PATH) {
  const endings = isWindows ? ['.exe', '.bat', '.cmd'] : [''];
  return path
    .split(delimiter)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .find((file) => existsSync(file) && statSync(file).isFile());
}

export function isStale(output, inputs) {
  return !existsSync(output) || inputs.some((input) => statSync(input).mtimeMs > statSync(output).mtimeMs);
}

/** Leaves an unchanged file's time alone, which keeps later steps incremental. Returns whether it wrote. */
export function writeIfChanged(file, text) {
  const isChanged = !existsSync(file) || readFileSync(file, 'utf8') !== text;
  if (isChanged) writeFileSync(file, text);
  return isChanged;
}

/** Installs a folder's locked npm dependencies unless they are current. */
export function installDependencies(folder = root) {
  if (!isStale(join(folder, 'node_modules/.package-lock.json'), [join(folder, 'package-lock.json')])) return;
  say(`installing the npm dependencies of ${folder}`);
  const install = existsSync(join(folder, 'node_modules')) ? ['install', '--no-save'] : ['ci'];
  // An outer `npm pack --dry-run` or `npm install -g` passes its settings down; they must not apply here.
  run(which('npm'), [...install, '--include=dev', '--ignore-scripts', '--no-dry-run', '--no-global'], { cwd: folder });
}
