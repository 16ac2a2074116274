// Prints each fixture as stridewise saves it, for `generate.py --check`.
const { base64, READABLE } = require('./fixtures');

for (const { format, name, tensors, file, load, save, metadata } of READABLE) {
  const saved = save(load(file), metadata ? { metadata } : undefined);
  console.log(JSON.stringify({ format, name, tensors, file: base64(saved) }));
}
