/** LOAN-01, FIND-UI-01, I18N-01, REQ-7a. */
export const REQUIREMENT_ID = String.raw`[A-Z][A-Z\d]{0,30}(?:-[A-Z][A-Z\d]{0,30}){0,5}-\d{1,6}[a-z]?(?:\.\d{1,3})?`;

const ID_OR_RANGE = new RegExp(
  String.raw`(?<![\w-])(${REQUIREMENT_ID})(?:\s?(?:through|thru|to|\.\.\.?|[–…])\s?(?:[A-Z][A-Z\d-]{0,60}-)?(\d{1,6}))?(?!\w)`,
  'g',
);
const PLAIN_LIST = new RegExp(`^${REQUIREMENT_ID}(?:, ${REQUIREMENT_ID}){0,50}$`);
const MAX_RANGE = 500;

/** The ids in a list such as "[LOAN-01, LOAN-03 through LOAN-05]". Remarks in parentheses are passed over. */
export function parseRequirementIds(text: string): string[] {
  if (PLAIN_LIST.test(text)) return text.includes(',') ? [...new Set(text.split(', '))] : [text];
  if (/^\W{0,5}(?:none|n\/a|tbd)\b/i.test(text)) return [];
  const listed = text.replace(/(?<=\S)\s?\([^()]*\)/g, '');
  // Lower-case words such as "utf-8" are ids only in a text that is nothing but ids.
  const isOnlyIds = listed.split(/[\s,;[\]]+/).every((word) => /^(?:[a-z][a-z\d-]*-\d+)?$/.test(word));
  const ids = [...(isOnlyIds ? listed.toUpperCase() : listed).matchAll(ID_OR_RANGE)].flatMap(
    ([, first = '', last]) => {
      const [, prefix = '', digits = ''] = /^(.*-)(\d+)$/.exec(first) ?? [];
      const count = last && digits ? Math.min(Number(last) - Number(digits), MAX_RANGE) : 0;
      const following = Array.from({ length: Math.max(count, 0) }, (_, index) =>
        String(Number(digits) + index + 1),
      );
      return [first, ...following.map((number) => prefix + number.padStart(digits.length, '0'))];
    },
  );
  return [...new Set(ids)];
}

/** The form in which ids are compared. */
export function requirementKey(id: string): string {
  return id.toUpperCase();
}
