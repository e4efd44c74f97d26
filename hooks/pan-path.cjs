require('../bin/launch.cjs')('hooks/path');
