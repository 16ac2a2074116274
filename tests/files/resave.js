// Prints each fixture as stridewise saves it, for `generate.py --check`.
const { base64, READABLE } = require('./fixtures');

for (const { format, name, tensors, file, load, save, metadata } of READABLE) {
  const variants = format === 'npz' ? [{}, { compress: true }] : [metadata ? { metadata } : {}];
  for (const options of variants) {
    console.log(JSON.stringify({ format, name, tensors, file: base64(save(load(file), options)) }));
  }
}
