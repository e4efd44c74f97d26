// From a host's payload to what the hook prints.
import { dirname, join } from 'node:path';
import { dialectOf } from '../hosts/hooks/dialects';
import type { HookEvent, Reply } from '../hosts/hooks/event';
import { stringAt } from '../hosts/hooks/payload';
import { servedHost } from '../hosts/served';
import { resolveRoot } from '../planning/root';
import type { Environment } from '../platform/environment';
import { fileFacts, realPath, textOfFile } from '../platform/files';
import { launcherHome } from '../platform/installed';
import { isRecord } from '../text/data';
import type { Hook, HookCall, ProjectCall } from './hook';
import { SessionMemo } from './memo';

export interface Launch {
  /** The host, and the event's name for a host whose payloads lack it. */
  readonly argv: readonly string[];
  readonly env: Environment;
  readonly postpone: (event: HookEvent) => void;
}

export function inProject(call: HookCall): ProjectCall | undefined {
  const { event, env } = call;
  for (const dir of [event.dir, event.launchDir]) {
    const root = dir && resolveRoot({ dir, env });
    if (root && fileFacts(join(root.projectDir, root.treeDir))?.kind === 'folder')
      return { ...call, root, memo: new SessionMemo(root, event) };
  }
  return undefined;
}

function isTurnedOff({ name }: Hook, env: Environment): boolean {
  return (env.PAN_HOOKS_OFF ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .some((word) => word === name || word === 'all');
}

/** A host runs the hooks of a global install as well as the project's, but only one status line. */
function yieldsToProject({ name }: Hook, { root, dialect, event }: ProjectCall): boolean {
  if (name === 'statusline' || servedHost()?.scope !== 'global') return false;
  return (
    dialect
      .projectFiles(root.projectDir, event.launchDir ?? event.dir)
      // Started in the home folder, a host finds the global install's own file there.
      .filter((file) => realPath(dirname(file)) !== dirname(launcherHome()))
      .map(textOfFile)
      .some((text) => text.includes(`/pan-${name}.cjs`) || text.includes('/pan-plugin.cjs'))
  );
}

function replyOf(hook: Hook, call: HookCall): Reply | undefined {
  const project = inProject(call);
  if (!project) return hook.elsewhere?.(call);
  const reply = yieldsToProject(hook, project) ? undefined : hook.inProject(project);
  if (reply?.kind !== 'note' || !call.dialect.deafAt.includes(call.event.moment)) return reply;
  project.memo.hold(reply.text);
  return undefined;
}

export function answer(
  hook: Hook,
  payload: unknown,
  { argv: [hostName, named], env, postpone }: Launch,
): string {
  const known = dialectOf(hostName);
  if (!known || !isRecord(payload) || isTurnedOff(hook, env)) return '';
  const eventName = named ?? stringAt(payload, 'hook_event_name') ?? '';
  const event = known.dialect.read(payload, eventName, env);
  const reply = event && replyOf(hook, { ...known, event, env, postpone: () => postpone(event) });
  if (reply?.kind === 'line') return `${reply.text}\n`;
  const output = reply && known.dialect.write(reply, eventName);
  return output ? `${JSON.stringify(output)}\n` : '';
}
