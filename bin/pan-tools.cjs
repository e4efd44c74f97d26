#!/usr/bin/env node
const loader = `${__dirname}/../dist/loader.js`;
require(require('node:fs').existsSync(loader) ? loader : './unbuilt.cjs').launch(
  'cli/main',
  process.argv.slice(2, 4),
);
