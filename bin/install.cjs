#!/usr/bin/env node
const loader = `${__dirname}/../dist/loader.js`;
require(require('node:fs').existsSync(loader) ? loader : './unbuilt.cjs').launch('cli/install/main');
