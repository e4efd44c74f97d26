import { PanError } from '../error';
import { asBoolean, asList, asNumber, asText, asTexts, type Data, isRecord, valueAt } from '../text/data';
import { type Frontmatter, readFrontmatter } from '../text/frontmatter';
import { normalized } from '../text/lines';
import { findSection, spanOf, textOf } from '../text/markdown';
import { findTags, tagContent } from '../text/tags';
import { type PlanningDocument, requireDocument } from './document';
import { type PlanFiles, planNumber } from './phase-folders';
import { leadingPhaseId } from './phase-id';
import { findPhase, type Phase } from './phases';
import { parseRequirementIds } from './requirement-ids';
import type { Tree } from './tree';

export interface Artifact {
  readonly path: string;
  readonly provides: string | undefined;
  readonly minLines: number | undefined;
  /** Literal text. */
  readonly contains: readonly string[];
  readonly exports: readonly string[];
}

export interface KeyLink {
  readonly from: string;
  readonly to: string;
  readonly via: string | undefined;
  /** A regular expression. */
  readonly pattern: string | undefined;
}

export interface MustHaves {
  readonly truths: readonly string[];
  readonly artifacts: readonly Artifact[];
  readonly keyLinks: readonly KeyLink[];
  /** Artifacts and links that are written as sentences, which no program can check. */
  readonly unstructured: readonly string[];
}

export interface Task {
  /** Counted from 1. */
  readonly number: number;
  /** `auto`, or `checkpoint:` and its kind. */
  readonly type: string;
  readonly isCheckpoint: boolean;
  readonly closed: boolean;
  /** Everything between its tags. */
  readonly content: string;
  readonly name: string | undefined;
  readonly files: string | undefined;
  readonly action: string | undefined;
  readonly verify: string | undefined;
  readonly done: string | undefined;
}

/** What a plan's frontmatter says. */
export interface PlanHead extends PlanningDocument {
  readonly frontmatter: Frontmatter;
  readonly type: string;
  readonly wave: number;
  /** As written: `02-01`, `01`, or now and then prose. */
  readonly dependsOn: readonly string[];
  readonly filesModified: readonly string[];
  readonly requirements: readonly string[];
  readonly closesGaps: boolean;
  readonly mustHaves: MustHaves;
}

export interface Plan extends PlanHead {
  readonly autonomous: boolean;
  readonly objective: string | undefined;
  readonly tasks: readonly Task[];
}

export interface PhasePlan extends Plan, PlanFiles {}

export interface PhasePlanHead extends PlanHead, PlanFiles {}

/** Far cheaper than `readPlan`, for whatever goes through the plans of many phases. */
export function readPlanHead(tree: Tree, path: string): PlanHead {
  const document = requireDocument(tree, path);
  const frontmatter = readFrontmatter(document.source, document.lines);
  const { data } = frontmatter;
  return {
    frontmatter,
    type: asText(data.type) ?? 'execute',
    wave: asNumber(data.wave) ?? 1,
    dependsOn: commaSeparated(data.depends_on).filter((id) => !/^none$/i.test(id)),
    filesModified: commaSeparated(data.files_modified ?? data['files-modified']),
    requirements: parseRequirementIds(asTexts(data.requirements).join(', ')),
    closesGaps: asBoolean(data.gap_closure) ?? false,
    mustHaves: readMustHaves(data.must_haves),
    ...document,
  };
}

export function readPlan(tree: Tree, path: string): Plan {
  const head = readPlanHead(tree, path);
  const body = normalized(head.source.slice(spanOf(head, head).start));
  const tasks = findTags(body, 'task').map(
    ({ attributes: { type = 'auto' }, content, closed }, index): Task => {
      const [name, files, action, verify, done] = ['name', 'files', 'action', 'verify', 'done'].map((tag) =>
        tagContent(content, tag),
      );
      const isCheckpoint = type.toLowerCase().startsWith('checkpoint');
      return {
        number: index + 1,
        type,
        isCheckpoint,
        closed,
        content,
        name,
        files,
        action: action ?? tagContent(content, 'implementation'),
        verify,
        done,
      };
    },
  );
  const objective = findSection(head, 'Objective');
  return {
    autonomous:
      (asBoolean(head.frontmatter.data.autonomous) ?? true) &&
      !tasks.some(({ isCheckpoint }) => isCheckpoint),
    objective: tagContent(body, 'objective') ?? (objective && textOf(head, objective)),
    tasks,
    ...head,
  };
}

