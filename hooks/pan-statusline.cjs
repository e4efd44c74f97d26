require('../dist/loader.js').launch('hooks/statusline');
