require('../dist/loader.js').launch('hooks/cost-logger');
