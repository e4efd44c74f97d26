require('../bin/launch.cjs')('hooks/statusline');
