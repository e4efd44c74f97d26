// Closes a quick task: its summary, and its row in the state.
import { quickFilePath, type QuickTask } from '../../../planning/quick-record';
import { editState, withActivity } from '../../../planning/state/edit';
import { withQuickTask } from '../../../planning/state/sections';
import type { EditableTree } from '../../../planning/tree';
import { today } from '../../../platform/clock';
import { oneLine } from '../../../text/lines';
import { renderFrontmatter } from '../../../text/yaml-render';
import { clearSpentNotes } from '../session/spent-notes';
import type { QuickEvidence } from './evidence';
import { targetOf } from './steps';

export interface Outcome {
  readonly summary: string;
  readonly dropsTests: string | undefined;
  /** As list items. */
  readonly commits: readonly string[];
  readonly evidence: QuickEvidence;
}

const STATUSES: Readonly<Record<string, string>> = { passed: 'Verified', human_needed: 'Needs Review' };

export function closeQuickTask(
  tree: EditableTree,
  task: QuickTask,
  { summary, dropsTests, commits, evidence }: Outcome,
): string {
  const status = STATUSES[task.verified ?? ''] ?? (evidence.tests === 'not run' ? 'Untested' : 'Tested');
  const checks = [
    `Tests: ${evidence.tests}`,
    ...(dropsTests ? [`Tests were dropped on purpose: ${oneLine(dropsTests)}`] : []),
    ...evidence.notChecked.map((what) => `Not checked: ${what}`),
  ];
  const blocks = [
    renderFrontmatter({
      phase: targetOf(task),
      plan: '01',
      'key-files': { modified: evidence.files },
      completed: today(),
    }).trimEnd(),
    `# Quick Task ${task.number} Summary`,
    `**${oneLine(summary)}**`,
    ...(commits.length > 0 ? ['## Task Commits', commits.join('\n')] : []),
    '## Checks',
    checks.map((line) => `- ${line}`).join('\n'),
  ];
  tree.files.write(quickFilePath(tree, task, 'summary'), `${blocks.join('\n\n')}\n`);
  if (tree.has('state')) {
    const commit = /`(\w+)`/.exec(commits.at(-1) ?? '')?.[1];
    const row = {
      number: String(task.number),
      description: summary,
      date: today(),
      commit,
      status,
      directory: task.folder,
    };
    editState(tree, withQuickTask(row), ...withActivity(`Completed quick task ${task.number}: ${summary}`));
  }
  clearSpentNotes(tree);
  return status;
}
