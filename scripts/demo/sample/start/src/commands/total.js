const { format, toCents } = require('../money.js');

function run(amounts) {
  return format(amounts.reduce((sum, amount) => sum + toCents(amount), 0));
}

module.exports = { run };
