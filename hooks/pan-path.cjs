require('../dist/loader.js').launch('hooks/path');
