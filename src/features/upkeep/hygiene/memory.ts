// The agents' memory files, and the memory that a host keeps for itself.
import { memoryIndexOf } from '../../../hosts/own-memory';
import { allMemories, type Memory } from '../../../planning/memory';
import type { Tree } from '../../../planning/tree';
import type { Place } from '../../../platform/environment';
import { askGit } from '../../../platform/git';
import { splitLines } from '../../../text/lines';
import { counted } from '../../../text/wording';
import { directivesIn, EXPIRY_DAYS, lapsedIn, MAX_ENTRIES } from '../../knowledge/memory/standing';
import type { HygieneFinding } from './finding';

/** A longer line of an index holds the memory itself, not a pointer to it. */
const LONGEST_POINTER = 200;

const entries = (count: number): string => counted(count, 'entry', 'entries');

function findingsIn(tree: Tree, memory: Memory): HygieneFinding[] {
  const [lapsed, directives] = [lapsedIn(tree, memory), directivesIn(memory)];
  const stale = lapsed.filter(({ reason }) => reason === 'stale').length;
  const found: (Omit<HygieneFinding, 'path'> | false)[] = [
    !memory.section && {
      check: 'memory-format',
      severity: 'info',
      detail: 'It has no "## Entries" heading, so nothing in it is read as an entry.',
      remedy: 'Put its lessons in a list under that heading, or move the file elsewhere.',
    },
    directives.length > 0 && {
      check: 'memory-directive',
      severity: 'warn',
      detail: `Orders to a model were found in ${entries(directives.length)}, on line ${directives.map(({ entry }) => entry.range.from + 1).join(', ')}.`,
      fix: 'quarantine-memory',
      remedy: 'Run "pan-tools memory optimize --apply".',
    },
    lapsed.length > 0 && {
      check: 'memory-stale',
      severity: 'info',
      detail: `${entries(stale)} citing what is gone, and ${lapsed.length - stale} unused for over ${EXPIRY_DAYS} days.`,
      fix: 'prune-memory',
      remedy: `Run "pan-tools memory prune ${memory.agent} --apply".`,
    },
    memory.entries.length > MAX_ENTRIES && {
      check: 'memory-bloat',
      severity: 'warn',
      detail: `It holds ${entries(memory.entries.length)}, over the cap of ${MAX_ENTRIES}.`,
      fix: 'compact-memory',
      remedy: `Run "pan-tools memory compact ${memory.agent}".`,
    },
  ];
  return found.flatMap((finding) => (finding ? { ...finding, path: memory.document.path } : []));
}

export function memoryFindings(tree: Tree): HygieneFinding[] {
  return allMemories(tree).flatMap((memory) => findingsIn(tree, memory));
}

/** It is the host's own, so it is only read, and none of its text is shown. */
export function hostMemoryFindings(project: Place): HygieneFinding[] {
  const mainCheckout = /^worktree (.+)/.exec(askGit(project, 'worktree', 'list', '--porcelain') ?? '')?.[1];
  const index = memoryIndexOf({ ...project, dir: mainCheckout ?? project.dir });
  if (!index) return [];
  const { host, path, bytes, limits } = index;
  const lines = splitLines(bytes.toString().trimEnd());
  const long = lines.filter(({ text }) => text.length > LONGEST_POINTER);
  const isCut = lines.length > limits.lines || bytes.length > limits.bytes;
  if (!isCut && !long[0]) return [];
  const details = [
    isCut &&
      `${host}'s memory index has ${counted(lines.length, 'line')} and ${bytes.length} bytes. It loads only the first ${limits.lines} lines or ${limits.bytes} bytes.`,
    long[0] &&
      `${host}'s memory index has ${counted(long.length, 'line')} with content where a pointer belongs, from line ${long[0].index + 1}.`,
  ];
  return [
    {
      check: 'host-memory',
      severity: isCut ? 'warn' : 'info',
      path,
      detail: details.filter(Boolean).join(' '),
      remedy:
        'Move the detail into files beside the index, and keep a short line for each. PAN never writes there.',
    },
  ];
}
