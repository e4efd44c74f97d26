require('../dist/loader.js').launch('hooks/check-update');
