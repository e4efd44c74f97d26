// MCP's methods, in both eras: after an `initialize` handshake, and with the version stated on each request.
import type { Place } from '../platform/environment';
import { panVersion } from '../platform/version';
import { asRecord, asText, type Data, type DataRecord, isRecord } from '../text/data';
import { callTool, readResource } from './calling';
import { resourceOf, toolOf } from './declarations';
import { ERRORS, type Handler, RpcError } from './json-rpc';
import { INSTRUCTIONS, RESOURCES, TOOLS } from './surface';

const STATELESS_VERSION = '2026-07-28';
const HANDSHAKE_VERSIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];
const VERSIONS = [STATELESS_VERSION, ...HANDSHAKE_VERSIONS];
const VERSION_KEY = 'io.modelcontextprotocol/protocolVersion';
const SERVER_KEY = 'io.modelcontextprotocol/serverInfo';
const UNSUPPORTED_VERSION = -32022;
const RESOURCE_NOT_FOUND = -32002;

const ABOUT = { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS };
const FOR_AN_HOUR = { ttlMs: 3_600_000, cacheScope: 'private' };
const NOT_KEPT = { ttlMs: 0, cacheScope: 'private' };

interface Request {
  readonly params: DataRecord;
  readonly place: Place;
  readonly signal: AbortSignal;
  readonly isStateless: boolean;
}

interface Method {
  answer(request: Request): DataRecord | Promise<DataRecord>;
  /** How long a client of the stateless era may keep the answer. */
  readonly caching?: DataRecord;
}

let version: string | undefined;
const serverInfo = (): DataRecord => ({ name: 'pan-mcp', version: (version ??= panVersion()) });

function offerIn<T>(offers: Readonly<Record<string, T>>, name: Data | undefined, code: number): T {
  const offer = typeof name === 'string' && Object.hasOwn(offers, name) ? offers[name] : undefined;
  if (offer) return offer;
  throw new RpcError(code, `${JSON.stringify(name ?? null)} is none of ${Object.keys(offers).join(', ')}.`);
}

const METHODS: Readonly<Record<string, Method>> = {
  initialize: {
    answer: ({ params }) => ({
      protocolVersion:
        HANDSHAKE_VERSIONS.find((known) => known === params.protocolVersion) ?? HANDSHAKE_VERSIONS[0],
      serverInfo: serverInfo(),
      ...ABOUT,
    }),
  },
  'server/discover': {
    answer: () => ({ supportedVersions: VERSIONS, serverInfo: serverInfo(), ...ABOUT }),
    caching: FOR_AN_HOUR,
  },
  ping: { answer: () => ({}) },
  'tools/list': {
    answer: () => ({ tools: Object.entries(TOOLS).map(([name, offer]) => toolOf(name, offer)) }),
    caching: FOR_AN_HOUR,
  },
  'tools/call': {
    async answer({ params, place, signal }) {
      const offer = offerIn(TOOLS, params.name, ERRORS.params);
      const given = params.arguments ?? {};
      if (!isRecord(given)) throw new RpcError(ERRORS.params, '"arguments" must be an object.');
      const { text, failed, notes } = await callTool(offer, given, place, signal);
      return { content: [text, ...notes].map((part) => ({ type: 'text', text: part })), isError: failed };
    },
  },
  'resources/list': {
    answer: () => ({ resources: Object.entries(RESOURCES).map(([uri, offer]) => resourceOf(uri, offer)) }),
    caching: FOR_AN_HOUR,
  },
  'resources/templates/list': { answer: () => ({ resourceTemplates: [] }), caching: FOR_AN_HOUR },
  'resources/read': {
    async answer({ params: { uri }, place, isStateless }) {
      const offer = offerIn(RESOURCES, uri, isStateless ? ERRORS.params : RESOURCE_NOT_FOUND);
      return { contents: [{ uri, mimeType: 'application/json', text: await readResource(offer, place) }] };
    },
    caching: NOT_KEPT,
  },
};

/** The server keeps nothing between requests, so it needs no handshake to answer one. */
export function handlerAt(place: Place): Handler {
  return async (name, params, signal) => {
    const requested = asText(asRecord(params['_meta'])[VERSION_KEY]);
    if (requested && !VERSIONS.includes(requested))
      throw new RpcError(UNSUPPORTED_VERSION, 'Unsupported protocol version', {
        supported: VERSIONS,
        requested,
      });
    const method = Object.hasOwn(METHODS, name) ? METHODS[name] : undefined;
    if (!method) throw new RpcError(ERRORS.method, `There is no method ${name}.`);
    const isStateless = requested === STATELESS_VERSION || name === 'server/discover';
    const result = await method.answer({ params, place, signal, isStateless });
    if (!isStateless) return result;
    return { resultType: 'complete', ...result, ...method.caching, _meta: { [SERVER_KEY]: serverInfo() } };
  };
}
