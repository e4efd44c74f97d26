const { existsSync, writeSync } = require('node:fs');

/** Runs `main()` of a built module. `words` tell kinds of call apart, for the loader's cache. */
module.exports = (name, words) => {
  const loader = `${__dirname}/../dist/loader.js`;
  if (existsSync(loader)) return require(loader).launch(name, words);
  writeSync(
    2,
    `Error: PAN is not built.\nRun "npm install" in ${require('node:path').dirname(__dirname)}.\n`,
  );
  process.exitCode = 1;
};
