/** Rewrites the `pan-tools …` calls and `/pan:…` commands in our own text for the host that this engine serves. */
export function spell(text: string): string {
  return text;
}
