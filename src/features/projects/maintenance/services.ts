// Calls to outside services. One that is down or rate-limiting is not called again in the same run.
import { unescape } from 'node:querystring';
import { PanError } from '../../../error';
import { httpGet, httpPost, type Reply } from '../../../platform/http';

const TIMEOUT_MS = 30_000;

export function serviceFailure(message: string): PanError {
  return new PanError('service_failed', message, { remedy: 'Check its address, or try again later.' });
}

export class Services {
  private readonly down = new Map<string, unknown>();

  /** The body of a 200, or undefined where the service has no such thing. */
  async ask(
    address: string,
    path: string,
    request: { readonly accept?: string; readonly json?: object },
  ): Promise<string | undefined> {
    const whole = `${address.replace(/\/$/, '')}/${path}`;
    if (!/^https?:/.test(whole) || !URL.canParse(whole))
      throw serviceFailure('The address that is set for it is no http(s) address.');
    const url = new URL(whole);
    const login = url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
    url.username = url.password = '';
    if (this.down.has(url.host)) throw this.down.get(url.host);
    const giveUp = (error: unknown): never => {
      this.down.set(url.host, error);
      throw error;
    };
    const headers = {
      Accept: request.accept ?? 'application/json',
      ...(login && { Authorization: `Basic ${login}` }),
    };
    const call: Promise<Reply> = request.json
      ? httpPost(url, headers, request.json, TIMEOUT_MS)
      : httpGet(url, headers, TIMEOUT_MS);
    const { status, body } = await call.catch(giveUp);
    if (status === 200) return body;
    if (status === 404 || status === 410) return undefined;
    if (status === 429) giveUp(serviceFailure(`${url.host} is rate-limiting (429).`));
    throw serviceFailure(`${url.host} answered ${status}.`);
  }
}
