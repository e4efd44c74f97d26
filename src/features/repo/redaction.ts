// Takes secrets out of text that PAN is about to store.
import type { Environment } from '../../platform/environment';
import { findSecrets } from './secrets';

export const REDACTED = '[redacted]';
const SECRET_NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[_-]?key)`;
const SECRET_VARIABLE = new RegExp(`${SECRET_NAME}|_key$`, 'i');
const SHORTEST_VARIABLE = 8;

/**
 * Places that hold a secret whatever it looks like. The detector refuses commits and so must be sure; here a
 * false alarm costs only a word. The first group of each is kept.
 */
const PLACES = [
  /()-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /(:\/\/[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)/g,
  /(\b(?:authorization|cookie)\\?["']?: ?\\?["']?)[^\r\n"']+/gi,
  /(\bBearer )[\w.~+/=-]{8,}/g,
  /()\beyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]*/g,
  /(\bcurl\b[^\n]{0,300}? (?:-u|--user)[ =]["']?[^\s:]{0,200}:)[^\s"']+/g,
  new RegExp(
    String.raw`(${SECRET_NAME}(?:\\?["'])? ?[=:] ?|--[\w-]{0,30}${SECRET_NAME} )(?:\\?"[^"\n]*"|'[^'\n]*'|[^\s"'&]+)`,
    'gi',
  ),
];

/** `env` lets a secret of no known shape be found by its value. */
export function redact(text: string, env: Environment): string {
  const variables = Object.entries(env).flatMap(([name, value = '']) =>
    SECRET_VARIABLE.test(name) && value.length >= SHORTEST_VARIABLE ? value : [],
  );
  const placed = PLACES.reduce((rest, place) => rest.replace(place, `$1${REDACTED}`), text);
  // In quoted text a line starts after the letter of an escape, which would hide where a secret begins.
  const values = [...findSecrets(placed.replace(/\\[nrt]/g, ' ')).map(({ value }) => value), ...variables];
  return values.reduce((rest, value) => rest.replaceAll(value, REDACTED), placed);
}
