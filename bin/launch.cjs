const { existsSync, writeSync } = require('node:fs');
const { dirname } = require('node:path');

/** Runs `main()` of a built module. */
module.exports = (name) => {
  const loader = `${__dirname}/../dist/platform/module-pack.js`;
  if (existsSync(loader)) return require(loader).openModules().load(name).main();
  writeSync(2, `Error: PAN is not built.\nRun "npm install" in ${dirname(__dirname)}.\n`);
  process.exitCode = 1;
};
