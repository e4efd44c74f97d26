require('../bin/launch.cjs')('hooks/cost-logger');
