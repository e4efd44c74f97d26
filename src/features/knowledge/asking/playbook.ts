// The agents' memories as one page for a person, sorted by subject.
import { allMemories } from '../../../planning/memory';
import type { Tree } from '../../../planning/tree';
import type { Environment } from '../../../platform/environment';
import { groupBy } from '../../../text/groups';
import { rank } from '../../../text/ranking';
import { MAX_LESSON } from '../memory/record';
import { describeRemoval, sortEntries, type Withheld, wordingOf } from '../memory/standing';
import { entryText } from '../../../planning/state/lists';
import { shown } from '../others-text';

export const PLAYBOOK_MARK = '<!-- pan-playbook: 1 -->';
const OTHER = 'Other lessons';
const SUBJECTS = Object.entries({
  Security: 'secret credential password injection sanitize escape permission auth security',
  Testing: 'test assert mock fixture flaky coverage',
  Data: 'database migration schema query transaction sql index lock',
  Performance: 'slow fast cache latency performance batch',
  Planning: 'plan phase requirement scope wave estimate',
  'Tools and builds': 'build install dependency compile lint deploy git commit script',
  Conventions: 'convention name style format prefer layout',
  Pitfalls: 'beware avoid careful gotcha break fail bug crash',
});

export function makePlaybook(
  tree: Tree,
  env: Environment,
): { content: string; count: number; sections: Record<string, number>; withheld: Withheld[] } {
  const sorted = allMemories(tree).map((memory) => ({ memory, ...sortEntries(tree, memory) }));
  const all = sorted.flatMap(({ memory, sound }) =>
    sound.map((entry) => ({ ...entry, agent: memory.agent })),
  );
  const lessons = [...groupBy(all, ({ text }) => wordingOf(text)).values()].map((same) => {
    const text = same[0]?.text ?? '';
    const origins = new Set([...same.map(({ agent }) => agent), ...same.flatMap(({ cites }) => cites)]);
    const line = shown(`${text} (${[...origins].join(', ')})`, 2 * MAX_LESSON, env).replaceAll('<', '\\<');
    const subject = rank(SUBJECTS, text, ([, words]) => [[words, 1]])[0]?.item[0] ?? OTHER;
    return { subject, line: `- ${entryText(line)}` };
  });
  const bySubject = groupBy(lessons, ({ subject }) => subject);
  const chapters = [...SUBJECTS.map(([title]) => title), OTHER].flatMap((title) => {
    const lines = bySubject.get(title)?.map(({ line }) => line);
    return lines ? `## ${title}\n\n${lines.join('\n')}` : [];
  });
  const opening = `${PLAYBOOK_MARK}\n# Playbook\n\n\`pan-tools knowledge playbook\` writes this page from the agents' memories, and replaces it each time.`;
  return {
    content: `${[opening, ...chapters].join('\n\n')}\n`,
    count: lessons.length,
    sections: Object.fromEntries([...bySubject].map(([title, { length }]) => [title, length])),
    withheld: sorted.flatMap(({ memory, withheld }) => withheld.map((one) => describeRemoval(memory, one))),
  };
}
