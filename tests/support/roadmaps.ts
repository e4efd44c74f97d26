import { parseRoadmap } from '../../src/planning/roadmap/roadmap';
import { scanMarkdown } from '../../src/text/markdown';
import type { Project } from './project';

export const roadmapOf = (text: string) => parseRoadmap({ ...scanMarkdown(text), path: 'roadmap.md' });

/** "1 Dough", "2 Oven", as `roadmap analyze` lists them. */
export async function phaseNames(project: Project) {
  return (await project.run('roadmap analyze')).phases.map(({ number, name }) => `${number} ${name}`);
}

/** A shipped milestone, collapsed, then a current one and a planned one. */
export const GROUPED = `# Roadmap: Bakery

## Milestones

- ✅ **v1.0 Counter** - Phases 1-2 (shipped 2027-01-15)
- 🚧 **v1.1 Orders** - Phases 3-4 (in progress)
- 📋 **v2.0 Vans** - Phases 5-6 (planned)

<details>
<summary>✅ v1.0 Counter (Phases 1-2) - SHIPPED 2027-01-15</summary>

- [x] Phase 1: Dough (1/1 plans)
- [x] Phase 2: Oven (1/1 plans)

</details>

### 🚧 v1.1 Orders (In Progress)

- [x] **Phase 3: Forms** - on paper
- [ ] **Phase 4: Payments** - by card

#### Phase 3: Forms
**Goal**: A customer can order
**Depends on**: Phase 2

#### Phase 4: Payments
**Goal**: A customer can pay
**Depends on**: Phase 3

### 📋 v2.0 Vans (Planned)

#### Phase 5: Routes
**Goal**: A driver knows the way
**Depends on**: Phase 4

## Progress

| Phase | Milestone | Plans Complete | Status | Completed |
|---|---|---|---|---|
| 1. Dough | v1.0 | 1/1 | Complete | 2027-01-10 |
| 2. Oven | v1.0 | 1/1 | Complete | 2027-01-15 |
| 3. Forms | v1.1 | 1/1 | Complete | 2027-02-01 |
| 4. Payments | v1.1 | 0/1 | Not started | - |
| 5. Routes | v2.0 | 0/1 | Not started | - |
`;
