require('../bin/launch.cjs')('hooks/context-monitor');
