// The learnings that go into a brief: a few rules, and only where the work calls for them.
import { spell } from '../../../content/spelling';
import { rank } from '../../../text/ranking';
import { counted, estimateTokens } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { withinBudget } from '../budget';
import { patternFields, readLibrary, relevanceTo, ruleLine, showCommand, subjectsForCue } from './choose';

const TOKEN_BUDGET = 250;

export function adviceLines({ project, notify }: ReadContext, agent: string, cue: string): string[] {
  const { subjects, problems } = readLibrary(project);
  for (const { file, line, message } of problems) notify(`${file}, line ${line}: ${message}.`);
  const chosen = subjectsForCue(subjects, cue)
    .map(({ item }) => item)
    .filter((subject) => relevanceTo(agent, subject) !== 'low');
  const patterns = chosen.flatMap((subject) => subject.patterns);
  const bestFirst = new Set([...rank(patterns, cue, patternFields).map(({ item }) => item), ...patterns]);
  const { kept, dropped } = withinBudget([...bestFirst].map(ruleLine), TOKEN_BUDGET, estimateTokens);
  const rest = spell(`Left out: ${counted(dropped.length, 'rule')}, in \`${showCommand(chosen)}\`.`);
  return dropped.length > 0 ? [...kept, rest] : kept;
}
