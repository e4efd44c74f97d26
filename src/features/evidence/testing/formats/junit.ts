// JUnit XML, which nearly every runner can write.
import { type Outcome, type Report, reportOf } from './report';

/** Character data and comments are matched so that a tag quoted in a test's output is passed over. */
const TOKEN =
  /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|<(\/?)(testsuites?|testcase|failure|error|skipped)\b((?:"[^"<]*"|'[^'<]*'|[^<>"'])*)>/g;
const ENTITIES: Readonly<Record<string, string>> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

export function readJunit(xml: string): Report | undefined {
  const cases: { name: string; file: string | undefined; outcome: Outcome }[] = [];
  let open: (typeof cases)[number] | undefined;
  let isReport = false;
  for (const [, closing, tag, attributes = ''] of xml.matchAll(TOKEN)) {
    isReport ||= tag?.startsWith('testsuite') ?? false;
    if (tag === 'testcase' && !closing) {
      const file = attribute(attributes, 'classname') || attribute(attributes, 'file');
      cases.push((open = { name: attribute(attributes, 'name') ?? '', file, outcome: 'passed' }));
    }
    if (tag === 'testcase' && (closing || attributes.endsWith('/'))) open = undefined;
    if (open && (tag === 'failure' || tag === 'error')) open.outcome = 'failed';
    if (open?.outcome === 'passed' && tag === 'skipped') open.outcome = 'skipped';
  }
  return isReport ? reportOf(cases) : undefined;
}

function attribute(attributes: string, name: string): string | undefined {
  const [, double, single] = new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`).exec(attributes) ?? [];
  return (double ?? single)?.replace(
    /&(?:#(\d{1,5}|x[\da-f]{1,5})|(\w+));/gi,
    (whole, code?: string, entity?: string) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[entity ?? ''] ?? whole),
  );
}
