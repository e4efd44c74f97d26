// What a project is made of and how it is run, from its manifests alone. Nothing is started.
import { posix } from 'node:path';
import { orDamage, PanError, unlessDamaged } from '../../../error';
import type { FileView } from '../../../store/view';
import { clipped } from '../../../text/columns';
import { oneLine } from '../../../text/lines';
import { NOT_THE_PRODUCT } from '../../evidence/changes/file-kinds';
import { Folder } from './folder';
import { type Manifest, MANIFEST_READERS } from './manifests';
import {
  type Commands,
  isManifest,
  makeCommands,
  type Purpose,
  PURPOSES,
  type Toolchain,
  TOOLCHAINS,
} from './toolchains';

export interface RunCommand {
  readonly purpose: Purpose;
  readonly command: string;
  /** Relative to the project; empty for its root. */
  readonly dir: string;
}

export interface Stack {
  readonly name: string | undefined;
  readonly description: string | undefined;
  readonly languages: readonly string[];
  readonly frameworks: readonly string[];
  readonly commands: readonly RunCommand[];
  /** One for each manifest that could not be read. */
  readonly problems: readonly string[];
}

/** One manifest's share of a project. */
export interface Part {
  readonly folder: Folder;
  readonly toolchain: Toolchain;
}

const FRAMEWORKS = new Map(
  Object.entries({
    npm: 'next=Next.js nuxt=Nuxt astro=Astro @sveltejs/kit=SvelteKit svelte=Svelte react=React expo=Expo vue=Vue @angular/core=Angular @nestjs/core=NestJS express=Express fastify=Fastify hono=Hono electron=Electron vite=Vite tailwindcss=Tailwind prisma=Prisma',
    pypi: 'django=Django flask=Flask fastapi=FastAPI streamlit=Streamlit torch=PyTorch pandas=pandas',
    golang: 'github.com/gin-gonic/gin=Gin github.com/labstack/echo/v4=Echo github.com/spf13/cobra=Cobra',
    cargo: 'axum=Axum actix-web=Actix tauri=Tauri bevy=Bevy tokio=Tokio',
    gem: 'rails=Rails sinatra=Sinatra jekyll=Jekyll',
    composer: 'laravel/framework=Laravel symfony/framework-bundle=Symfony',
  }).flatMap(([ecosystem, pairs]) =>
    pairs.split(' ').map((pair) => `${ecosystem}:${pair}`.split('=') as [string, string]),
  ),
);
const WORKSPACES = /^(?:apps|packages|services|libs|crates)$/;

/** In the root, in the folders below it, and in those of a workspace. */
export function partsOf(files: FileView): Part[] {
  const below = (folder: Folder): Folder[] =>
    (unlessDamaged(() => folder.names('folder')) ?? [])
      .filter((name) => !NOT_THE_PRODUCT.test(name))
      .map((name) => folder.child(name))
      .filter(({ dir }) => unlessDamaged(() => files.list(dir).every(({ name }) => name !== '.git')));
  const root = new Folder(files);
  const folders = below(root).flatMap((folder) => [
    folder,
    ...(WORKSPACES.test(folder.dir) ? below(folder) : []),
  ]);
  return [root, ...folders].flatMap(partsIn);
}

/** Of every manifest among `paths`, however deep it lies. */
export function partsAt(files: FileView, paths: readonly string[]): Part[] {
  const dirs = paths
    .filter((path) => isManifest(posix.basename(path)))
    .map((path) => path.replace(/\/?[^/]*$/, ''));
  return [...new Set(dirs)].flatMap((dir) => partsIn(new Folder(files, dir)));
}

function partsIn(folder: Folder): Part[] {
  const names = folder.names();
  return TOOLCHAINS.flatMap((toolchain) =>
    names.some((name) => toolchain.manifest.test(name)) ? { folder, toolchain } : [],
  );
}

export function manifestOf({ folder, toolchain: { ecosystem } }: Part): Manifest {
  return ecosystem ? MANIFEST_READERS[ecosystem](folder) : { requirements: [] };
}

function listed(commands: Commands, dir: string): RunCommand[] {
  return PURPOSES.flatMap((purpose) => {
    const command = commands[purpose];
    return command ? { purpose, command, dir } : [];
  });
}

export function readStack(files: FileView): Stack {
  const problems: string[] = [];
  const orProblem = <T>(read: () => T): T | undefined => {
    const value = orDamage(read);
    if (!(value instanceof PanError)) return value;
    if (!problems.includes(value.message)) problems.push(value.message);
    return undefined;
  };
  const parts = partsOf(files).map((part) => ({
    ...part,
    manifest: orProblem(() => manifestOf(part)),
    commands: listed(orProblem(() => part.toolchain.commands(part.folder)) ?? {}, part.folder.dir),
  }));
  const atRoot = parts.filter(({ folder }) => !folder.dir);
  // A command of the root covers the packages of its kind below it, unless they have a lockfile of their own.
  const commands = parts.flatMap(({ folder, toolchain, commands: own }) => {
    const above = folder.dir ? atRoot.find((part) => part.toolchain === toolchain)?.commands : undefined;
    const standsAlone = folder.names().some((name) => /[.-]lock\b/.test(name));
    return own.filter(({ purpose }) => standsAlone || !above?.some((other) => other.purpose === purpose));
  });
  const byMake = listed(orProblem(() => makeCommands(new Folder(files))) ?? {}, '');
  const { name, description } = atRoot.find(({ manifest }) => manifest?.name)?.manifest ?? {};
  const frameworks = parts.flatMap(({ toolchain, manifest }) =>
    (manifest?.requirements ?? []).flatMap(
      (needed) => FRAMEWORKS.get(`${toolchain.ecosystem}:${needed.name}`) ?? [],
    ),
  );
  return {
    name: name && clipped(oneLine(name), 100),
    description: description && clipped(oneLine(description), 200),
    languages: [
      ...new Set(parts.flatMap(({ folder, toolchain }) => orProblem(() => toolchain.language(folder)) ?? [])),
    ],
    frameworks: [...new Set(frameworks)],
    commands: [
      ...commands,
      ...byMake.filter(({ purpose }) => !commands.some((own) => own.purpose === purpose)),
    ],
    problems,
  };
}
