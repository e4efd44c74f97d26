module.exports = require('../dist/loader.js').load('hosts/hooks/opencode-plugin');
