import { damageFrom, PanError } from '../../../error';
import { badge, code, detailed, muted, prose, table } from '../../../page/components';
import { type Content, html, joined } from '../../../page/html';
import type { PanelContent } from '../../../page/panels';
import { readRequirements, type Requirement, type Requirements } from '../../../planning/requirements';
import type { ReadContext } from '../../../verb/context';
import { type TracedFile, traceRequirements } from '../../evidence/requirements/traceability';

export interface TracedRequirement extends Requirement {
  readonly tests: readonly TracedFile[];
}

/** Each requirement with the tests that `verify traceability` would run for it. None is run. */
export async function tracedRequirements(
  context: ReadContext,
  choose: (document: Requirements) => Requirement[],
): Promise<TracedRequirement[] | PanError> {
  try {
    const document = readRequirements(context.tree);
    const wanted = document ? choose(document) : [];
    const traces =
      document && wanted.length > 0 ? await traceRequirements(context, document, wanted, false) : [];
    return wanted.map((requirement, index) => ({ ...requirement, tests: traces[index]?.tests ?? [] }));
  } catch (error) {
    return damageFrom(error);
  }
}

const MAX_TESTS_NAMED = 3;

function testsCell({ tests }: TracedRequirement): Content {
  const named = tests
    .slice(0, MAX_TESTS_NAMED)
    .map(({ file, result }) => [code(file), result === 'missing' && [' ', badge('missing', 'bad')]]);
  const more = tests.length > MAX_TESTS_NAMED && `and ${tests.length - MAX_TESTS_NAMED} more`;
  return tests.length > 0 ? detailed(joined(named, html`<br>`), more) : muted('No tests');
}

export function requirementsContent(
  requirements: readonly TracedRequirement[] | PanError,
  shown: number,
): PanelContent | PanError | undefined {
  if (requirements instanceof PanError) return requirements;
  if (requirements.length === 0) return undefined;
  const met = requirements.filter(({ complete }) => complete).length;
  const tested = requirements.filter(({ tests }) => tests.some(({ result }) => result !== 'missing')).length;
  return {
    note: `${met} of ${requirements.length} met · ${tested} with tests`,
    body: table({
      label: 'Requirements and their tests',
      // What is folded away should be what needs no more work.
      rows:
        requirements.length > shown + 1
          ? requirements.toSorted((a, b) => Number(a.complete) - Number(b.complete))
          : requirements,
      shown,
      columns: [
        { title: 'Id', cell: ({ id }) => code(id) },
        { title: 'Requirement', kind: 'text', cell: ({ text }) => prose(text) },
        {
          title: 'Phase',
          kind: 'number',
          cell: ({ rows }) => [...new Set(rows.flatMap(({ phases }) => phases))].join(', '),
        },
        { title: 'Tests', cell: testsCell },
        { title: 'Status', cell: ({ complete }) => (complete ? badge('Met', 'good') : badge('Open')) },
      ],
    }),
  };
}
