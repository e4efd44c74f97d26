require('../dist/loader.js').launch('hooks/guard');
