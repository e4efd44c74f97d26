const { format, toCents } = require('../money.js');

function run([bill, count]) {
  if (!/^[1-9]\d?$/.test(count ?? '')) throw new Error('Give the number of people, from 1 to 99');
  const [cents, people] = [toCents(bill), Number(count)];
  const share = (index) => Math.floor(cents / people) + (index < cents % people ? 1 : 0);
  return Array.from({ length: people }, (_, index) => format(share(index))).join(' ');
}

module.exports = { run };
