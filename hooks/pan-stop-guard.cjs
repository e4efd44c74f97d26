require('../dist/loader.js').launch('hooks/stop-guard');
