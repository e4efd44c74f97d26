require('../bin/launch.cjs')('hooks/stop-guard');
