// JSON-RPC 2.0, a message a line, with MCP's cancellation.
import { asRecord, type Data, type DataRecord, isList, isRecord } from '../text/data';

export const ERRORS = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
} as const;

export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: Data,
  ) {
    super(message);
  }
}

export type Handler = (method: string, params: DataRecord, signal: AbortSignal) => Promise<DataRecord>;

type Id = string | number;

const isId = (id: Data | undefined): id is Id => typeof id === 'string' || typeof id === 'number';

function refusal(id: Data | undefined, error: unknown): DataRecord {
  const { code, message, data } =
    error instanceof RpcError
      ? error
      : new RpcError(ERRORS.internal, error instanceof Error ? error.message : String(error));
  return { jsonrpc: '2.0', id: isId(id) ? id : null, error: { code, message, data } };
}

export class Connection {
  private readonly running = new Map<Id, AbortController>();

  constructor(
    private readonly handle: Handler,
    private readonly send: (line: string) => void,
  ) {}

  /** Settles when the line has been answered, if it calls for an answer. It never rejects. */
  async receive(line: string): Promise<void> {
    const reply = line.trim() ? await this.replyTo(line.trim()) : undefined;
    if (reply) this.send(JSON.stringify(reply));
  }

  cancelAll(): void {
    for (const controller of this.running.values()) controller.abort();
  }

  private async replyTo(line: string): Promise<Data | undefined> {
    let parsed: Data;
    try {
      parsed = JSON.parse(line) as Data;
    } catch {
      return refusal(null, new RpcError(ERRORS.parse, 'The line is not JSON, or is too long.'));
    }
    if (!isList(parsed) || parsed.length === 0) return this.answer(parsed);
    const replies = (await Promise.all(parsed.map((message) => this.answer(message)))).filter(
      (reply) => reply !== undefined,
    );
    return replies.length > 0 ? replies : undefined;
  }

  private async answer(message: Data): Promise<DataRecord | undefined> {
    const { jsonrpc, id, method, params = {}, result, error } = asRecord(message);
    // This server asks nothing, so an answer to it can only be dropped.
    if (method === undefined && (result !== undefined || error !== undefined)) return undefined;
    if (jsonrpc !== '2.0' || typeof method !== 'string' || (id !== undefined && !isId(id)))
      return refusal(id, new RpcError(ERRORS.request, 'That is not a JSON-RPC 2.0 request.'));
    if (id === undefined) {
      const { requestId } = asRecord(params);
      if (method === 'notifications/cancelled' && isId(requestId)) this.running.get(requestId)?.abort();
      return undefined;
    }
    if (params !== null && !isRecord(params))
      return refusal(id, new RpcError(ERRORS.params, '"params" must be an object.'));
    return this.run(id, method, params ?? {});
  }

  /** A cancelled request gets no answer. */
  private async run(id: Id, method: string, params: DataRecord): Promise<DataRecord | undefined> {
    const controller = new AbortController();
    const { signal } = controller;
    this.running.set(id, controller);
    try {
      // A cancellation that has already arrived is heard before the work begins.
      await new Promise(setImmediate);
      signal.throwIfAborted();
      const result = await this.handle(method, params, signal);
      signal.throwIfAborted();
      return { jsonrpc: '2.0', id, result };
    } catch (error) {
      return signal.aborted ? undefined : refusal(id, error);
    } finally {
      this.running.delete(id);
    }
  }
}
