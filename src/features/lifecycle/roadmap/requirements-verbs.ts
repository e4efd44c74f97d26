import { PanError } from '../../../error';
import { completionEdits, findRequirement, requireRequirements } from '../../../planning/requirements';
import { words } from '../../../verb/params';
import { defineVerb } from '../../../verb/verb';

const markComplete = defineVerb({
  name: 'requirements mark-complete',
  summary: 'Tick requirements, and turn their rows in the traceability table to Complete',
  effect: 'write',
  args: { ids: words('Their ids, with commas, spaces or brackets between them') },
  examples: ['requirements mark-complete LOAN-01,LOAN-02'],
  run({ ids: typed }, { tree }) {
    const requirements = requireRequirements(tree);
    const ids = [...new Set(typed.split(/[\s,[\]"']+/).filter(Boolean))];
    const tickable = (id: string): boolean => {
      const requirement = findRequirement(requirements, id);
      return Boolean(
        requirement?.item?.box ?? requirement?.rows.some(({ status, isOwn }) => status && isOwn),
      );
    };
    const found = new Set(ids.filter(tickable).flatMap((id) => findRequirement(requirements, id) ?? []));
    const answer = {
      marked_complete: [...found].map(({ id }) => id),
      not_found: ids.filter((id) => !tickable(id)),
      total: ids.length,
    };
    if (found.size === 0) {
      throw new PanError(
        'requirement_not_found',
        `${requirements.path} has no box for ${ids.join(', ') || typed}.`,
        {
          remedy: 'Check the ids against that file.',
          data: { updated: false, ...answer },
        },
      );
    }
    tree.edit(requirements, [...found].flatMap(completionEdits));
    return { updated: true, ...answer };
  },
  raw: ({ marked_complete, total }) => `${marked_complete.length}/${total} requirements marked complete`,
});

export const verbs = [markComplete];
