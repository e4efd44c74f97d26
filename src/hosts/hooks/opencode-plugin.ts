// PAN's plugin for OpenCode. It runs inside OpenCode, follows its sessions, and starts the same hooks as other hosts do.
import { join } from 'node:path';
import { childProcesses } from '../../platform/processes/programs';
import { asRecord, type DataRecord, tryJsonRecord } from '../../text/data';
import type { HookName, Reply } from './event';
import type { MOMENTS } from './opencode';
import { numberAt, stringAt } from './payload';

interface Client {
  readonly session: { promptAsync(request: object): Promise<unknown> };
  readonly tui: { showToast(request: object): Promise<unknown> };
}

interface Conversation {
  parent?: string;
  agent?: string;
  isBusy?: boolean;
  wasResumed?: boolean;
  /** The person pressed Escape, or the provider failed. */
  wasCutShort?: boolean;
  used?: number;
  limit?: number;
  /** Joins the system prompt of each request. It changes only with a compaction, so the prompt cache holds. */
  standingNote?: string;
}

interface ToolInput {
  readonly tool: string;
  readonly sessionID: string;
  readonly callID: string;
  readonly args?: DataRecord;
}

const WRITING_TOOLS = ['write', 'edit', 'multiedit', 'apply_patch', 'bash'];
const PATIENCE_MS = 30_000;
/** OpenCode compacts when there is no longer room for an answer of at most this many tokens. */
const LONGEST_ANSWER = 32_000;

/** `node` is looked up on the PATH: this process is OpenCode's own program. */
function runLauncher(launcher: string, eventName: string, payload: DataRecord): Promise<Reply | undefined> {
  return new Promise((resolve) => {
    const options = { timeout: PATIENCE_MS, windowsHide: true };
    const { stdin } = childProcesses().execFile(
      'node',
      [launcher, 'opencode', eventName],
      options,
      (_, stdout) => resolve(tryJsonRecord(stdout) as Reply | undefined),
    );
    stdin?.on('error', () => resolve(undefined)).end(JSON.stringify(payload));
  });
}

