require('../dist/loader.js').launch('hooks/state-reinject');
