import { createRequire } from 'node:module';

const load = process.argv[2] === 'import' ? (name) => import(name) : createRequire(import.meta.url);
const start = performance.now();
await load('stridewise');
const elapsed = performance.now() - start;
console.log(elapsed);
