const { format, percentOf, toCents } = require('../money.js');

function run([bill, percent]) {
  if (!/^\d+$/.test(percent ?? '')) throw new Error('Give the tip as a whole percentage');
  const cents = toCents(bill);
  return format(cents + percentOf(cents, Number(percent)));
}

module.exports = { run };
