// Ranges of versions, as far as the ecosystems agree on them.

/** The lowest version that a range allows, where it names one. */
export function floorOf(range: string): string | undefined {
  return /(?:^|[,\s])(?:[\^~]|[=>~]=?|===|~>)?\s*(?<![<!]=?\s*)(v?\d[\w.+-]*?)(?:\.[x*])*(?=$|[,\s])/.exec(
    range,
  )?.[1];
}

/** `range` with its one version replaced. One with several bounds gives way to `otherwise` and the version. */
export function raised(range: string, version: string, otherwise: string): string {
  return (/^(\^|~=?|>=|={0,3})\s*\d[\w.+-]*$/.exec(range)?.[1] ?? otherwise) + version;
}
