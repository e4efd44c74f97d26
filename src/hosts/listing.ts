// For reading what a host's own program prints.

export function namesAfter(prefix: string, names: readonly string[]): string[] {
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** The complaints that name one of PAN's files. */
export function linesAboutUs(stderr: string): string[] {
  return stderr
    .split(/\r?\n/)
    .filter((line) => /(?:agents|skills|commands|rules)[\\/]pan\b/.test(line))
    .map((line) => line.trim());
}
