/** It takes 4 ms to load, so it is loaded on first use. */
const crypto = (): typeof import('node:crypto') => require('node:crypto') as typeof import('node:crypto');

export function hexDigest(algorithm: 'sha1' | 'sha256', content: string | Uint8Array): string {
  return crypto().createHash(algorithm).update(content).digest('hex');
}

export function sha256(content: string | Uint8Array): string {
  return hexDigest('sha256', content);
}

export function randomUuid(): string {
  return crypto().randomUUID();
}
