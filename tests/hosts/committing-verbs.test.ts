import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { COMMITTING_VERBS } from '../../src/hosts/codex';

const FEATURES = resolve(__dirname, '../../src/features');
const WRITERS = [
  'repo/committing.ts#withCommitLock',
  'repo/checkout.ts#changeWithGit',
  'repo/merge-requests.ts#saveRequest',
];

/** These write into .git too, and are left for Codex to ask about, or to do without. */
const KEPT_IN_THE_SANDBOX = {
  'they exist to run other programs': [
    'test run',
    'test detect',
    'debug repro',
    'debug resolve',
    'review cross-family',
    'merge request',
    'merge setup',
    'projects upgrade',
  ],
  'they can lose work, or reach another machine': [
    'git rollback',
    'git stash save',
    'git stash pop',
    'git stash drop',
    'git sync',
    'worktree remove',
    'worktree cleanup',
    'whatif cleanup',
  ],
  'they write outside the project': ['worktree create', 'whatif prepare', 'army equip'],
};

/** Each top-level declaration under src/features, with the declarations that it mentions. */
function declarations() {
  const files = readdirSync(FEATURES, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  return files.flatMap((file) => {
    const path = join(FEATURES, file);
    const source = readFileSync(path, 'utf8');
    const homes = new Map<string, string>();
    for (const [, names, from] of source.matchAll(/^import \{([^}]*)\} from '(\.[^']*)'/gm))
      for (const [, name, alias] of names.matchAll(/(\w+)(?: as (\w+))?/g))
        homes.set(alias ?? name, `${resolve(dirname(path), from)}.ts#${name}`);
    return source.split(/^(?=(?:export )?(?:async )?(?:function|const|class)\b)/m).flatMap((text) => {
      const name = /^(?:export )?(?:async )?(?:function\*?|const|class) (\w+)/.exec(text)?.[1];
      const code = text.replaceAll(/\/\*[^]*?\*\/|\/\/.*|'[^'\n]*'/g, '');
      const words = [...code.matchAll(/(?<!\w|[^.]\.)\w+\b(?!:)/g)];
      const uses = words.map(([word]) => homes.get(word) ?? `${path}#${word}`);
      const verb = text.includes("effect: 'read'")
        ? undefined
        : /defineVerb\(\{\s+name: '([^']+)'/.exec(text)?.[1];
      return name ? { id: `${path}#${name}`, uses, verb } : [];
    });
  });
}

function verbsThatWriteIntoGit() {
  const all = declarations();
  const writers = new Set(WRITERS.map((id) => join(FEATURES, id)));
  for (const writer of writers) for (const { id, uses } of all) if (uses.includes(writer)) writers.add(id);
  return all.flatMap(({ id, verb }) => (verb && writers.has(id) ? verb : []));
}

test("every verb that writes into .git is let out of Codex's sandbox, or kept in for a reason", () => {
  const decided = [...COMMITTING_VERBS, ...Object.values(KEPT_IN_THE_SANDBOX).flat()];
  const writers = verbsThatWriteIntoGit();
  assert.ok(writers.includes('plan close'), 'the search finds no writer');
  assert.deepEqual(
    writers.filter((verb) => !decided.includes(verb)),
    [],
  );
});
