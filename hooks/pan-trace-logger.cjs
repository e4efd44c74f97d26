require('../bin/launch.cjs')('hooks/trace-logger');
