// What git remembers of things that are gone, and where they went.
import { askGit, literalPath, splitOnNul } from '../../../platform/git';
import { packageScripts } from '../../../text/package-json';
import type { Ground } from './ground';

/** Windows limits the length of a command line. */
const PATHS_A_CALL = 100;
const MAX_MOVES = 8;

const isIn = (place: string, file: string): boolean => file === place || file.startsWith(`${place}/`);

/** For each of `paths` that git knew, the arguments of the `git diff` that shows it going. */
export function removals({ project, hasGit }: Ground, paths: readonly string[]): Map<string, string[]> {
  const known = new Map<string, string[]>();
  const onlyDeleted = ['--no-renames', '--diff-filter=D', '--name-only', '--relative'];
  for (let from = 0; hasGit && from < paths.length; from += PATHS_A_CALL) {
    const some = paths.slice(from, from + PATHS_A_CALL);
    const chosen = [...onlyDeleted, '--', ...some.map(literalPath)];
    const uncommitted = askGit(project, 'diff', 'HEAD', ...chosen) ?? '';
    const log = askGit(project, 'log', '--no-show-signature', '--format=%x00%H', ...chosen) ?? '';
    for (const entry of `HEAD\n${uncommitted}${log}`.split('\0')) {
      const [commit = '', ...files] = entry.split('\n');
      for (const path of some)
        if (!known.has(path) && files.some((file) => isIn(path, file)))
          known.set(path, commit === 'HEAD' ? [commit] : [`${commit}^`, commit]);
    }
  }
  return known;
}

/** Where a file or a folder is now. A folder whose files went different ways has no one place. */
export function movedTo(
  ground: Ground,
  path: string,
  removal: readonly string[],
  moves = 1,
): string | undefined {
  const diff = askGit(
    ground.project,
    'diff',
    '-z',
    '-M',
    '--diff-filter=R',
    '--name-status',
    '--relative',
    ...removal,
  );
  const fields = splitOnNul(diff ?? '');
  const places = fields.flatMap((from, index) => {
    if (index % 3 !== 1 || !isIn(path, from)) return [];
    const [to = '', inside] = [fields[index + 1], from.slice(path.length)];
    return to.endsWith(inside) ? to.slice(0, to.length - inside.length) : '';
  });
  const [place] = places;
  if (!place || places.some((other) => other !== place)) return undefined;
  if (ground.has(place)) return place;
  const next = moves < MAX_MOVES ? removals(ground, [place]).get(place) : undefined;
  return next && movedTo(ground, place, next, moves + 1);
}

/** Undefined if no manifest ever had the script. `renamedTo` is the one new script that has its body. */
export function formerScript(ground: Ground, name: string): { renamedTo: string | undefined } | undefined {
  const { project, hasGit } = ground;
  const touching = [`-S"${name}"`, '--name-only', '--relative', '--', ':(glob)**/package.json'];
  const uncommitted = (hasGit && askGit(project, 'diff', 'HEAD', ...touching)) || '';
  const log =
    (hasGit && askGit(project, 'log', '--no-show-signature', '-n5', '--format=%x00%H^', ...touching)) || '';
  for (const entry of `HEAD\n${uncommitted}${log}`.split('\0')) {
    const [before, ...manifests] = entry.split('\n').filter(Boolean);
    for (const manifest of manifests) {
      const then = packageScripts(askGit(project, 'show', `${before}:./${manifest}`) ?? '');
      if (!Object.hasOwn(then, name)) continue;
      const heirs = Object.entries(packageScripts(ground.text(manifest))).filter(
        ([other, body]) => body === then[name] && !Object.hasOwn(then, other),
      );
      return { renamedTo: heirs.length === 1 ? heirs[0]?.[0] : undefined };
    }
  }
  return undefined;
}
