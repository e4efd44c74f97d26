import { PanError } from '../error';

export interface Reply {
  readonly status: number;
  readonly body: string;
}

/** A redirect is not followed, since the headers may hold a key. */
async function ask(url: URL, request: RequestInit, timeoutMs: number): Promise<Reply> {
  try {
    const response = await fetch(url, {
      ...request,
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    return { status: response.status, body: await response.text() };
  } catch (error) {
    // The error's own message may quote a header.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    throw new PanError('network_failed', `${url.host} could not be reached (${cause?.code ?? name}).`, {
      remedy: 'Check the connection, and that this host lets commands use the network.',
    });
  }
}

export function httpGet(
  url: URL,
  headers: Readonly<Record<string, string>>,
  timeoutMs: number,
): Promise<Reply> {
  return ask(url, { headers }, timeoutMs);
}

export function httpPost(
  url: URL,
  headers: Readonly<Record<string, string>>,
  json: object,
  timeoutMs: number,
): Promise<Reply> {
  const request = {
    method: 'POST',
    headers: { ...headers, 'Content-Type': 'application/json' },
    body: JSON.stringify(json),
  };
  return ask(url, request, timeoutMs);
}
