#!/usr/bin/env node
// Installed as mcp/server.cjs, so the path goes by way of the engine's folder.
require('../dist/loader.js').launch('mcp/main');
