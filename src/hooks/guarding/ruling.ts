// Confirms the guard's concerns against the project, and words the reply.
import { spell } from '../../content/spelling';
import { unlessDamaged } from '../../error';
import { hasBegun } from '../../features/evidence/changes/baseline';
import { declaredBy } from '../../features/evidence/plans/declared';
import type { Reply } from '../../hosts/hooks/event';
import { setting } from '../../planning/config';
import { hasConflictMarker } from '../../planning/document';
import { openPhases } from '../../planning/phases';
import { readPhasePlans } from '../../planning/plan';
import type { Tree } from '../../planning/tree';
import { fileFacts, MAX_FILE_BYTES, textOfFile } from '../../platform/files';
import { askGit, literalPath } from '../../platform/git';
import { noteOf, type ProjectCall } from '../hook';
import { treeOf } from '../project';
import { trace } from '../tracing';
import type { Concern } from './concerns';
import type { Write } from './writes';

const MOST_NAMED = 5;

/** A named pipe has no size, and reading it would never end. */
function currentText({ file }: Write): string {
  const facts = fileFacts(file);
  return facts?.kind === 'file' && facts.size > 0 && facts.size <= MAX_FILE_BYTES ? textOfFile(file) : '';
}

/** The phase being built, if none of its plans lists this test and the test is older than the phase. */
function phaseNotDeclaring(call: ProjectCall, tree: Tree, { path }: Write): string | undefined {
  const building = openPhases(tree).filter((phase) => hasBegun(tree, phase));
  if (building.length === 0 || declaredBy(building.flatMap((phase) => readPhasePlans(tree, phase)))(path))
    return undefined;
  const isNew =
    askGit({ dir: tree.root.projectDir, env: call.env }, 'ls-files', '--', literalPath(path)) === '';
  return isNew ? undefined : building[0]?.number;
}

/** Undefined if all is well after all. It never repeats a secret. */
function complaint(call: ProjectCall, tree: Tree, concern: Concern): string | undefined {
  const { write } = concern;
  const { path } = write;
  const isIgnored = (): boolean =>
    askGit({ dir: tree.root.projectDir, env: call.env }, 'check-ignore', '--', `./${path}`) !== undefined;
  switch (concern.rule) {
    case 'credential': {
      const before = currentText(write);
      const secret = concern.secrets.find(({ value }) => !before.includes(value));
      if (!secret || isIgnored()) return undefined;
      return `This puts a credential (${secret.kind}) into ${path}, which git does not ignore. Read it from the environment or from an ignored file, and give a test a plain placeholder.`;
    }
    case 'engine_state':
      // No verb reads a file that is in the middle of a merge.
      if (hasConflictMarker(currentText(write))) return undefined;
      return `${path} is the engine's to write, which keeps it in step with the other files. ${spell(concern.instead)}`;
    case 'judge_write':
      if (isIgnored()) return undefined;
      return `${concern.judge} judges the work and must not change ${path}. Report what you found, and experiment in a temporary folder outside the project, by its full path.`;
    case 'undeclared_test': {
      const phase = phaseNotDeclaring(call, tree, write);
      return (
        phase &&
        `${path} is an existing test that no plan of phase ${phase} lists in files_modified. The gate refuses a phase that weakens such a test, so mend the code rather than the test, or say in your summary why the test was wrong.`
      );
    }
  }
}

export function ruleOn(call: ProjectCall, concerns: readonly Concern[]): Reply | undefined {
  const tree = treeOf(call);
  const faults = concerns.flatMap((concern) => {
    const text = unlessDamaged(() => complaint(call, tree, concern));
    return text ? { rule: concern.rule, path: concern.write.path, text } : [];
  });
  const enforces = unlessDamaged(() => setting(tree, 'hooks.guard')) === 'enforce';
  // A test may have to change, and only the gate can tell whether it got weaker.
  const refused = enforces ? faults.filter(({ rule }) => rule !== 'undeclared_test') : [];
  const denies = refused.length > 0;
  const told = (
    denies ? refused : faults.filter(({ rule, path }) => call.memo.isFirst(`guard ${rule} ${path}`))
  ).slice(0, MOST_NAMED);
  for (const { rule, path, text } of told) {
    const context = { rule, file: path, denied: denies };
    unlessDamaged(() =>
      trace(call, { type: 'guard', category: rule, description: text, impact: 'major', context }),
    );
  }
  const texts = told.map(({ text }) => `PAN guard: ${text}`);
  return denies ? { kind: 'deny', text: texts.join('\n') } : noteOf(...texts);
}
