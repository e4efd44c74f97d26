/** The words of a plain command line, in which quotes group and nothing is expanded. */
export function splitShellWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"']|["'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** `word` as one argument of a command line that a model or a person will run. */
export function shellWord(word: string): string {
  if (/^[\w./:@+=-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
