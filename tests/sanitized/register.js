// With `node --require` of this file, require('stridewise') gives the sanitized build.
const ordinary = require.resolve('stridewise');
require('../../build/sanitized');
require.cache[ordinary] = require.cache[require.resolve('../../build/sanitized')];