function hooksFor(engineFolder: string, dir: string, client: Client): object {
  const conversations = new Map<string, Conversation>();
  const notesByCall = new Map<string, string>();
  const unfinished = new Set<Promise<unknown>>();

  function conversation(session: string): Conversation {
    const known = conversations.get(session) ?? {};
    conversations.set(session, known);
    return known;
  }

  function run(
    hook: HookName,
    eventName: keyof typeof MOMENTS,
    session: string,
    more: DataRecord = {},
  ): Promise<Reply | undefined> {
    const { parent, agent, used, limit, wasResumed } = conversation(session);
    const payload = { session, dir, parent, agent, used, limit, wasResumed, ...more };
    return runLauncher(join(engineFolder, 'hooks', `pan-${hook}.cjs`), eventName, payload);
  }

  async function begin(session: string, info: DataRecord): Promise<void> {
    const own = Object.assign(conversation(session), {
      parent: stringAt(info, 'parentID'),
      agent: stringAt(info, 'agent'),
    });
    if (own.parent) return;
    const [note, notice] = await Promise.all([
      run('state-reinject', 'session.created', session),
      run('check-update', 'session.created', session),
    ]);
    own.standingNote = note?.text;
    if (notice) await client.tui.showToast({ body: { message: notice.text, variant: 'info' } });
  }

  async function rest(session: string): Promise<void> {
    const own = Object.assign(conversation(session), { isBusy: false });
    const hasRunningAgents = [...conversations.values()].some(
      ({ parent, isBusy }) => parent === session && isBusy,
    );
    const mayResume = !own.parent && !own.wasCutShort;
    const [reply] = await Promise.all([
      mayResume ? run('stop-guard', 'session.idle', session, { hasRunningAgents }) : undefined,
      run('cost-logger', 'session.idle', session),
    ]);
    own.wasResumed = reply !== undefined;
    if (!reply) return;
    await client.session.promptAsync({
      path: { id: session },
      body: { agent: own.agent, parts: [{ type: 'text', text: reply.text }] },
    });
  }

  async function follow(type: string, properties: DataRecord): Promise<void> {
    const [session, info, part] = [
      stringAt(properties, 'sessionID'),
      asRecord(properties.info),
      asRecord(properties.part),
    ];
    if (!session) return;
    if (type === 'session.created') await begin(session, info);
    else if (type === 'session.idle') await rest(session);
    else if (type === 'session.error') conversation(session).wasCutShort = true;
    else if (type === 'session.deleted') conversations.delete(session);
    else if (type === 'message.updated' && info.role === 'assistant') {
      const own = conversation(session);
      own.used = info.summary ? undefined : numberAt(info, 'tokens', 'total') || own.used;
      if (!info.summary) own.agent = stringAt(info, 'agent') ?? own.agent;
    } else if (type === 'message.part.updated' && stringAt(part, 'state', 'status') === 'error') {
      const { input: args, error } = asRecord(part.state);
      const isOwnRefusal = stringAt(error)?.includes('PAN guard:');
      if (!isOwnRefusal) await run('trace-logger', 'tool.failed', session, { tool: part.tool, args, error });
    }
  }

  return {
    /** OpenCode does not wait for this, and a failure here would be nobody's to catch. */
    event({ event }: { event: { type: string; properties: DataRecord } }) {
      const work = follow(event.type, event.properties)
        .catch(() => undefined)
        .finally(() => unfinished.delete(work));
      unfinished.add(work);
    },

    dispose: () => Promise.all(unfinished),

    'experimental.chat.system.transform'(
      { sessionID, model }: { sessionID?: string; model: DataRecord },
      { system }: { system: string[] },
    ) {
      if (!sessionID) return;
      const [window = 0, answer] = [numberAt(model, 'limit', 'context'), numberAt(model, 'limit', 'output')];
      const limit =
        numberAt(model, 'limit', 'input') ?? window - Math.min(answer || LONGEST_ANSWER, LONGEST_ANSWER);
      const { standingNote } = Object.assign(conversation(sessionID), {
        limit,
        isBusy: true,
        wasCutShort: false,
      });
      if (standingNote) system.push(standingNote);
    },

    async 'experimental.session.compacting'({ sessionID }: { sessionID: string }) {
      conversation(sessionID).standingNote = (
        await run('state-reinject', 'session.compacting', sessionID)
      )?.text;
    },

    async 'tool.execute.before'({ tool, sessionID, callID }: ToolInput, { args }: { args: DataRecord }) {
      const reply = WRITING_TOOLS.includes(tool)
        ? await run('guard', 'tool.execute.before', sessionID, { tool, args })
        : undefined;
      if (reply?.kind === 'deny') throw new Error(reply.text);
      if (reply) notesByCall.set(callID, reply.text);
    },

    async 'tool.execute.after'(
      { tool, sessionID, callID, args }: ToolInput,
      result: { output?: string; metadata?: DataRecord } | undefined,
    ) {
      const held = notesByCall.get(callID);
      notesByCall.delete(callID);
      // An MCP tool's result has no text to add to.
      if (typeof result?.output !== 'string') return;
      const exit = numberAt(result.metadata, 'exit');
      const [note] = await Promise.all([
        run('context-monitor', 'tool.execute.after', sessionID),
        exit
          ? run('trace-logger', 'tool.failed', sessionID, {
              tool,
              args,
              error: `Exit code ${exit}\n${result.output}`,
            })
          : undefined,
      ]);
      result.output = [result.output, ...[held, note?.text].filter(Boolean)].join('\n\n');
    },
  };
}

export function pluginFor(engineFolder: string): object {
  return {
    id: 'pan-wizard',
    server: ({ directory, client }: { directory: string; client: Client }) =>
      Promise.resolve(hooksFor(engineFolder, directory, client)),
  };
}
