// What can be learnt from a project's own papers without a model.
import { readDocument } from '../../planning/document';
import { isSerious } from '../../planning/finding-terms';
import type { LearningText } from '../../planning/learnings';
import { allPhases } from '../../planning/phases';
import { readSummary, type Summary } from '../../planning/summary';
import type { Tree } from '../../planning/tree';
import { clipped } from '../../text/columns';
import { fieldsIn, findField } from '../../text/fields';
import { readFindings } from '../evidence/findings/ledger';

const MAX_TITLE = 80;
const LEAST_TIMES_TOGETHER = 2;
/** A plan that touches more files than this says nothing about any two of them. */
const MAX_FILES_TO_PAIR = 20;

const titleOf = (text: string): string => clipped(text, MAX_TITLE);

export function learningsInPapers(tree: Tree): LearningText[] {
  const summaries = allPhases(tree).flatMap((phase) =>
    phase.summaries.map((path) => readSummary(tree, path)),
  );
  const established = summaries.flatMap(({ patterns, path }) =>
    patterns.map((detail) => ({ type: 'pattern', title: titleOf(detail), detail, files: [path] })),
  );
  return [...errorPatterns(tree), ...mendedFindings(tree), ...changedTogether(summaries), ...established];
}

function errorPatterns(tree: Tree): LearningText[] {
  const document = readDocument(tree, tree.path('patterns.md'));
  return (document?.sections ?? []).flatMap((section) => {
    const title = /^PAT-\d+:?\s*(.+)/i.exec(section.title)?.[1];
    if (!document || !title) return [];
    const [wrong, right] = ['wrong', 'right'].map(
      (label) => findField(fieldsIn(document, section), label)?.value,
    );
    return { type: 'error-resolution', title, detail: [wrong, right].filter(Boolean).join(' → '), files: [] };
  });
}

function mendedFindings(tree: Tree): LearningText[] {
  return readFindings(tree)
    .findings.filter((finding) => finding.status === 'fixed' && isSerious(finding))
    .map(({ id, agent, summary, where }) => ({
      type: 'error-resolution',
      title: titleOf(summary),
      detail: `${agent} found this (${id}), and it was fixed: ${summary}`,
      files: where ? [where] : [],
    }));
}

function changedTogether(summaries: readonly Summary[]): LearningText[] {
  const times = new Map<string, number>();
  for (const { keyFiles } of summaries) {
    const files = keyFiles.length > MAX_FILES_TO_PAIR ? [] : [...new Set(keyFiles)].sort();
    const pairs = files.flatMap((file, index) => files.slice(index + 1).map((other) => `${file}\n${other}`));
    for (const pair of pairs) times.set(pair, (times.get(pair) ?? 0) + 1);
  }
  return [...times]
    .filter(([, count]) => count >= LEAST_TIMES_TOGETHER)
    .map(([pair, count]) => ({
      type: 'co-change',
      title: `${pair.replace('\n', ' and ')} change together`,
      detail: `${count} plans changed both.`,
      files: pair.split('\n'),
    }));
}