export function readPlanHeads(tree: Tree, phase: Phase): PhasePlanHead[] {
  return phase.plans.map((files) => Object.assign(readPlanHead(tree, files.path), files));
}

export function readPhasePlans(tree: Tree, phase: Phase): PhasePlan[] {
  return phase.plans.map((files) => ({ ...readPlan(tree, files.path), ...files }));
}

/** A list, or one text with commas in it. */
function commaSeparated(value: Data | undefined): string[] {
  return typeof value === 'string' ? value.split(',').flatMap((part) => part.trim() || []) : asTexts(value);
}

function readMustHaves(value: Data | undefined): MustHaves {
  const unstructured: string[] = [];
  const structured = <T>(key: string, read: (entry: Data) => T | undefined): T[] =>
    asList(valueAt(value, [key])).flatMap((entry) => {
      const found = read(entry);
      if (!found) unstructured.push(asText(entry) ?? '');
      return found ?? [];
    });
  return {
    truths: asTexts(valueAt(value, ['truths'])),
    artifacts: structured('artifacts', readArtifact),
    keyLinks: structured('key_links', readKeyLink),
    unstructured,
  };
}

function readArtifact(entry: Data): Artifact | undefined {
  // A bare path is an artifact too, and earlier tools flattened entries to `path: "src/a.js`.
  const fields = isRecord(entry)
    ? entry
    : { path: /^(?:path:\s*"?)?([^\s"]+)"?$/.exec(asText(entry) ?? '')?.[1] };
  const path = asText(fields.path);
  if (!path) return undefined;
  return {
    path,
    provides: asText(fields.provides),
    minLines: asNumber(fields.min_lines),
    contains: asTexts(fields.contains),
    exports: commaSeparated(fields.exports),
  };
}

export function readKeyLink(entry: Data): KeyLink | undefined {
  const [from, to, via, pattern] = ['from', 'to', 'via', 'pattern'].map((key) =>
    asText(valueAt(entry, [key])),
  );
  return from && (to ?? pattern) ? { from, to: to ?? '', via, pattern } : undefined;
}

/** The plan of this phase that `reference` names: by its id, its number alone or its file. */
export function findPlanIn<T extends PlanFiles>(
  phase: Pick<Phase, 'id'>,
  plans: readonly T[],
  reference: string,
): T | undefined {
  const id = reference
    .replace(/^.*\//, '')
    .replace(/-?plan(?:\.md)?$/i, '')
    .toLowerCase();
  const exact = plans.find((plan) => plan.id.toLowerCase() === id);
  if (exact || (id.includes('-') && leadingPhaseId(id) !== phase.id)) return exact;
  const number = planNumber(id);
  return number === undefined ? undefined : plans.find((plan) => planNumber(plan.id) === number);
}

/** The plan that an id such as 02-01 names, with its phase. */
export function requirePlan(tree: Tree, reference: string): { phase: Phase; plan: PhasePlan } {
  const phaseId = leadingPhaseId(reference.replace(/^.*\/(?=[^/]*\d[^/]*$)/, ''));
  const phase = phaseId && findPhase(tree, phaseId);
  // A phase's number alone names a plan only where that is the plan's whole id.
  const candidates = phase
    ? phase.plans.filter(({ id }) => reference.includes('-') || !id.includes('-'))
    : [];
  const files = phase && findPlanIn(phase, candidates, reference);
  if (phase && files) return { phase, plan: { ...readPlan(tree, files.path), ...files } };
  const known = phase?.plans.map(({ id }) => id).join(', ');
  throw new PanError('plan_not_found', `There is no plan ${reference}.`, {
    remedy: known
      ? `Phase ${phase?.number} has the plans ${known}.`
      : 'Name a plan by its phase and number, such as 02-01.',
  });
}

/** Where a plan's summary is, or would be written. */
export function summaryPathOf({ path, summaryPath }: PlanFiles): string {
  return summaryPath ?? path.replace(/plan(?=\.md$)/i, (word) => (word === 'PLAN' ? 'SUMMARY' : 'summary'));
}
