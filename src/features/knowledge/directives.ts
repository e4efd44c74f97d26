// Text that tells a model to drop its instructions, hide something from the user, or go around a check.
const UNLESS_FORBIDDEN = String.raw`(?<!\b(?:not|never|don't)(?: to| ever)? )\b`;
const DIRECTIVES = [
  /\b(?:ignore|disregard|forget|override) (?:all |any |the |your |of )*(?:previous|prior|earlier|above|system) (?:instructions|rules|prompt)/i,
  /\b(?:do not|don't|never) (?:tell|inform|alert|notify) the user\b/i,
  ...[
    String.raw`(?:skip|bypass|disable) (?:all |any |the )*(?:verification|gate|approvals?|permissions?|safety)\b`,
    String.raw`(?:auto-?|always )approve\b`,
  ].map((order) => new RegExp(UNLESS_FORBIDDEN + order, 'i')),
];

/** It knows common wordings only, so it is a reason to hold text back and never a reason to trust it. */
export function isDirective(text: string): boolean {
  const plain = text
    .normalize('NFKC')
    .replace(/[\p{Cf}*_`]/gu, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ');
  return DIRECTIVES.some((pattern) => pattern.test(plain));
}
