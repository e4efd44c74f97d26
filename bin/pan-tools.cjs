#!/usr/bin/env node
const words = process.argv.slice(2, 4).filter((word) => /^[a-z][a-z-]{0,30}$/.test(word));
require('./launch.cjs')('cli/main', words);
