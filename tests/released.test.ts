import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { helpText } from '../src/cli/install/options';
import { RESOURCES, TOOLS } from '../src/mcp/surface';
import { registry } from '../src/registry';
import { describeVerb, globalFlags } from '../src/verb/help';
import { findVerb } from '../src/verb/lookup';
import { siteWith } from './install/site';
import { checkout, snapshot } from './support/scratch';

const FOLDERS = ['bin', 'hooks', 'commands/pan', 'agents'];
const flagNames = (flags) => flags.map(({ name }) => name);

/** An alias stands as a verb of its own, so a verb may take a new name as long as the old one still leads to it. */
function verbs() {
  return registry
    .all()
    .flatMap(({ name, aliases = [] }) => [name, ...aliases])
    .map((name) => [
      `pan-tools ${name}`,
      flagNames(describeVerb(findVerb(registry, name.split(' ')).verb).flags),
    ]);
}

function mcpTools() {
  const argumentsOf = ({ takes = {}, ignores = [] }) => [...Object.keys(takes), ...ignores];
  return Object.entries(TOOLS).flatMap(([name, tool]) =>
    'actions' in tool
      ? Object.entries(tool.actions).map(([action, offer]) => [`mcp ${name} ${action}`, argumentsOf(offer)])
      : [[`mcp ${name}`, argumentsOf(tool)]],
  );
}

async function installedPaths() {
  const site = siteWith();
  await site.install('--all', { from: checkout });
  return Object.keys(snapshot(site.dir)).map((path) => [`installed ${path}`, []]);
}

/** Each name that a script may rely on, with its flags or arguments. */
async function offeredNow() {
  return new Map([
    ['pan-wizard', helpText().match(/(?<=^ +(?:-\w, )?)--?[\w-]+/gm)],
    ['pan-tools', flagNames(globalFlags())],
    ...verbs(),
    ...mcpTools(),
    ...Object.keys(RESOURCES).map((uri) => [`mcp ${uri}`, []]),
    ...FOLDERS.flatMap((folder) =>
      readdirSync(join(checkout, folder)).map((file) => [`${folder}/${file}`, []]),
    ),
    ...(await installedPaths()),
  ]);
}

let offering: ReturnType<typeof offeredNow> | undefined;

async function goneFrom(list: string) {
  const offered = await (offering ??= offeredNow());
  const lines = list.split(/\r?\n/).filter((line) => line && !line.startsWith('#'));
  return lines.flatMap((line) => {
    const [name, parts] = line.split(': ');
    if (!offered.has(name)) return [name];
    const gone = parts?.split(' ').filter((part) => !offered.get(name).includes(part)) ?? [];
    return gone.map((part) => `${name}: ${part}`);
  });
}

test('whatever was released is still there', async () => {
  assert.deepEqual(await goneFrom(readFileSync(join(__dirname, 'released.txt'), 'utf8')), []);
});

test('a released name or flag that is gone is named', async () => {
  const list = 'pan-tools phase remove: --force --gently\nmcp pan_bake: loaf\nagents/pan-baker.md\n';

  assert.deepEqual(await goneFrom(list), [
    'pan-tools phase remove: --gently',
    'mcp pan_bake',
    'agents/pan-baker.md',
  ]);
});
