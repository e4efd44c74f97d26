// Has require() load what precompile.mjs made of a TypeScript file.
const { readFileSync } = require('node:fs');
const { dirname, join } = require('node:path');

const checkout = dirname(__dirname);
exports.compiledPath = (file) =>
  join(checkout, 'node_modules', '.cache', 'pan', `${file.slice(checkout.length)}.js`);

require.extensions['.ts'] = (module, file) =>
  module._compile(readFileSync(exports.compiledPath(file), 'utf8'), file);
