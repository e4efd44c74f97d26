// Has require() load what precompile.mjs made of a TypeScript file.
const { existsSync, readFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join } = require('node:path');

const checkout = dirname(__dirname);
exports.compiledPath = (file) =>
  join(checkout, 'node_modules', '.cache', 'pan', `${file.slice(checkout.length)}.js`);

require.extensions['.ts'] = (module, file) =>
  module._compile(readFileSync(exports.compiledPath(file), 'utf8'), file);

// Node would try four other names first, which is a fifth of the time that a test file takes to load.
const resolveFilename = Module._resolveFilename;
Module._resolveFilename = (request, parent, ...rest) => {
  const file =
    request.startsWith('.') && parent?.filename?.endsWith('.ts') && `${join(parent.path, request)}.ts`;
  return file && existsSync(file) ? file : resolveFilename.call(Module, request, parent, ...rest);
};
