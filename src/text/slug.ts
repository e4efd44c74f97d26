/** Short enough for a file name even when every letter takes four bytes. */
const MAX_LETTERS = 56;

/** Lower-case letters and digits of any script, with one hyphen for each run of anything else. */
export function slugify(text: string): string {
  const lower = text.toLowerCase();
  // Compiling Unicode classes takes about a millisecond, which most names do not need.
  const words = /^[ -~]*$/.test(lower)
    ? lower.match(/[a-z\d]+/g)
    : lower.normalize('NFC').match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return Array.from((words ?? []).join('-'))
    .slice(0, MAX_LETTERS)
    .join('')
    .replace(/-$/, '');
}
