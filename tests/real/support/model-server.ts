// Stands in for a model's API on loopback, in whichever protocol it is spoken to.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { anthropic } from './protocols/anthropic';
import { chat } from './protocols/chat';
import { google } from './protocols/google';
import type { Part, Turn } from './protocols/protocol';
import { responses } from './protocols/responses';

export interface ModelRequest {
  /** The whole conversation so far, as plain text by role. */
  parts: Part[];
  /** The names of the tools on offer. */
  tools: string[];
  /** As the host sent it. */
  body;
}

/** An answer that is no turn: an HTTP error, or a stream that reports a failure. */
export type Refusal =
  | { status: number; headers?: Record<string, string>; json: object }
  | { events: object[] };

const serverSentEvent = (event) =>
  `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

export async function startModelServer(answer: (request: ModelRequest) => Promise<Turn | Refusal>) {
  async function serve(incoming, outgoing) {
    const path = new URL(incoming.url, 'http://localhost').pathname;
    const protocol = [anthropic, responses, google, chat].find((candidate) => candidate.handles(path));
    if (!protocol || incoming.method !== 'POST') return outgoing.writeHead(404).end();
    const body = await json(incoming);
    const turn = await answer({ ...protocol.read(body), body });
    if ('status' in turn) {
      const headers = { 'content-type': 'application/json', ...turn.headers };
      return outgoing.writeHead(turn.status, headers).end(JSON.stringify(turn.json));
    }
    const written = 'events' in turn ? turn.events : protocol.write(turn, { path, body });
    if (!Array.isArray(written))
      return outgoing.setHeader('content-type', 'application/json').end(JSON.stringify(written));
    const closing = protocol === chat ? 'data: [DONE]\n\n' : '';
    return outgoing
      .setHeader('content-type', 'text/event-stream')
      .end(written.map(serverSentEvent).join('') + closing);
  }

  const server = createServer((incoming, outgoing) => {
    serve(incoming, outgoing).catch((error) => outgoing.writeHead(400).end(String(error)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop: () => server.close().closeAllConnections(),
  };
}
