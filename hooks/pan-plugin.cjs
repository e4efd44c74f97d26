// OpenCode loads this into its own runtime, which has no use for V8's compiled code.
module.exports = require('../dist/hosts/hooks/opencode-plugin.js');
