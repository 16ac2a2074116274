// Times kept between runs, so that tuning stridewise need not time everybody else again.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export const readSaved = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

export function writeSaved(file, value) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(value, null, 1)}\n`);
}
