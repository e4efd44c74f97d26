#!/usr/bin/env node
require('./launch.cjs')('cli/install/main');
