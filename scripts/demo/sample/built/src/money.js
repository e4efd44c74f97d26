function toCents(text) {
  if (!/^\d+(\.\d{1,2})?$/.test(text ?? '')) throw new Error(`"${text}" is not an amount`);
  return Math.round(Number(text) * 100);
}

function format(cents) {
  return (cents / 100).toFixed(2);
}

function percentOf(cents, percent) {
  return Math.round((cents * percent) / 100);
}

module.exports = { toCents, format, percentOf };
