// Decides which folders an install or an uninstall touches, and converges each.
import { UsageError } from '../error';
import { HOSTS } from '../hosts/all';
import type { Host, Target, TargetId } from '../hosts/host';
import { sharedSkills } from '../hosts/shared-skills';
import { askGit, literalPath } from '../platform/git';
import type { Draft } from '../store/draft';
import { converge, type Converged } from './converge';
import { desiredIn, type Layout, NOTHING } from './desired';
import { MANIFEST_FILE, readManifest } from './manifest';
import { isOnThisMachine, type Origin } from './origin';
import type { Package } from './package';
import { HostFolder, type Site } from './site';

export interface Choice {
  readonly site: Site;
  readonly hosts: readonly Host[];
  /** Whether to register the MCP server. Left out, each host keeps the choice that was made before. */
  readonly mcp?: boolean;
  readonly unified: boolean;
  readonly team: boolean;
  readonly forceStatusline?: boolean;
}

export interface HostOutcome extends Converged {
  readonly host: TargetId;
  readonly title: string;
  readonly folder: string;
  /** The version that was there. */
  readonly previous: string | null;
  readonly first_command?: string;
  /** What only the user can do. */
  readonly steps: readonly string[];
}

function outcomeOf(folder: HostFolder): Pick<HostOutcome, 'host' | 'title' | 'folder' | 'previous'> {
  const { id, title } = folder.target;
  return { host: id, title, folder: folder.shown('.'), previous: readManifest(folder)?.version ?? null };
}

/** An install that git already tracks is a team's, whether or not the flag is given again. */
function isTeams(folder: HostFolder): boolean {
  const manifest = folder.site.scope === 'local' ? readManifest(folder) : undefined;
  if (!manifest) return false;
  return (
    manifest.team ||
    Boolean(askGit(folder.site.place, 'ls-files', '--', literalPath(folder.shown(MANIFEST_FILE))))
  );
}

/** From this many hosts in one install on, a copy of the engine for each is not worth its size. */
const HOSTS_THAT_SHARE = 3;

/** What is shared through .agents/, and which hosts have to be installed together for that. */
function sharing(
  { hosts: named, unified: asked }: Choice,
  shared: HostFolder,
): Omit<Layout, 'team'> & { hosts: Host[] } {
  const manifests = new Map(
    [shared, ...shared.others()].map((folder) => [folder.target, readManifest(folder)]),
  );
  const isSharing = (host: Host): boolean => manifests.get(host)?.shared_engine ?? false;
  const unified = asked || [...manifests.values()].some((manifest) => manifest?.unified);
  const shared_engine = unified || named.length >= HOSTS_THAT_SHARE || named.some(isSharing);
  // Skills of its own beside the shared ones would show a host each twice, and prompts must match their engine.
  const comesAlong = (host: Host): boolean =>
    unified ? Boolean(manifests.get(host)) : shared_engine && isSharing(host);
  return { unified, shared_engine, hosts: HOSTS.filter((host) => named.includes(host) || comesAlong(host)) };
}

export function install(draft: Draft, choice: Choice, source: Package, origin: Origin): HostOutcome[] {
  const folderOf = (target: Target): HostFolder => new HostFolder(choice.site, target, draft);
  const shared = folderOf(sharedSkills);
  const { hosts, unified, shared_engine } = sharing(choice, shared);
  const folders = [...hosts.map(folderOf), ...(shared_engine ? [shared] : [])];
  const standalone = choice.hosts.length === 0 || readManifest(shared)?.standalone;
  const teams = folders.filter((folder) => choice.team || isTeams(folder));

  return folders.map((folder) => {
    const wantsMcp = choice.hosts.some((host) => host === folder.target) ? choice.mcp : undefined;
    const without_mcp = !(wantsMcp ?? !readManifest(folder)?.without_mcp) || undefined;
    const team = shared_engine ? teams.length > 0 : teams.includes(folder);
    const layout = { team, unified, without_mcp, shared_engine: shared_engine && folder !== shared };
    const desired = desiredIn(folder, source, layout, choice.forceStatusline);
    const facts = {
      version: source.version,
      folder: team ? undefined : folder.dir,
      origin: team && isOnThisMachine(origin) ? undefined : origin,
      ...layout,
      standalone: folder === shared ? standalone : undefined,
    };
    const first = `${desired.dialect.commandPrefix}new-project`;
    return {
      ...outcomeOf(folder),
      ...converge(folder, desired, facts),
      first_command: first,
      steps: desired.steps,
    };
  });
}

export function uninstall(draft: Draft, choice: Choice): HostOutcome[] {
  const remove = (folder: HostFolder): HostOutcome => ({
    ...outcomeOf(folder),
    ...(readManifest(folder)
      ? converge(folder, NOTHING, undefined)
      : { kept_edits: [], saved_edits: [], warnings: [] }),
    steps: [],
  });
  const outcomes = choice.hosts.map((host) => remove(new HostFolder(choice.site, host, draft)));
  const shared = new HostFolder(choice.site, sharedSkills, draft);
  const users = shared.others().filter((other) => readManifest(other)?.shared_engine);
  if (choice.hosts.length === 0 && users.length > 0) {
    const flags = users.map(({ target }) => `--${target.id}`).join(' ');
    throw new UsageError('Installed hosts still use the shared engine.', `Add ${flags} to remove those too.`);
  }
  const manifest = readManifest(shared);
  const isUnused = users.length === 0 && (choice.unified || (manifest !== undefined && !manifest.standalone));
  return isUnused ? [...outcomes, remove(shared)] : outcomes;
}
