require('../dist/loader.js').launch('hooks/trace-logger');
