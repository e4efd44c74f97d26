require('../bin/launch.cjs')('hooks/guard');
