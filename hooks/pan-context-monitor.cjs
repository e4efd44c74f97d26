require('../dist/loader.js').launch('hooks/context-monitor');
