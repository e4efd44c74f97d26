// Reads a page as its viewer would, and makes a project whose every text tries to be markup.
import { judge } from './judges';
import { projectWith } from './project';

const ENTITIES = { '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#39;': "'", '&amp;': '&' };

export function wordsOf(markup: string) {
  return markup
    .replace(/<style>[^]*?<\/style>|<[^>]*>/g, ' ')
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity])
    .replace(/\s+/g, ' ')
    .trim();
}

export function panelOf(page: string, id: string) {
  return wordsOf(new RegExp(`<section[^>]* id="${id}">[^]*?</section>`).exec(page)?.[0] ?? '');
}

export const markupIn = (place: string) => `"><img src=x onerror=alert('${place}')><script>`;

export async function hostileProject() {
  const project = projectWith({ phases: [{ name: 'Dough', plans: 1, done: 1 }, `Oven${'x'.repeat(200)}`] });
  project.edit('roadmap.md', /Phase 1: Dough/g, `Phase 1: ${markupIn('name')}`);
  project.edit('roadmap.md', /(?<=Goal:?\*\*:? )/, markupIn('goal'));
  project.write('project.md', `# ${markupIn('project')}\n`);
  project.writeFile('src/dough.js', 'exports.knead = 1;\n');
  project.commitAll(`feat(01-01): ${markupIn('commit')}`);
  await judge(project, [
    { class: 'defect', severity: 'high', where: 'src/dough.js:1', summary: markupIn('finding') },
  ]);
  await project.run([
    'cost',
    'append',
    '--agent',
    markupIn('agent'),
    '--phase',
    '1',
    '--input-tokens',
    '9',
    '--cost-usd',
    '1',
  ]);
  return project;
}
