const { readdirSync } = require('node:fs');

const commands = readdirSync(`${__dirname}/commands`).map((file) => file.replace('.js', ''));
const [name, ...args] = process.argv.slice(2);
try {
  if (!commands.includes(name)) throw new Error(`Usage: tally ${commands.join('|')} ...`);
  console.log(require(`./commands/${name}.js`).run(args));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
