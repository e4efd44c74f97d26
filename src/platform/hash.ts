/** In hexadecimal. `crypto` takes 4 ms to load, so it is loaded on first use. */
export function sha256(content: string | Uint8Array): string {
  return (require('node:crypto') as typeof import('node:crypto'))
    .createHash('sha256')
    .update(content)
    .digest('hex');
}

export function randomUuid(): string {
  return (require('node:crypto') as typeof import('node:crypto')).randomUUID();
}
