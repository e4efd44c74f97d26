// Where work comes from: the plan's own files, and what the engine can see in the code.
import { readDocument } from '../../../planning/document';
import { placeOf } from '../../../planning/finding-terms';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { donePlanCount, openPhases, phaseDetails } from '../../../planning/phases';
import { readRequirements } from '../../../planning/requirements';
import { pendingTodos } from '../../../planning/todos';
import type { Tree } from '../../../planning/tree';
import { asTexts } from '../../../text/data';
import { readFrontmatter } from '../../../text/frontmatter';
import { groupBy } from '../../../text/groups';
import { type ListItem, listItems, outerItems } from '../../../text/list-items';
import { withPlace } from '../../../text/located';
import { languageOf } from '../../../text/source-code';
import type { ReadContext } from '../../../verb/context';
import { readFindings } from '../../evidence/findings/ledger';
import type { FileStub } from '../../evidence/stubs/added-stubs';
import { findStubs } from '../../evidence/stubs/find-stubs';
import { fileText, projectFiles } from '../../lifecycle/codebase/files';
import { findSecrets } from '../../repo/secrets';
import { readMemory } from '../distill/memory';
import { shortId } from '../distill/patterns';
import { surveyBloat } from '../distill/survey';
import { CATEGORIES } from './categories';
import { type Effort, EFFORTS, type Item, itemOf, oneOf, PRIORITIES } from './items';
import { checkDocuments } from './stale-docs';

const OF_SEVERITY = { critical: 'P0', high: 'P1', medium: 'P2', low: 'P4', info: 'P6' } as const;
const EFFORT_OF_BLOAT = { safe: 'XS', review_required: 'S', risky: 'S' } as const;
/** What has been begun is worth finishing before anything else is. */
const WORTH_OF_BEGUN = 3;
const REQUIREMENTS_IN_A_PLAN = 2;

function phases({ tree }: ReadContext): Item[] {
  const open = openPhases(tree);
  const needs = new Map(open.map((phase) => [phase.id, phaseDetails(tree, phase).dependsOn]));
  const waiters = groupBy([...needs.values()].flat(), (id) => id);
  return open.map((phase) => {
    const left =
      phase.plans.length > 0
        ? phase.plans.length - donePlanCount(phase)
        : phaseRequirementIds(tree, phase).length / REQUIREMENTS_IN_A_PLAN;
    const effort: Effort = left <= 1 ? 'M' : left <= 3 ? 'L' : 'XL';
    const isBlocked = needs.get(phase.id)?.some((id) => id !== phase.id && needs.has(id));
    return itemOf(
      {
        id: `phase-${phase.number}`,
        title: `Phase ${phase.number}: ${phase.name}`,
        source: 'phase',
        priority: 'P3',
        effort,
        status: isBlocked ? 'blocked' : phase.plans.length > 0 ? 'planned' : 'pending',
        file: tree.documentPath('roadmap'),
        category: 'features',
      },
      (waiters.get(phase.id)?.length ?? 0) + (phase.plans.length > 0 ? WORTH_OF_BEGUN : 0),
    );
  });
}

/** Those of an open phase are that phase's work. */
function requirements({ tree }: ReadContext): Item[] {
  const document = readRequirements(tree);
  const taken = new Set(openPhases(tree).flatMap((phase) => phaseRequirementIds(tree, phase)));
  return [...(document?.byKey.values() ?? [])]
    .filter(({ id, complete, deferred }) => !complete && !deferred && !taken.has(id))
    .map(({ id, text }) =>
      itemOf({
        id: `requirement-${id}`,
        title: `${id}: ${text}`,
        source: 'requirement',
        priority: 'P3',
        effort: 'M',
        file: document?.path ?? null,
        category: 'features',
      }),
    );
}

function todos({ tree }: ReadContext): Item[] {
  return pendingTodos(tree).map(({ file, title, area, path }) => {
    const { data } = readFrontmatter(tree.files.text(path) ?? '');
    return itemOf({
      id: `todo-${file}`,
      title,
      source: 'todo',
      priority: oneOf(PRIORITIES, data.priority) ?? 'P5',
      effort: oneOf(EFFORTS, data.effort) ?? 'S',
      file: path,
      category: oneOf(CATEGORIES, area) ?? null,
      files: asTexts(data.files).flatMap((place) => placeOf(place).file ?? []),
    });
  });
}

