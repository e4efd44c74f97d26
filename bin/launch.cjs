const { existsSync, writeSync } = require('node:fs');
const { join } = require('node:path');

/** Runs `main()` of a built module. */
module.exports = (name) => {
  const file = join(__dirname, '..', 'dist', `${name}.js`);
  if (existsSync(file)) return require(file).main();
  writeSync(2, `Error: PAN is not built.\nRun "npm install" in ${join(__dirname, '..')}.\n`);
  process.exitCode = 1;
};
