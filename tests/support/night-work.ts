// What each agent does in an unattended run of the bakery. The stand-in hosts and the scripted model share it.
import { planText, summaryText, treeFiles, type TreeSketch, verificationText } from './trees';

export type Deed = { write: string; text: string } | { engine: string };

const NAMES = ['dough', 'oven', 'boxes'];

/** `check.sh` fails while any file under src/ says "burnt". */
export const BAKERY_FILES = {
  'check.sh':
    'echo 1..1\nif grep -rq burnt src; then echo "not ok 1 - nothing is burnt"; exit 1; fi\necho "ok 1 - nothing is burnt"\n',
  'src/shop.js': 'exports.open = true;\n',
};

export function bakery(
  phases: TreeSketch['phases'],
  { workflow = {}, ...config }: Record<string, object | string> = {},
): TreeSketch {
  const usual = { test_command: 'sh check.sh', ceremony: 'full', mutation_gate: 'off' };
  return { phases, config: { workflow: { ...usual, ...(workflow as object) }, ...config } };
}

const OWN_STEPS = { fixer: '# Making CI pass', describer: '# From an idea to a project' };

/** The task in a unit's prompt. */
export function taskIn(prompt: string) {
  const [, engine, role, target] =
    /# Your task[^`]*`([^`]+) brief ([\w-]+) ?([\d-]*)[^`]*`/.exec(prompt) ?? [];
  const own = Object.keys(OWN_STEPS).find((name) => prompt.includes(OWN_STEPS[name]));
  return { engine, role: role ?? own, target };
}

let looks = 0;

/** `plan` is the number of the plan that a planner writes. `code` is what an executor builds. */
export function deedsFor(prompt: string, { plan = '01', code = 'fresh' } = {}): Deed[] {
  const { role, target } = taskIn(prompt);
  const number = Number.parseInt(target);
  const [padded, name] = [`0${number}`, NAMES[number - 1]];
  const [phase, file] = [`${padded}-${name}`, `src/${name}.js`];
  const path = (kind: string) => `.planning/phases/${phase}/${padded}-${kind}.md`;
  const report = (kind: string, text: string) => [
    { write: path(kind), text: `${text}\nLook ${++looks}\n` },
    { engine: `findings record --phase ${number} --file ${path(kind)}` },
  ];
  const verdict = `\`\`\`pan-verdict\n${JSON.stringify({ contract: '1.0', agent: `pan-${role}`, phase: String(number), outcome: 'pass', findings: [] })}\n\`\`\`\n`;
  const built = target?.slice(3);
  const tree = treeFiles(bakery(['Dough']));
  const papers = (...names: string[]) =>
    names.map((paper) => ({ write: `.planning/${paper}`, text: tree[paper] }));
  const deeds = {
    describer: () => papers('project.md', 'requirements.md'),
    roadmapper: () => [...papers('roadmap.md'), { engine: 'roadmap submit' }],
    planner: () => [
      {
        write: path(`${plan}-plan`),
        text: `${planText({ phase, plan, file, requirement: `BAKE-${padded}` })}\n## Review Focus\n\nNone — it is one line.\n`,
      },
      { engine: `plan submit ${number}` },
    ],
    executor: () => [
      { write: file, text: `exports.${name} = '${code} ${built}';\n` },
      { engine: `commit "feat(${target}): add the ${name}" --files ${file}` },
      { write: path(`${built}-summary`), text: summaryText({ phase, plan: built }) },
      { engine: `plan close ${target}` },
    ],
    'plan-checker': () => report('plan-check', verdict),
    reviewer: () => report('review', verdict),
    verifier: () => report('verification', verificationText({ phase })),
  };
  return deeds[role]();
}
