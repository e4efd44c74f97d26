import { planVerbs } from './plans/verbs';
import { promiseVerbs } from './promises/verbs';

export const verbs = [...planVerbs, ...promiseVerbs];
