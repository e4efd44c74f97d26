// What an install adds to the request for a plain "hello", on each real host.
import { readPrompts } from '../../src/content/render';
import { samplePackage } from '../../tests/install/sample-package';
import { HOSTS, Sandbox } from '../../tests/real/support/sandbox';
import { checkout } from '../../tests/support/scratch';
import { printTable } from './measure';

const LIMITS = { claude: 8, codex: 8, gemini: 10, opencode: 10, copilot: 16 };
const GROWN = {
  commands: 60,
  offered: 15,
  agents: 24,
  description: 'Does one job of its own, said in about sixty characters here',
};

/** Gemini CLI sends the first 200 names of a project, level by level, so what PAN adds depends on what is there. */
const PROJECT = Object.fromEntries(
  Array.from({ length: 200 }, (_, index) => [`folder-${index % 10}/module-${index}.js`, '']),
);

/** Stand-ins for a catalogue that has grown, to show how much room is left. */
function grownPackage() {
  const numbered = (count: number, entry) =>
    Array.from({ length: count }, (_, index) => entry(`some-job-${index}`, index));
  const description = `description: ${GROWN.description}`;
  const files = Object.fromEntries([
    ...numbered(GROWN.commands - 1, (name, index) => [
      `commands/pan/${name}.md`,
      `---\n${description}\ntyped_only: ${index >= GROWN.offered - 1}\n---\nBody.\n`,
    ]),
    ...numbered(GROWN.agents - 2, (name) => [
      `agents/pan-${name}.md`,
      `---\n${description}\neffort: high\ntools: [read, edit, search, shell]\n---\nBody.\n`,
    ]),
  ]);
  return samplePackage({ runnable: true, files });
}

async function requestBytes(box: Sandbox) {
  const { main } = await box.prompt('hello');
  return Buffer.byteLength(JSON.stringify(main.requests[0].body));
}

async function run() {
  const { commands, agents } = readPrompts(checkout);
  const grown = grownPackage();
  const rows = [
    [
      'KB',
      'alone',
      'with all five',
      'the same, among 200 files',
      `${GROWN.commands} commands (${GROWN.offered} offered), ${GROWN.agents} agents`,
      'limit',
    ],
  ];
  for (const host of HOSTS) {
    const empty = { files: {}, bare: await requestBytes(new Sandbox(host)) };
    const filled = { files: PROJECT, bare: await requestBytes(new Sandbox(host, PROJECT)) };
    const row = [host];
    for (const [flag, from, { files, bare }] of [
      [`--${host}`, checkout, empty],
      ['--all', checkout, empty],
      ['--all', checkout, filled],
      [`--${host}`, grown, empty],
    ]) {
      const box = new Sandbox(host, files);
      await box.install([flag], from);
      row.push((((await requestBytes(box)) - bare) / 1000).toFixed(1));
    }
    rows.push([...row, String(LIMITS[host])]);
  }
  printTable(`Added to "hello" by ${commands.length} commands and ${agents.length} agents`, rows);
}

void run();
