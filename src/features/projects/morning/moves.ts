// What could be done in a project, each with the fact that speaks for it, the most pressing first.
import { orDamage, PanError, unlessDamaged } from '../../../error';
import type { Tree } from '../../../planning/tree';
import { hasSpine } from '../../../planning/tracks';
import { DiskView } from '../../../store/view';
import { counted } from '../../../text/wording';
import type { ReadContext } from '../../../verb/context';
import { nextMove } from '../../lifecycle/next/decide';
import type { Project } from '../catalog/catalog';
import { releasesInUse } from '../maintenance/in-use';
import type { Enrichment, Release } from '../maintenance/results';
import { treesOf } from '../trees';
import { ago } from '../wording';
import { onTrack } from './mark';
import type { Standing } from './survey';

export const MOVES = ['plan', 'build', 'security', 'save', 'north', 'check', 'upgrade'] as const;

export interface Move {
  readonly move: (typeof MOVES)[number];
  readonly what: string;
  readonly because: string;
  /** What a person can type to do it. */
  readonly command?: string | undefined;
  /** What the host is opened with. For PAN's own next action, that is its command. */
  readonly prompt: string;
  readonly track?: string | undefined;
}

function planMove(context: ReadContext, tree: Tree): Move | undefined {
  const { projectDir: dir, track } = tree.root;
  const there = {
    ...context,
    dir,
    tree,
    project: { dir, env: context.env },
    store: { ...tree.root, notify: context.notify },
  };
  const due = orDamage(() => nextMove(there, undefined, undefined));
  const { command, reason } = due instanceof PanError ? { command: '/pan:health', reason: due.message } : due;
  // A roadmap with no open work asks for nothing.
  if (!command || (!(due instanceof PanError) && due.action === 'new_milestone')) return undefined;
  return {
    move: 'plan',
    what: `Go on with the plan${onTrack(tree)}`,
    because: reason,
    command,
    prompt: command,
    track,
  };
}

/** What `enrich` found, without the versions that the project has left behind since. */
export function stillTrue({ path, enrichment }: Project): Enrichment | undefined {
  if (!enrichment || enrichment.outdated.length + enrichment.advisories.length === 0) return enrichment;
  const now = unlessDamaged(() => releasesInUse(new DiskView(path)).releases) ?? [];
  const isInUse = ({ name, version }: Release): boolean =>
    now.some((each) => each.name === name && each.version === version);
  return {
    ...enrichment,
    outdated: enrichment.outdated.filter(isInUse),
    advisories: enrichment.advisories.filter(isInUse),
  };
}

function upkeepMoves({ project, risks }: Standing): (Move | false | undefined)[] {
  const { slug, build, north, stack, git } = project;
  const { advisories: [advisory] = [], outdated = [] } = stillTrue(project) ?? {};
  const check = `pan-tools projects check ${slug}`;
  const buildCommand = stack.commands.find(({ purpose }) => purpose === 'build')?.command;
  return [
    build?.verdict === 'failed' && {
      move: 'build',
      what: 'Mend the build',
      because: `${build.reason} That was first seen ${ago(build.broken_since ?? build.at)}.`,
      command: check,
      prompt: `A clean checkout of this project does not build: ${build.reason} Reproduce that, find the cause and mend it with the smallest change.`,
    },
    advisory && {
      move: 'security',
      what: `Upgrade ${advisory.name}`,
      because: `${advisory.name} ${advisory.version} has the advisory ${advisory.id}, of ${advisory.severity} severity.`,
      command:
        advisory.fixed && advisory.direct ? `pan-tools projects upgrade ${slug} --security` : undefined,
      prompt: `${advisory.name} ${advisory.version} has the advisory ${advisory.id}. Find out whether this project is exposed, move to a version without it if there is one, and run the tests.`,
    },
    risks.length > 0 && {
      move: 'save',
      what: 'Put the work somewhere safe',
      because: `Work is at risk: ${risks.map(({ text }) => text).join('; ')}.`,
      prompt:
        'Some work in this project exists only on this disk. Show me what is uncommitted or unpushed, and propose commits and a remote for it. Discard nothing, and push only when I agree.',
    },
    !north && {
      move: 'north',
      what: 'Say what finished means',
      because: 'Nothing says when this project is finished.',
      command: `pan-tools projects north ${slug} "…"`,
      prompt:
        'Read this project and propose one sentence, under 300 characters, that says when it is finished, in a way that someone could check. Change nothing.',
    },
    !build &&
      buildCommand !== undefined &&
      Boolean(git?.head) && {
        move: 'check',
        what: 'See whether it still builds',
        because: 'Nothing has ever checked that it builds.',
        command: check,
        prompt: `Install this project and run "${buildCommand}". Tell me what fails, if anything, before you change it.`,
      },
    outdated[0] && {
      move: 'upgrade',
      what: `Upgrade ${outdated[0].name}`,
      because: `${outdated[0].name} is at ${outdated[0].version} and ${outdated[0].latest} is out; ${counted(outdated.length, 'package is', 'packages are')} behind.`,
      command: `pan-tools projects upgrade ${slug} ${outdated[0].name}`,
      prompt: `Upgrade ${outdated[0].name} from ${outdated[0].version} to ${outdated[0].latest} on a new branch, adapt the code where its changelog calls for it, and run the tests.`,
    },
  ];
}

export function movesOf(context: ReadContext, standing: Standing): Move[] {
  const { path, north } = standing.project;
  const planned = (unlessDamaged(() => treesOf(path).filter(hasSpine)) ?? []).flatMap(
    (tree) => planMove(context, tree) ?? [],
  );
  const others = upkeepMoves(standing).flatMap((move) => move || []);
  return [
    ...planned,
    ...others.map((move) =>
      north ? { ...move, prompt: `${move.prompt} The project is finished when: ${north}` } : move,
    ),
  ];
}

export interface Agenda {
  readonly next: readonly (Move & { readonly slug: string })[];
  /** The projects whose move is to write a north. A new catalog has many, and they would all read the same. */
  readonly without_north: readonly string[];
  readonly settled: readonly string[];
}

export function agendaOf(context: ReadContext, standings: readonly Standing[]): Agenda {
  const firsts = standings.map((standing) => ({
    slug: standing.project.slug,
    first: movesOf(context, standing)[0],
  }));
  return {
    next: firsts
      .flatMap(({ slug, first }) => (first && first.move !== 'north' ? { slug, ...first } : []))
      .sort((a, b) => MOVES.indexOf(a.move) - MOVES.indexOf(b.move)),
    without_north: firsts.flatMap(({ slug, first }) => (first?.move === 'north' ? slug : [])),
    settled: firsts.flatMap(({ slug, first }) => (first ? [] : slug)),
  };
}