/** What the judges of finished phases left open or put off. */
function findings({ tree }: ReadContext): Item[] {
  const { path, findings: all } = readFindings(tree);
  const building = new Set(openPhases(tree).map(({ id }) => id));
  return all
    .filter(
      ({ status, phase, archived, class: kind }) =>
        ['open', 'deferred'].includes(status) && (archived || !building.has(phase)) && kind !== 'human',
    )
    .map(({ id, summary, where, severity, agent }) =>
      itemOf({
        id: `finding-${id}`,
        title: where ? `${where}: ${summary}` : summary,
        source: 'finding',
        priority: OF_SEVERITY[severity],
        effort: 'S',
        file: path,
        category: agent === 'pan-hardener' ? 'security' : null,
        files: [placeOf(where).file ?? []].flat(),
      }),
    );
}

function patterns({ tree }: ReadContext): Item[] {
  const document = readDocument(tree, tree.path('patterns.md'));
  return (document?.sections ?? []).flatMap(({ title }) => {
    const id = /^PAT-\d+/i.exec(title)?.[0];
    return id && document
      ? itemOf({
          id: `pattern-${id}`,
          title: `Guard against ${title}`,
          source: 'pattern',
          priority: 'P1',
          effort: 'S',
          file: document.path,
        })
      : [];
  });
}

export const promptsPath = (tree: Tree): string => tree.path('prompts.md');

export function openPrompts(tree: Tree): (ListItem & { id: string })[] {
  const document = readDocument(tree, promptsPath(tree));
  const boxes = (document ? outerItems(listItems(document)) : []).filter(({ box }) => box);
  return boxes.flatMap((item, index) =>
    item.box?.ticked ? [] : { ...item, id: shortId('prompt', String(index), item.text) },
  );
}

function prompts({ tree }: ReadContext): Item[] {
  return openPrompts(tree).map(({ id, text }) =>
    itemOf({
      id,
      title: text,
      source: 'prompt',
      priority: 'P3',
      effort: 'M',
      file: promptsPath(tree),
      category: 'prompts',
    }),
  );
}

export function stubsInCode(context: ReadContext): FileStub[] {
  return projectFiles(context).flatMap(({ path, language, isTest }) => {
    const known = language && !isTest && languageOf(path);
    return known ? findStubs(fileText(context, path), known).map((stub) => ({ ...stub, file: path })) : [];
  });
}

const inFile = (file: string): Pick<Item, 'file' | 'files'> => ({ file, files: [file] });

function stubs(context: ReadContext): Item[] {
  return stubsInCode(context).map(({ file, line, text, within, severity }) =>
    itemOf({
      id: shortId('stub', file, within, text),
      title: withPlace({ file, line, message: text }),
      source: 'stub',
      ...(severity === 'high' ? { priority: 'P2', effort: 'M' } : { priority: 'P5', effort: 'S' }),
      category: severity === 'high' ? 'features' : 'cleanup',
      ...inFile(file),
    }),
  );
}

function bloat(context: ReadContext): Item[] {
  const memory = readMemory(context.tree);
  return surveyBloat(context).findings.flatMap((found) => {
    const fate = memory.get(found.id)?.fate;
    if (fate === 'kept') return [];
    return itemOf({
      id: found.id,
      title: withPlace(found),
      source: 'bloat',
      priority: fate === 'resolved' ? 'P2' : found.tier === 'risky' ? 'P5' : 'P4',
      effort: found.pattern === 'long_function' ? 'M' : EFFORT_OF_BLOAT[found.tier],
      category: 'distill',
      ...inFile(found.file),
    });
  });
}

function documents(context: ReadContext): Item[] {
  return checkDocuments(context).stale.map((stale) =>
    itemOf({
      id: shortId('doc', stale.file, stale.claim),
      title: withPlace(stale),
      source: 'doc',
      priority: 'P6',
      effort: 'XS',
      category: 'docs',
      ...inFile(stale.file),
    }),
  );
}

function secrets(context: ReadContext): Item[] {
  return projectFiles(context).flatMap(({ path: file, isTest }) =>
    (isTest ? [] : findSecrets(fileText(context, file))).map(({ kind, line }) =>
      itemOf({
        id: shortId('secret', file, kind),
        title: withPlace({
          file,
          line,
          message: `A credential (${kind}) is in the code. Take it out; the user has to revoke it.`,
        }),
        source: 'secret',
        priority: 'P0',
        effort: 'S',
        category: 'security',
        ...inFile(file),
      }),
    ),
  );
}

/** By an item's `source`. Work that was found in the code is done only when it is no longer found. */
export const IN_CODE: Readonly<Record<string, (context: ReadContext) => Item[]>> = {
  stub: stubs,
  bloat,
  doc: documents,
  secret: secrets,
};
export const IN_PLAN = {
  phase: phases,
  requirement: requirements,
  todo: todos,
  finding: findings,
  pattern: patterns,
  prompt: prompts,
};
