// What may be amiss with a write, as far as its path and text show. ruling.ts reads the project to be sure.
import { isGenerated, isTestPath } from '../../features/evidence/changes/file-kinds';
import { findSecrets, isSecretFile, type Secret } from '../../features/repo/secrets';
import { exists } from '../../platform/files';
import type { ProjectCall } from '../hook';
import type { Write } from './writes';

export type Concern = { readonly write: Write } & (
  | { readonly rule: 'credential'; readonly secrets: readonly Secret[] }
  | { readonly rule: 'engine_state'; readonly instead: string }
  | { readonly rule: 'judge_write'; readonly judge: string }
  | { readonly rule: 'undeclared_test' }
);

/** The files that only the engine writes, by their path in a tree, and what to do instead. */
const ENGINE_FILES: readonly (readonly [RegExp, string])[] = [
  [/^state\.md$/i, 'Use the verbs that `pan-tools help state` lists.'],
  [/^findings\.jsonl$/i, 'Use `pan-tools findings record` or `pan-tools findings dispose`.'],
  [/^notes\.jsonl$/i, 'Use `pan-tools notes propose`. Only the user approves or withdraws a note.'],
  [/^journal\.jsonl$/i, 'Use `pan-tools journal add`.'],
  [/(?:^|[/-])test-baseline\.json$/i, '`pan-tools test run --baseline` records it.'],
  [/(?:^|[/-])questions\.json$/i, 'Use `pan-tools plan ask` or `pan-tools plan answer`.'],
  [/^metrics\/tokens\.jsonl$/i, 'Use `pan-tools cost append` or `pan-tools cost rebuild`.'],
  [/^optimization\/(?:traces\/|current-session$)/i, 'Use `pan-tools optimize trace log`.'],
  [/^\.pan(?:\/|$)/i, 'It holds the lock, the journal and test records. Leave it to the engine.'],
];

/** A plugin's agents have its name in front. */
const JUDGE = /^(?:\w+:)?(pan-(?:[\w-]+-)?(?:verifier|reviewer|checker|hardener|auditor))$/;

export function concernsOf({ event }: ProjectCall, write: Write): Concern[] {
  const { path, inTree, added, file } = write;
  const concerns: Concern[] = [];
  const secrets = isSecretFile(path) ? [] : findSecrets(added);
  if (secrets.length > 0) concerns.push({ rule: 'credential', write, secrets });

  if (inTree !== undefined) {
    const own = inTree.replace(/^tracks\/[^/]+\//, '');
    const instead = ENGINE_FILES.find(([pattern]) => pattern.test(own))?.[1];
    return instead ? [...concerns, { rule: 'engine_state', write, instead }] : concerns;
  }
  const judge = JUDGE.exec(event.agent?.name ?? '')?.[1];
  if (judge && !isGenerated(path)) concerns.push({ rule: 'judge_write', write, judge });
  else if (isTestPath(path) && exists(file)) concerns.push({ rule: 'undeclared_test', write });
  return concerns;
}
