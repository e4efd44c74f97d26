require('../bin/launch.cjs')('hooks/state-reinject');
