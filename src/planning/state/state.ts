// state.md. Its body is the truth; its frontmatter is derived from the body.
import { asText } from '../../text/data';
import { type Field, fieldsIn, findField } from '../../text/fields';
import { type Frontmatter, readFrontmatter } from '../../text/frontmatter';
import { findSection, plainLabel } from '../../text/markdown';
import { missingDocument, type PlanningDocument, readDocument } from '../document';
import { leadingPhaseNumber } from '../phase-id';
import type { Tree } from '../tree';

export interface State extends PlanningDocument {
  readonly frontmatter: Frontmatter;
  /** Those under "Current Position" first, since a log further down may use the same labels. */
  readonly fields: readonly Field[];
  /** Some tools keep JSON under this name, which is theirs to change. */
  readonly isJson: boolean;
}

export interface Position {
  /** The number as written. */
  readonly phase: string | undefined;
  readonly phaseName: string | undefined;
  readonly totalPhases: number | undefined;
  /** A number, a plan's id, or words such as "Not started". */
  readonly plan: string | undefined;
  readonly totalPlans: number | undefined;
  readonly status: string | undefined;
  readonly percent: number | undefined;
  readonly lastActivity: string | undefined;
  readonly lastActivityDescription: string | undefined;
  readonly pausedAt: string | undefined;
  readonly lastSession: string | undefined;
  readonly stoppedAt: string | undefined;
  readonly resumeFile: string | undefined;
}

/** Labels that mean the same field. PAN's own spelling comes first. */
const SYNONYMS = [
  ['current phase', 'phase'],
  ['current plan', 'plan'],
  ['last session', 'last date'],
];

/** "3 of 8 (Search)": the number, then whichever of the total and the name are there. */
export const COUNT_AND_NAME = /^([^\d]{0,12}\d[\w.]*)(?:(\s+of\s+|\s?\/\s?)(\d+))?(?:(\s+\()([^()]*)\))?/;
export const DATE_AND_DESCRIPTION = /^(\d{4}-\d\d-\d\d\S*(?: \d\d:\d\d\S*)?)\s+(--|[-–—])\s+(.*)/;

const loadState = (tree: Tree): State | undefined => {
  const document = readDocument(tree, tree.documentPath('state'));
  return document && parseState(document);
};

export function parseState(document: PlanningDocument): State {
  const position = findSection(document, 'Current Position', 'Position');
  const inPosition = ({ line }: Field): number =>
    Number(position !== undefined && line.index >= position.from && line.index < position.to);
  const fields = fieldsIn(document).sort((a, b) => inPosition(b) - inPosition(a));
  const isJson = /^\s*\{\s*"/.test(document.source);
  return { ...document, fields, isJson, frontmatter: readFrontmatter(document.source, document.lines) };
}

export function readState(tree: Tree): State | undefined {
  return tree.cached(loadState);
}

export function requireState(tree: Tree): State {
  const state = readState(tree);
  if (state) return state;
  throw missingDocument(tree, 'state', 'Run "pan-tools state init" to write it from the roadmap.');
}

/** By its label in any case, with spaces, hyphens or underscores, or by a synonym. */
export function findStateField({ fields }: State, name: string): Field | undefined {
  const labels = [plainLabel(name), plainLabel(name.replaceAll('-', ' '))];
  return findField(
    fields,
    ...labels,
    ...(SYNONYMS.find((group) => labels.some((label) => group.includes(label))) ?? []),
  );
}

/** The field is there, and says that there is nothing. */
export function isCleared(state: State, name: string): boolean {
  const field = findStateField(state, name);
  return field !== undefined && /^(?:none|n\/a|[-–—]|)\.?$/i.test(field.value);
}

export function readPosition(state: State): Position {
  const value = (name: string): string | undefined => findStateField(state, name)?.value || undefined;
  const filled = (name: string): string | undefined => (isCleared(state, name) ? undefined : value(name));
  const count = (text: string | undefined): number | undefined =>
    text && /^\d/.test(text) ? Number.parseInt(text, 10) : undefined;
  // With no field in the body, the frontmatter is all that there is.
  const stated = (name: string, key: string): string | undefined =>
    value(name) ?? (findStateField(state, name) ? undefined : asText(state.frontmatter.data[key]));

  const phaseText = stated('current phase', 'current_phase') ?? '';
  const phase = leadingPhaseNumber(phaseText);
  const [, , , totalPhases, , phaseName] = (phase && COUNT_AND_NAME.exec(phaseText)) || [];
  const planText = stated('current plan', 'current_plan');
  const [, plan, totalPlans] =
    /^[\s`*]*((?:\d[\w.]*-)?\d+[a-z]?)(?:(?:\s+of\s+|\s?\/\s?)(\d+))?/i.exec(planText ?? '') ?? [];
  const [, activityDate, , activity] = DATE_AND_DESCRIPTION.exec(value('last activity') ?? '') ?? [];
  return {
    phase,
    phaseName: value('current phase name') ?? phaseName,
    totalPhases: count(value('total phases') ?? totalPhases),
    plan: plan ?? planText,
    totalPlans: count(value('total plans in phase') ?? totalPlans),
    status: stated('status', 'status'),
    percent: count(/(?<!\d)\d{1,3}(?=(?:\.\d+)?\s?%)/.exec(value('progress') ?? '')?.[0]),
    lastActivity: activityDate ?? value('last activity'),
    lastActivityDescription: value('last activity description') ?? activity,
    pausedAt: filled('paused at'),
    lastSession: value('last session'),
    stoppedAt: value('stopped at'),
    resumeFile: value('resume file'),
  };
}

const STATUS_OPENINGS: readonly (readonly [string, RegExp])[] = [
  ['paused', /^(?:paused|stopped)/],
  ['executing', /^(?:executing|in[ _-]progress|ready to execute)/],
  ['planning', /^(?:planning|ready to plan)/],
  ['discussing', /^discussing/],
  ['verifying', /^(?:(?:phase complete\W+)?(?:ready[ _](?:for|to)[ _]|awaiting )?verif(?:y|ication))/],
  ['completed', /^(?:(?:phase|milestone)(?: [\w.]+)?[ _]|v[\d.]+ milestone )?(?:completed?|done)\b/],
];

/** The status as one word, read from how the field begins. Text that begins otherwise stands for itself. */
export function statusWord({ status, pausedAt }: Position): string {
  if (pausedAt) return 'paused';
  const opening = status?.toLowerCase().replace(/^[^a-z]+/, '') ?? '';
  return STATUS_OPENINGS.find(([, pattern]) => pattern.test(opening))?.[0] ?? status ?? 'unknown';
}

export function isStatusWord(value: unknown): boolean {
  return STATUS_OPENINGS.some(([word]) => word === value);
}
