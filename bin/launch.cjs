const { existsSync, writeSync } = require('node:fs');
const { join } = require('node:path');

/** Runs `main()` of a built module. */
module.exports = (name) => {
  const loader = join(__dirname, '..', 'dist', 'platform', 'module-pack.js');
  if (existsSync(loader)) return require(loader).openModules(name).load(name).main();
  writeSync(2, `Error: PAN is not built.\nRun "npm install" in ${join(__dirname, '..')}.\n`);
  process.exitCode = 1;
};
