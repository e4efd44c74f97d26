import { PanError, UsageError } from '../../../error';
import { phaseRequirementIds } from '../../../planning/phase-requirements';
import { requirePhase } from '../../../planning/phases';
import { REQUIREMENT_ID, requirementKey } from '../../../planning/requirement-ids';
import {
  newRequirementEdit,
  prefixOf,
  requirementCriteriaEdit,
  statementEdit,
} from '../../../planning/requirement-lines';
import { findRequirement, requireRequirements } from '../../../planning/requirements';
import { editState, withListEntry } from '../../../planning/state/edit';
import { renderDecision } from '../../../planning/state/lists';
import type { Tree } from '../../../planning/tree';
import { oneLine } from '../../../text/lines';
import { many, oneWord, optional, phaseId, text, toggle, words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';
import { assign, moveToList, phasesDelivering, refuseDelivered, release, requireRequirement } from './assign';
import { describeOutdated, type Outdated, outdate } from './outdate';

const WHOLE_ID = new RegExp(`^${REQUIREMENT_ID}$`);

const idOrPrefix = oneWord(
  'text',
  'Its id, or only the prefix to number it under',
  'an id such as LOAN-03, or a prefix such as LOAN',
  (word) => [word, word.toUpperCase()].find((form) => WHOLE_ID.test(form) || WHOLE_ID.test(`${form}-1`)),
);

/** Numbers that a shipped milestone used are not given out again, since commits and summaries cite them. */
function nextId(tree: Tree, prefix: string): string {
  const archive = tree.path('milestones');
  const archived = tree.files.list(archive).filter(({ name }) => /requirements\.md$/i.test(name));
  const texts = [
    requireRequirements(tree).source,
    ...archived.map(({ name }) => tree.files.text(`${archive}/${name}`) ?? ''),
  ];
  const used = texts.join('\n').match(new RegExp(String.raw`(?<=(?<![\w-])${prefix}-)\d{1,6}`, 'g')) ?? [];
  const highest = used.reduce((most, digits) => Math.max(most, Number(digits)), 0);
  return `${prefix}-${String(highest + 1).padStart(used[0]?.length ?? 2, '0')}`;
}

const add = defineVerb({
  name: 'requirements add',
  summary: 'Add a requirement, give it to a phase, and mark the plans and verification that it outdates',
  effect: 'write',
  args: { text: words('What a user can do, in one sentence') },
  flags: {
    id: optional(idOrPrefix),
    phase: optional(phaseId('The phase that is to deliver it')),
    criteria: optional(many(text('Its acceptance criteria, each in quotes'))),
    later: toggle('List it for a later version'),
  },
  examples: ["requirements add 'A member can renew a loan' --id LOAN --phase 2"],
  run(input, { tree }) {
    if (input.later && input.phase)
      throw new UsageError('A requirement for later has no phase.', 'Leave out --later or --phase.');
    const requirements = requireRequirements(tree);
    const siblings = input.phase ? phaseRequirementIds(tree, requirePhase(tree, input.phase)) : [];
    const model =
      siblings.at(-1) ?? [...requirements.byKey.values()].findLast(({ deferred }) => !deferred)?.id;
    const id =
      input.id && WHOLE_ID.test(input.id) ? input.id : nextId(tree, input.id ?? prefixOf(model ?? 'REQ-1'));
    const twin =
      findRequirement(requirements, id) ??
      [...requirements.byKey.values()].find((other) => other.text === oneLine(input.text));
    if (twin?.item) {
      throw new PanError('requirement_exists', `${twin.id} is there already: ${twin.text}`, {
        remedy: `Change it with "pan-tools requirements edit ${twin.id}".`,
      });
    }
    tree.edit(requirements, [
      newRequirementEdit(requirements, input.later ? 'later' : 'now', id, input.text, input.criteria ?? []),
    ]);
    const outdated = input.phase ? assign(tree, id, input.phase) : [];
    return {
      added: true,
      id,
      phase: phasesDelivering(tree, id)[0]?.number ?? null,
      ...describeOutdated(outdated),
    };
  },
  raw: ({ id }) => id,
});

const edit = defineVerb({
  name: 'requirements edit',
  summary:
    'Reword a requirement or move it to another phase, and mark the plans and verification that this outdates',
  effect: 'write',
  args: { id: text('The requirement') },
  flags: {
    text: optional(text('Its new wording')),
    criteria: optional(many(text('Its acceptance criteria, in place of those it has'))),
    addCriterion: optional(text('One more acceptance criterion')),
    phase: optional(phaseId('The phase that is to deliver it; this brings a deferred one back')),
    wordingOnly: toggle('The meaning is the same, so nothing is outdated'),
  },
  examples: [
    "requirements edit LOAN-02 --text 'A loan lasts 21 days'",
    'requirements edit LOAN-02 --phase 4',
  ],
  run(input, { tree }) {
    const { id, item } = requireRequirement(tree, input.id);
    const criteria = [...(input.criteria ?? []), ...(input.addCriterion ? [input.addCriterion] : [])];
    const isReworded = input.text !== undefined || criteria.length > 0;
    if (!isReworded && !input.phase)
      throw new UsageError(
        'Nothing is to be changed.',
        'Give --text, --criteria, --add-criterion or --phase.',
      );
    const outdated: Outdated[] = [];
    const before = requireRequirements(tree);
    if (isReworded) {
      if (!item) {
        throw new PanError(
          'requirement_not_found',
          `${id} has a row in ${before.path}, but no line that defines it.`,
          {
            remedy: `Define it with "pan-tools requirements add <text> --id ${id}".`,
          },
        );
      }
      tree.edit(before, [
        ...(input.text ? [statementEdit(before, item, input.text)] : []),
        ...(criteria.length > 0
          ? [requirementCriteriaEdit(before, item, criteria, input.criteria ? 'replace' : 'append')]
          : []),
      ]);
    }
    if (!input.wordingOnly && requireRequirements(tree).source !== before.source) {
      refuseDelivered(requireRequirement(tree, id));
      for (const phase of phasesDelivering(tree, id))
        outdated.push(...outdate(tree, phase.id, `${id} was reworded`, id));
    }
    if (input.phase) outdated.push(...assign(tree, id, input.phase));
    return {
      updated: true,
      id,
      phase: phasesDelivering(tree, id)[0]?.number ?? null,
      ...describeOutdated(outdated),
    };
  },
  raw: ({ id }) => id,
});

const defer = defineVerb({
  name: 'requirements defer',
  summary: 'Put requirements off to a later version, and mark the plans and verification that this outdates',
  effect: 'write',
  args: { ids: words('Their ids, with commas or spaces between them') },
  flags: { reason: optional(text('Why; it is recorded as a decision')) },
  examples: ["requirements defer LOAN-03 --reason 'Nobody has asked for it'"],
  run({ ids: typed, reason }, { tree }) {
    const wanted = [
      ...new Set(
        typed
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(requirementKey),
      ),
    ];
    if (wanted.length === 0) throw new UsageError('No requirement is named.', 'Give an id such as LOAN-03.');
    const found = wanted.map((id) => refuseDelivered(requireRequirement(tree, id)));
    const ids = found.flatMap(({ id, deferred }) => (deferred ? [] : id));
    const [from] = ids.flatMap((id) => phasesDelivering(tree, id));
    const outdated = ids.flatMap((id) => {
      const marked = release(tree, id, 'Deferred', `${id} was deferred`);
      moveToList(tree, id, 'later');
      return marked;
    });
    if (reason && ids.length > 0) {
      const decision = renderDecision({
        phase: from?.padded,
        summary: `Deferred ${ids.join(', ')}`,
        rationale: reason,
      });
      editState(tree, withListEntry('decisions', oneLine(decision)));
    }
    return {
      deferred: ids,
      already_deferred: found.flatMap(({ id, deferred }) => (deferred ? id : [])),
      ...describeOutdated(outdated),
    };
  },
  raw: ({ deferred }) => deferred.join(' '),
});

export const verbs = [add, edit, defer];
