// What one host's folder should hold.
import { posix, relative, resolve } from 'node:path';
import { type Prompts, renderPrompts } from '../content/render';
import { PanError } from '../error';
import { readSettings } from '../hosts/configuration';
import { hookWiring } from '../hosts/hooks/registration';
import type { Block, Dialect, Files, Setting, Setup, Target } from '../hosts/host';
import { mcpWiring } from '../hosts/mcp';
import { ENGINE_FOLDER, joined } from '../hosts/rendering';
import { RECORD_FILE, RECORD_FORMAT, type Served } from '../hosts/served';
import { sharedSkills } from '../hosts/shared-skills';
import { onWindows } from '../platform/environment';
import { forwardSlashes, realPath } from '../platform/files';
import { jsonFileText } from '../text/data';
import { tryParse } from '../text/settings-syntax';
import { withoutBlock } from './blocks';
import { AGENTS_SECTION } from './instructions';
import { type Manifest, MANIFEST_FILE } from './manifest';
import { engineIdentity, type Package, under } from './package';
import { PATCHES_FOLDER } from './patches';
import { packPristine, PRISTINE_FILE } from './pristine';
import type { HostFolder } from './site';

export type Layout = Pick<Manifest, 'team' | 'unified' | 'shared_engine' | 'without_mcp'>;

export interface Desired {
  readonly files: Files;
  readonly settings: readonly Setting[];
  readonly blocks: readonly Block[];
}

export const NOTHING: Desired = { files: {}, settings: [], blocks: [] };

export function setupOf(
  folder: HostFolder,
  { team, unified }: Layout,
  commands: readonly string[] = [],
  forceStatusline = false,
): Setup {
  const { scope, place } = folder.site;
  const engine = (unified && folder.target.readsSharedSkills ? folder.shared() : folder).absolute(
    ENGINE_FOLDER,
  );
  const usersText = (file: string): string | undefined => {
    try {
      const text = withoutBlock(file, folder.text(file) ?? '');
      return text.trim() ? text : undefined;
    } catch (error) {
      // Something is there, though not what we can read.
      if (error instanceof PanError) return error.message;
      throw error;
    }
  };
  return {
    scope,
    team,
    onWindows,
    forceStatusline,
    engineFolder: forwardSlashes(engine),
    engineInProject: scope === 'local' ? forwardSlashes(relative(place.dir, engine)) : undefined,
    sharedSkills: unified ? commands.map((name) => `pan-${name}`) : [],
    usersText,
    read: (file) => tryParse(file, usersText(file) ?? ''),
    readGlobal: (file) => readSettings(resolve(place.dir, folder.target.globalFolder(place.env), file)),
  };
}

/** The sections in a project's instruction files. A file that is a link to AGENTS.md needs no import of it. */
export function instructionBlocks(folder: HostFolder, layout: Layout): Block[] {
  if (folder.site.scope === 'global') return [];
  const imports = folder.target.wiring(setupOf(folder, layout)).blocks ?? [];
  const real = ({ file }: Block): string => realPath(folder.absolute(file));
  return [AGENTS_SECTION, ...imports.filter((block) => real(block) !== real(AGENTS_SECTION))];
}

export function desiredIn(
  folder: HostFolder,
  source: Package,
  layout: Layout,
  forceStatusline = false,
): Desired & { dialect: Dialect; steps: readonly string[] } {
  const { target, site } = folder;
  const setup = setupOf(
    folder,
    layout,
    source.prompts.commands.map(({ name }) => name),
    forceStatusline,
  );
  const dialect = target.dialect(setup);
  const mcp = layout.without_mcp ? {} : mcpWiring(target.id, setup);
  const wiring = joined(target.wiring(setup), hookWiring(target.id, setup), mcp);
  const served: Served = { format: RECORD_FORMAT, host: target.id, scope: site.scope, dialect };
  const engine = {
    ...(layout.shared_engine ? forwarders(folder, source.engine) : source.engine),
    ...engineIdentity(source.version),
    [RECORD_FILE]: jsonFileText(served),
  };
  const files = {
    ...under(ENGINE_FOLDER, engine),
    ...renderPrompts(promptsFor(target, source.prompts, layout), target, dialect),
    ...wiring.files,
  };
  const ours = layout.team ? [] : [MANIFEST_FILE, ...Object.keys(files)];
  const ignored = new Set([...[...ours, `${PATCHES_FOLDER}/`].map(ignorePattern), ...(wiring.ignored ?? [])]);
  const gitignore = site.scope === 'local' ? [{ file: '.gitignore', text: [...ignored].join('\n') }] : [];
  return {
    files: { ...files, [PRISTINE_FILE]: packPristine(files) },
    settings: wiring.settings ?? [],
    blocks: [...instructionBlocks(folder, layout), ...gitignore],
    dialect,
    steps: wiring.steps ?? [],
  };
}

function promptsFor(target: Target, prompts: Prompts, { unified }: Layout): Prompts {
  if (unified) return target.readsSharedSkills ? { ...prompts, commands: [] } : prompts;
  return target === sharedSkills ? { commands: [], agents: [] } : prompts;
}

/** With a shared engine, each launcher stays where scripts and hosts look for it, and hands over. */
function forwarders(folder: HostFolder, engine: Files): Files {
  const launchers = Object.keys(engine).filter((path) =>
    /^(?:bin\/pan-tools|mcp\/server|hooks\/[^/]+)\.cjs$/.test(path),
  );
  const toShared = forwardSlashes(
    relative(folder.absolute(ENGINE_FOLDER), folder.shared().absolute(ENGINE_FOLDER)),
  );
  return Object.fromEntries(
    launchers.map((path) => [
      path,
      `#!/usr/bin/env node\nmodule.exports = require(${JSON.stringify(posix.join('..', toShared, path))});\n`,
    ]),
  );
}

/** The path as far as its first part that is wholly ours. */
function ignorePattern(path: string): string {
  return `/${/^(?:[^/]+\/)*?pan\b[^/]*\/?/.exec(path)?.[0] ?? path}`;
}
