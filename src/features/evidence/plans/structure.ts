// Whether one plan has the parts that an executor and the gate need.
import type { Plan, Task } from '../../../planning/plan';
import { missingKeys } from '../../../planning/schemas';
import { asBoolean, asText } from '../../../text/data';
import { findTags, tagContent } from '../../../text/tags';
import { compiledPattern } from '../promises/key-links';
import { leadingPath } from '../promises/project-files';
import { allOf, type Problems } from './problems';

const CHECKPOINT_PARTS: Readonly<Record<string, readonly string[]>> = {
  'checkpoint:human-verify': ['what-built', 'how-to-verify'],
  'checkpoint:decision': ['decision', 'options'],
  'checkpoint:human-action': ['action'],
};

export function structureProblems(plan: Plan): Problems {
  const { data, problems } = plan.frontmatter;
  const errors = [
    ...problems.map(({ line, message }) => `Line ${line} of the frontmatter cannot be read: ${message}.`),
    ...missingKeys('plan', data).map((key) => `Missing required frontmatter field: ${key}`),
  ];
  const warnings: string[] = [];
  if (data.wave !== undefined && !/^\d+$/.test(asText(data.wave) ?? ''))
    errors.push('"wave" must be a whole number, such as 1.');
  if (plan.wave > 1 && plan.dependsOn.length === 0)
    warnings.push(`It is in wave ${plan.wave} but depends_on is empty. Name what it waits for.`);
  if (plan.tasks.some(({ isCheckpoint }) => isCheckpoint) && asBoolean(data.autonomous) !== false)
    errors.push('It has a checkpoint task, so set "autonomous: false".');
  // A TDD plan may describe one feature instead of tasks.
  if (plan.tasks.length === 0 && findTags(plan.source, 'feature').length === 0)
    errors.push('It has no <task>. Add one, with <name>, <files>, <action>, <verify> and <done>.');
  return allOf([{ errors, warnings }, ...plan.tasks.map(taskProblems), mustHaveProblems(plan)]);
}

function taskProblems(task: Task): Problems {
  const missing = (part: string): string => `Task ${task.number} is missing <${part}>. Add it.`;
  const errors = task.closed ? [] : [`Task ${task.number} has no closing </task>. Add it.`];
  if (!task.isCheckpoint) {
    errors.push(...(['name', 'action'] as const).filter((part) => !task[part]).map(missing));
    return {
      errors,
      warnings: (['files', 'verify', 'done'] as const).filter((part) => !task[part]).map(missing),
    };
  }
  const parts = CHECKPOINT_PARTS[task.type.toLowerCase()];
  if (!parts)
    errors.push(
      `Task ${task.number} has the type "${task.type}". Use one of ${Object.keys(CHECKPOINT_PARTS).join(', ')}.`,
    );
  return { errors, warnings: (parts ?? []).filter((part) => !tagContent(task.content, part)).map(missing) };
}

function mustHaveProblems({ mustHaves, frontmatter }: Plan): Problems {
  const { truths, artifacts, keyLinks, unstructured } = mustHaves;
  const warnings = unstructured.map(
    (sentence) =>
      `No program can check "${sentence}". Give an artifact a "path", and a key link "from", "to" and "pattern".`,
  );
  if (frontmatter.data.must_haves !== undefined && truths.length + artifacts.length + keyLinks.length === 0)
    warnings.push('must_haves is empty. List the truths and artifacts that prove the plan done.');
  for (const { from, pattern } of keyLinks) {
    if (!leadingPath(from) && !from.includes('/'))
      warnings.push(`The key link from "${from}" names no file. Give its path.`);
    if (pattern && !compiledPattern(pattern))
      warnings.push(`The pattern "${pattern}" is no regular expression, so it is looked for as plain text.`);
  }
  const outside = [...artifacts.map(({ path }) => path), ...keyLinks.map(({ from }) => from)].filter((path) =>
    /^(?:\.\.[\\/]|~|[a-z]:[\\/])/i.test(path),
  );
  return {
    errors: outside.map((path) => `${path} lies outside the project. Give paths from the project's root.`),
    warnings,
  };
}
