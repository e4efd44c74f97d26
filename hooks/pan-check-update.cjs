require('../bin/launch.cjs')('hooks/check-update');
