import { setting } from '../../../planning/config';
import { groupBy } from '../../../text/groups';
import { defineVerb } from '../../../verb/verb';
import { modelFacts, treeFacts } from '../init/facts';
import { projectFiles } from './files';

const mapCodebase = defineVerb({
  name: 'init map-codebase',
  summary: 'Print what a script needs to map the code that is there',
  effect: 'read',
  tree: 'optional',
  examples: ['init map-codebase'],
  run(_, context) {
    const { tree } = context;
    const folder = tree.path('codebase');
    const maps = tree.files.list(folder).flatMap(({ name }) => (/\.md$/i.test(name) ? name : []));
    const sources = projectFiles(context).filter(({ language }) => language);
    const languages = [...groupBy(sources, ({ language }) => language)].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    return {
      ...treeFacts(tree),
      ...modelFacts(context, { mapper: 'document_code' }),
      search_gitignored: setting(tree, 'search_gitignored'),
      parallelization: setting(tree, 'parallelization.enabled'),
      codebase_dir: folder,
      codebase_dir_exists: tree.files.kind(folder) === 'folder',
      existing_maps: maps,
      has_maps: maps.length > 0,
      supported_languages: languages.map(([language]) => language),
      file_count: sources.length,
      focus_areas: ['tech', 'arch', 'quality', 'concerns', 'relationships', 'practices'],
    };
  },
});

export const verbs = [mapCodebase];
