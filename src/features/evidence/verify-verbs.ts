import { changeVerbs } from './changes/verbs';
import { driftCheck } from './conventions/verbs';
import { verifyIntegrity } from './integrity/verbs';
import { planVerbs } from './plans/verbs';
import { promiseVerbs } from './promises/verbs';
import { recordVerbs } from './records/verbs';
import { requirementVerbs } from './requirements/verbs';
import { verifyStubs } from './stubs/verbs';
import { trialVerbs } from './trials/verbs';

export const verbs = [
  ...planVerbs,
  ...promiseVerbs,
  ...recordVerbs,
  ...changeVerbs,
  verifyStubs,
  verifyIntegrity,
  ...trialVerbs,
  ...requirementVerbs,
  driftCheck,
];
