// The bakery's first phase as a pull request: played on a branch, with main where it began.
import { playPhase, type Story } from './phase-story';
import type { Project } from './project';

export function tickByHand(project: Project, number = 1) {
  project.edit('roadmap.md', `- [ ] **Phase ${number}:`, `- [x] **Phase ${number}:`);
  project.commitAll(`Finish phase ${number}`);
}

export async function pullRequest(story: Story = {}, { ticked = true } = {}) {
  const project = await playPhase(story);
  project.git('checkout', '-q', '-b', 'work');
  project.git('branch', '-f', 'main', project.git('rev-list', '--max-parents=0', 'HEAD'));
  if (ticked) tickByHand(project);
  return project;
}
