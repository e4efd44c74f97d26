// Tally, the sample project, a few weeks on: four phases closed, one being built, one held up, and two ahead.
import { judge } from './judges';
import { emptyProject, type Project } from './project';

interface SamplePhase {
  name: string;
  goal: string;
  needs: number[];
  requirement: string;
  /** Each is its module and its objective. */
  plans?: [string, string][];
  done?: number;
  /** Days ago. */
  closed?: number;
  dollars?: number;
}

const PHASES: SamplePhase[] = [
  {
    name: 'Settle one bill',
    goal: 'Friends can work out what each pays for one meal',
    needs: [],
    requirement: 'A diner can split a bill into shares that add up to it exactly',
    plans: [
      ['split', 'Split an amount into shares'],
      ['tip', 'Add a tip to a bill'],
    ],
    closed: 15,
    dollars: 6.4,
  },
  {
    name: 'Remember debts',
    goal: 'Nobody has to pay up at the table',
    needs: [1],
    requirement: 'A diner can record who paid, and see who owes what',
    plans: [
      ['ledger', 'Keep a ledger of meals'],
      ['owes', 'Print what each person owes'],
    ],
    closed: 12,
    dollars: 9.1,
  },
  {
    name: 'Uneven shares',
    goal: 'Whoever had the lobster pays for the lobster',
    needs: [1],
    requirement: 'A diner can give each item to the people who had it',
    plans: [['items', 'Assign items to people']],
    closed: 8,
    dollars: 5.2,
  },
  {
    name: 'Groups',
    goal: 'Flatmates and colleagues keep separate tabs',
    needs: [2],
    requirement: 'A diner can keep a tab for each group',
    plans: [
      ['groups', 'Create and list groups'],
      ['members', 'Add and remove members'],
    ],
    closed: 3,
    dollars: 11.3,
  },
  {
    name: 'Settle up',
    goal: 'A group clears its debts in the fewest payments',
    needs: [3, 4],
    requirement: 'A group can see the fewest payments that clear its debts',
    plans: [
      ['balances', 'Net the debts into balances'],
      ['payments', 'Find the fewest payments'],
      ['settle', 'Add the settle command'],
    ],
    done: 2,
    dollars: 7.6,
  },
  {
    name: 'Import receipts',
    goal: 'A bill is read from a file instead of typed',
    needs: [4],
    requirement: 'A diner can import a receipt from CSV',
    plans: [['receipts', 'Read a receipt from CSV']],
    done: 0,
    dollars: 1.2,
  },
  {
    name: 'Monthly statement',
    goal: 'Each member gets one page a month',
    needs: [5, 6],
    requirement: 'A member can print a statement for a month',
  },
  {
    name: 'Reminders',
    goal: 'Old debts are not forgotten',
    needs: [5],
    requirement: 'A member is reminded of a debt after 30 days',
  },
];
const SHARES = { 'pan-planner': 0.22, 'pan-executor': 0.51, 'pan-reviewer': 0.16, 'pan-verifier': 0.11 };

const pad = (number: number) => String(number).padStart(2, '0');
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();
const phases = PHASES.map((phase, index) => ({
  plans: [],
  ...phase,
  number: index + 1,
  id: `TALLY-${pad(index + 1)}`,
  done: phase.done ?? phase.plans?.length ?? 0,
  folder: `phases/${pad(index + 1)}-${phase.name.toLowerCase().replaceAll(' ', '-')}`,
}));
type Phase = (typeof phases)[number];

function writeDocuments(project: Project) {
  const box = ({ closed }: Phase) => (closed ? '[x]' : '[ ]');
  const lines = (line: (phase: Phase) => string) => phases.map(line).join('\n');
  project.write('project.md', '# Tally\n\nA command-line helper for friends who share a restaurant bill.\n');
  project.write(
    'roadmap.md',
    `# Roadmap: Tally\n\n## Milestones\n\n- 🚧 **v1.0 First release** - Phases 1-8 (in progress)\n\n## Phases\n
${lines((phase) => `- ${box(phase)} **Phase ${phase.number}: ${phase.name}**${phase.closed ? ` (completed ${daysAgo(phase.closed).slice(0, 10)})` : ''}`)}\n
${lines(
  ({ number, name, goal, needs, id, requirement }) => `### Phase ${number}: ${name}
**Goal:** ${goal}
**Depends on:** ${needs.map((need) => `Phase ${need}`).join(', ') || 'Nothing'}
**Requirements:** ${id}
**Success Criteria** (what must be TRUE):
  1. ${requirement}
  2. Every amount that \`tally\` prints is exact to the cent\n`,
)}`,
  );
  project.write(
    'requirements.md',
    `# Requirements: Tally\n\n## v1 Requirements\n\n${lines((phase) => `- ${box(phase)} **${phase.id}**: ${phase.requirement}`)}\n
