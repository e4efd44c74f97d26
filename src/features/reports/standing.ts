// How a phase stands, in the words and colours that every page uses for it.
import { basename } from 'node:path';
import { unlessDamaged } from '../../error';
import { badge, meter, type Tone } from '../../page/components';
import { type Html, html } from '../../page/html';
import { readDocument } from '../../planning/document';
import { archivedPhaseFolders } from '../../planning/phase-folders';
import { comparePhaseIds } from '../../planning/phase-id';
import { allPhases, donePlanCount, findPhase, type Phase } from '../../planning/phases';
import { readRoadmap } from '../../planning/roadmap/roadmap';
import { readPhaseVerification } from '../../planning/verification';
import type { Tree } from '../../planning/tree';
import { progressStatus } from '../lifecycle/progress/stage';

const TONES = { Complete: 'good', 'In Progress': 'active', Planned: 'quiet', Pending: 'quiet' } as const;
/** A placeholder or a slip such as 0226 is no date. A forecast from it would run off the calendar. */
const DATE = /\b20\d\d-\d\d-\d\d/;

export function phaseTone(phase: Phase): Tone {
  return TONES[progressStatus(phase)];
}

export function statusBadge(phase: Phase): Html {
  return badge(progressStatus(phase), phaseTone(phase));
}

export function phaseTitle({ number, name }: Phase): string {
  return `${number}. ${name}`;
}

export function plansMeter(phase: Phase): Html | undefined {
  const [done, total] = [donePlanCount(phase), phase.plans.length];
  return total > 0 ? html`${meter(done, total, phaseTone(phase))}${done}/${total}` : undefined;
}

/** The day on which it was closed: by the roadmap or, failing that, the day on which it was verified. */
export function completionDate(tree: Tree, phase: Phase): string | undefined {
  if (!phase.complete) return undefined;
  const { row, item, section } = phase.inRoadmap ?? {};
  const dateIn = (text: unknown): string | undefined => {
    const date = typeof text === 'string' ? DATE.exec(text)?.[0] : undefined;
    return date && !Number.isNaN(Date.parse(date)) ? date : undefined;
  };
  const stamp = (text = ''): string | undefined =>
    /\b(?:completed?|done|shipped)\W{1,4}(\d.*)/i.exec(text)?.[1];
  return (
    dateIn(row?.completed?.text) ??
    dateIn(stamp(item?.text) ?? stamp(section?.title)) ??
    dateIn(unlessDamaged(() => readPhaseVerification(tree, phase))?.frontmatter.data.verified)
  );
}

export function projectName(tree: Tree): string {
  const document = unlessDamaged(() => readDocument(tree, tree.documentPath('project')));
  const title = document?.sections.find(({ level }) => level === 1)?.title.replace(/^project: /i, '');
  const named = /^roadmap(?::| [—–-]) (.+)/i.exec(
    unlessDamaged(() => readRoadmap(tree))?.sections[0]?.title ?? '',
  )?.[1];
  const name = title || named || basename(tree.root.projectDir);
  return tree.root.track ? `${name} (${tree.root.track})` : name;
}

/** The phases of every milestone so far, each with its folder even if that has gone into an archive. */
export function phasesEver(tree: Tree): Phase[] {
  const named = allPhases(tree).filter(({ setAside }) => !setAside);
  const known = new Set(named.map(({ id }) => id));
  const onlyArchived = new Set(archivedPhaseFolders(tree).flatMap(({ id }) => (known.has(id) ? [] : id)));
  return [
    ...[...onlyArchived].flatMap((id) => findPhase(tree, id) ?? []),
    ...named.map((phase) => (phase.folder || !phase.complete ? phase : (findPhase(tree, phase.id) ?? phase))),
  ].sort((a, b) => comparePhaseIds(a.id, b.id));
}

export function milestoneOf({ folder, inRoadmap }: Phase): string | undefined {
  return folder?.archivedIn ?? inRoadmap?.milestone?.version;
}
