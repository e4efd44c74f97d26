// Makes an experiment's folder: the idea, a manifest, a repository, and PAN for its host.
import { join, resolve } from 'node:path';
import { PanError } from '../../../error';
import type { Host } from '../../../hosts/host';
import { isInstalled } from '../../../install/discovery';
import { newConfigText } from '../../../planning/config-new';
import { DEFAULT_TREE } from '../../../planning/root';
import { timestamp } from '../../../platform/clock';
import { engineDir, type Place } from '../../../platform/environment';
import {
  fileFacts,
  makeFolder,
  pathWithin,
  readText,
  realPath,
  removeRecursively,
  writeFile,
} from '../../../platform/files';
import { askGit, git } from '../../../platform/git';
import { jsonFileText } from '../../../text/data';
import { scanMarkdown, textOf } from '../../../text/markdown';
import type { OutsideContext } from '../../../verb/context';
import { findSecrets } from '../../repo/secrets';
import { installInto } from '../../upkeep/doctor/update';
import { IDEA } from '../autodev/survey';
import { EXPERIMENT_FORMAT, MANIFEST } from './experiment';

export interface Sketch {
  readonly slug: string;
  readonly root: string;
  readonly idea: string;
  readonly host: Host;
  readonly budget: number;
  readonly skipInstaller: boolean;
}

const STAND_IN_AUTHOR = { 'user.name': 'PAN experiment', 'user.email': 'experiment@pan.invalid' };

function readIdea(path: string): string {
  const text = fileFacts(path)?.kind === 'file' ? readText(path) : undefined;
  const document = scanMarkdown(text ?? '');
  if (!text || !textOf(document, document).trim()) {
    throw new PanError(
      'idea_not_found',
      `${path} ${text === undefined ? 'is not a file' : 'does not say what to build'}.`,
      {
        remedy: 'Write the idea in a markdown file. "pan-tools show template idea" prints a form for it.',
      },
    );
  }
  if (findSecrets(text).length === 0) return text;
  throw new PanError('secret_in_text', `${path} holds what looks like a credential.`, {
    remedy: 'Take it out: the idea is committed, and shown to a model.',
  });
}

function refuseUnfitFolder(dir: string): void {
  if (pathWithin(realPath(engineDir), realPath(dir)) !== undefined)
    throw new PanError('inside_source', `${dir} lies inside PAN's own folder.`, {
      remedy: 'Name another --root.',
    });
  if (fileFacts(dir, false))
    throw new PanError('experiment_exists', `${dir} exists already.`, {
      remedy: 'Choose another name, or prune that experiment.',
    });
}

/** Without an author, every commit of the run would fail. */
function startRepository(place: Place, caller: Place): void {
  git(place, 'init', '--quiet');
  for (const [key, standIn] of Object.entries(STAND_IN_AUTHOR))
    if (!askGit(place, 'config', key))
      git(place, 'config', '--', key, askGit(caller, 'config', key) || standIn);
}

export function scaffold(
  { project, dir: calledIn, env, dryRun }: OutsideContext,
  sketch: Sketch,
): Record<string, unknown> & { path: string } {
  const { slug, host, budget } = sketch;
  const place = { dir: join(sketch.root, slug), env };
  const idea = readIdea(resolve(calledIn, sketch.idea));
  refuseUnfitFolder(place.dir);
  // A second install beside the user's would clash with it on some hosts.
  const install = isInstalled({ scope: 'global', place }, host)
    ? 'global'
    : sketch.skipInstaller
      ? null
      : 'local';
  const manifest = {
    v: EXPERIMENT_FORMAT,
    experiment_id: slug,
    runtime: host.id,
    budget,
    install,
    created_at: timestamp(),
  };
  if (dryRun) return { ...manifest, path: place.dir };
  makeFolder(join(place.dir, DEFAULT_TREE));
  try {
    writeFile(join(place.dir, DEFAULT_TREE, IDEA), idea);
    writeFile(join(place.dir, DEFAULT_TREE, 'config.json'), newConfigText(env));
    writeFile(join(place.dir, MANIFEST), jsonFileText(manifest));
    startRepository(place, project);
    if (install === 'local') installInto(place.dir, project, [`--${host.id}`, '--local']);
    git(place, 'add', '--all');
    git(place, 'commit', '--quiet', `--message=chore: start the experiment ${slug}`);
  } catch (error) {
    removeRecursively(place.dir);
    throw error;
  }
  return { ...manifest, path: place.dir };
}