## Traceability\n\n| Requirement | Phase | Status |\n|---|---|---|\n${lines(({ id, number, closed }) => `| ${id} | Phase ${number} | ${closed ? 'Complete' : 'Pending'} |`)}\n`,
  );
  project.write(
    'state.md',
    `# Project State\n\n## Current Position\n\n**Current Phase:** 5\n**Status:** In progress\n\n### Decisions\n
- [Phase 4]: A member who leaves keeps their debts — otherwise the tab would not add up\n
### Blockers/Concerns\n\n- Receipts from two of the three till makers use a decimal comma; no sample file yet\n`,
  );
}

function commit(project: Project, subject: string, days: number) {
  Object.assign(project.env, { GIT_AUTHOR_DATE: daysAgo(days), GIT_COMMITTER_DATE: daysAgo(days) });
  project.commitAll(subject);
}

function build(project: Project, { number, folder, plans, done, closed, id }: Phase) {
  const planId = (index: number) => `${pad(number)}-${pad(index + 1)}`;
  plans.forEach(([module, objective], index) =>
    project.write(
      `${folder}/${planId(index)}-plan.md`,
      `---\nwave: ${index + 1}\ndepends_on: [${index > 0 ? planId(index - 1) : ''}]\nfiles_modified: [src/${module}.js, test/${module}.test.js]\nrequirements: [${id}]\n---\n
<objective>${objective}</objective>\n\n<task type="auto"><name>Test it</name></task>\n<task type="auto"><name>Write it</name></task>\n`,
    ),
  );
  commit(project, `docs(${pad(number)}): plan phase ${number}`, closed ? closed + 2 : 1);
  plans.slice(0, done).forEach(([module, objective], index) => {
    project.writeFile(`src/${module}.js`, `exports.${module} = (cents) => cents;\n`);
    project.writeFile(`test/${module}.test.js`, `// ${id}\nrequire('../src/${module}.js');\n`);
    project.write(
      `${folder}/${planId(index)}-summary.md`,
      `---\nduration: ${7 + module.length}min\nkey-decisions:\n  - Amounts in ${module}.js are whole cents\n---\n\n# Summary\n\n**Built in src/${module}.js, with its tests**\n`,
    );
    commit(project, `feat(${planId(index)}): ${objective.toLowerCase()}`, closed ? closed + 1 : 1);
  });
  if (closed)
    project.write(
      `${folder}/${pad(number)}-verification.md`,
      '---\nstatus: passed\nscore: 2/2 truths verified\n---\n',
    );
}

function ledger() {
  return phases.flatMap(({ number, closed = 0, dollars }) =>
    Object.entries(dollars ? SHARES : {}).map(([agent, share], step) => {
      const tokens = Math.round(dollars * share * 30_000);
      const usage = {
        input_tokens: tokens,
        output_tokens: tokens >> 1,
        cache_read_tokens: tokens * 20,
        requests: tokens >> 11,
      };
      const ts = daysAgo(closed + [2, 1, 0, 0][step]);
      return `${JSON.stringify({ v: 5, ts, agent, phase: String(number), ...usage, cost_usd: dollars * share })}\n`;
    }),
  );
}

export async function midFlight() {
  const project = emptyProject();
  writeDocuments(project);
  for (const phase of phases) if (phase.plans.length > 0) build(project, phase);
  project.write('metrics/tokens.jsonl', ledger().join(''));
  const finding = (severity: string, where: string, summary: string) => ({
    class: 'defect',
    severity,
    where,
    summary,
  });
  const found = [
    finding('medium', 'src/members.js:1', 'Two members whose names differ only in case share one balance'),
    finding('low', 'src/groups.js:1', 'The list of groups is in the order of creation, not of name'),
    finding('low', 'test/members.test.js:1', 'No test removes the last member of a group'),
  ];
  await judge(project, found, { verdict: 'PASS', outcome: 'pass' }, 'review', phases[3].folder);
  const flaw = finding(
    'high',
    '06-01-plan.md',
    'No task rejects a receipt whose items do not add up to its total',
  );
  await judge(
    project,
    [flaw],
    { agent: 'pan-plan-checker', verdict: 'issues_found' },
    'plan-check',
    phases[5].folder,
  );
  return project;
}
