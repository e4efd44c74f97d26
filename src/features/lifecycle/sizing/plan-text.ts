// A plan as the engine writes it: one task for each thing that was asked for, in the asker's own words.
import { withoutCode } from '../../../text/code-spans';
import type { DataRecord } from '../../../text/data';
import { oneLine } from '../../../text/lines';
import { renderFrontmatter } from '../../../text/yaml-render';
import { namedFiles } from './wording';

export interface TaskSketch {
  readonly name: string;
  readonly statement: string;
  readonly criteria: readonly string[];
  /** Where to start reading, if it names no file itself. */
  readonly leads?: string;
}

export interface PlanSketch {
  /** The frontmatter that says which plan this is, and where it stands among the others. */
  readonly identity: DataRecord;
  readonly objective: string;
  readonly tasks: readonly TaskSketch[];
  /** What must hold besides the tasks' own criteria. */
  readonly truths: readonly string[];
  readonly testCommand: string | undefined;
}

const PLAN_TAG = /<\/?(?:tasks?|name|files|action|verify|done|objective|behavior|feature)(?:\s[^<>]*)?>/gi;

/** A tag in backticks is only talked about, so `add <task>` in a requirement cannot open one of the plan's own. */
function asContent(text: string): string {
  const line = oneLine(text);
  const bare = withoutCode(line);
  const tick = bare.includes('`') ? '``' : '`';
  return line.replace(PLAN_TAG, (tag, at: number) => (bare[at] === '<' ? tick + tag + tick : tag));
}

const filesOf = ({ statement, criteria }: TaskSketch): string[] =>
  namedFiles([statement, ...criteria].join(' '));
const truthsOf = ({ statement, criteria }: TaskSketch): string[] =>
  (criteria.length > 0 ? criteria : [statement]).map(oneLine);

function taskText(task: TaskSketch, number: number, testCommand: string | undefined): string {
  const parts = {
    name: `Task ${number}: ${task.name}`,
    files: filesOf(task).join(', ') || (task.leads ?? 'Yours to find'),
    action: task.statement,
    verify: testCommand,
    done: task.criteria.join('; ') || 'A test shows it.',
  };
  const lines = Object.entries(parts).flatMap(([tag, text]) =>
    text ? `  <${tag}>${asContent(text)}</${tag}>` : [],
  );
  return ['<task type="auto">', ...lines, '</task>'].join('\n');
}

/** It promises no artifacts: a file that a requirement names may be one to delete, and the gate reads promises literally. */
export function planText({ identity, objective, tasks, truths, testCommand }: PlanSketch): string {
  const frontmatter = renderFrontmatter({
    ...identity,
    type: 'execute',
    files_modified: [...new Set(tasks.flatMap(filesOf))],
    autonomous: true,
    must_haves: { truths: [...new Set([...tasks.flatMap(truthsOf), ...truths])] },
  });
  return `${frontmatter.trimEnd()}

<objective>${asContent(objective)}</objective>

<tasks>
${tasks.map((task, index) => taskText(task, index + 1, testCommand)).join('\n')}
</tasks>

## Review Focus

None — no planner has read the code.
`;
}

export function quickPlanText(number: number, description: string, testCommand: string | undefined): string {
  return planText({
    identity: { phase: `quick-${number}`, plan: '01', wave: 1, depends_on: [] },
    objective: description,
    tasks: [{ name: 'Make the change', statement: description, criteria: [] }],
    truths: [],
    testCommand,
  });
}
