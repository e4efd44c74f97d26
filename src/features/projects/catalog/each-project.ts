import { damageFrom } from '../../../error';
import { sideBySide } from '../../../platform/processes/side-by-side';
import type { Surroundings } from '../../../verb/context';
import { type Project, requireFolder } from './catalog';
import type { Problem } from './discover';
import { WIDTH } from './repository';

/** `work` for every project. One that is gone or cannot be read costs itself alone. */
export async function eachProject<T>(
  { showProgress }: Surroundings,
  projects: readonly Project[],
  work: (project: Project) => Promise<T>,
): Promise<{ results: T[]; problems: Problem[] }> {
  let begun = 0;
  const outcomes = await sideBySide(projects, WIDTH, async (project) => {
    showProgress(`Project ${++begun} of ${projects.length}`);
    try {
      return { results: [await work(requireFolder(project))], problems: [] };
    } catch (error) {
      const { message, details } = damageFrom(error);
      return { results: [], problems: [{ item: project.slug, message: `${message} ${details.remedy}` }] };
    }
  });
  return {
    results: outcomes.flatMap(({ results }) => results),
    problems: outcomes.flatMap(({ problems }) => problems),
  };
}
