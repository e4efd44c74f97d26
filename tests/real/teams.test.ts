// Three clones and a bare remote, with git calling the built driver.
import assert from 'node:assert/strict';
import test from 'node:test';
import fc from 'fast-check';
import { allPhases } from '../../src/planning/phases';
import { compareTexts } from '../../src/text/three-way';
import { holds } from '../support/properties';
import {
  addPhase,
  assertHealthy,
  cloneOf,
  completePhase,
  copyOf,
  decide,
  filesOf,
  meaningOf,
  phaseNamed,
  planPhase,
  pullAndPush,
  quickTask,
  sharedBakery,
} from '../support/team';

const ORDERS = ['012', '021', '102', '120', '201', '210'].map((order) => order.split('').map(Number));
const REBASES = [
  [false, false],
  [false, true],
  [true, false],
  [true, true],
];

/** Three clones that have each done `work`, and all that a tree must say once they are joined. */
async function threeAtWork(work) {
  const remote = await sharedBakery();
  const clones = [await cloneOf(remote), await cloneOf(remote), await cloneOf(remote)];
  const start = meaningOf(clones[0]);
  for (const [index, clone] of clones.entries()) await work(clone, index);
  const ends = clones.map(meaningOf);
  const kept = start.filter((fact) => ends.every((end) => end.includes(fact)));
  const expected = [...kept, ...ends.flat().filter((fact) => !start.includes(fact))].sort(compareTexts);
  return { expected, fresh: () => copyOf(remote, clones) };
}

/** The first has nothing to pull. The repair is left to the last. */
async function joinedByGit(clones, order, rebases) {
  order.forEach((index, turn) => pullAndPush(clones[index], rebases[turn - 1] ?? false));
  const last = clones[order.at(-1)];
  assert.deepEqual((await last.run('merge repair')).unsure, []);
  return last;
}

/** Each repairs before it pushes. */
async function joinedBySync(clones, order, rebases) {
  for (const [turn, index] of order.entries()) {
    const { repair } = await clones[index].run(`git sync ${rebases[turn - 1] ? '--rebase' : ''}`);
    assert.deepEqual(repair?.unsure ?? [], []);
    await clones[index].run('git push');
  }
  return clones[order.at(-1)];
}

test('every order of merge and rebase ends in the same healthy tree, with nothing lost', async () => {
  const { expected, fresh } = await threeAtWork(async (clone, index) => {
    const name = ['Van', 'Cakes', 'Loyalty'][index];
    await addPhase(clone, name);
    await planPhase(clone, name);
    await decide(clone, name, `${name} first`);
    await completePhase(clone, name);
    await quickTask(clone, `tidy${name.toLowerCase()}`);
  });
  let first;
  for (const [count, order] of ORDERS.entries()) {
    for (const rebases of REBASES) {
      const joined = await joinedByGit(fresh(), order, rebases);
      assert.deepEqual(meaningOf(joined), expected);
      assert.deepEqual(filesOf(joined), (first ??= filesOf(joined)), `${order} ${rebases}`);
      await assertHealthy(joined);
    }
    // Whoever publishes first keeps the number, so these trees differ in their numbering alone.
    const synced = await joinedBySync(fresh(), order, REBASES[count % REBASES.length]);
    assert.deepEqual(meaningOf(synced), expected);
    await assertHealthy(synced);
  }
});

const STARTERS = ['Dough', 'Oven', 'Boxes'];

/** A clone works on the phases that it added, and on one of the first three. */
const VERBS = {
  add: (clone, name) => addPhase(clone, name),
  insert: (clone, name, own) => addPhase(clone, name, `insert ${phaseNamed(clone, own).number}`),
  decide: (clone, name, own) => decide(clone, own, `Use ${name}`),
  quick: (clone, name) => quickTask(clone, name.toLowerCase()),
  async advance(clone, _, own) {
    if (phaseNamed(clone, own).plans.length === 0) await planPhase(clone, own);
    if (!phaseNamed(clone, own).complete) await completePhase(clone, own);
  },
  plan: (clone, _, own) => phaseNamed(clone, own).plans.length > 0 || planPhase(clone, own),
  async block(clone, name, own) {
    await clone.run(`state add-blocker --text "Phase ${phaseNamed(clone, own).number} waits for ${name}"`);
    clone.commitAll(`Wait for ${name}`);
  },
  async unblock(clone, name) {
    const [, blocker] = /waits for (\w+)/.exec(clone.read('state.md')) ?? [];
    if (blocker) await clone.run(`state resolve-blocker --text ${blocker}`);
    clone.commitAll(`Go on after ${name}`);
  },
  async configure(clone, name) {
    await clone.run(`config-set model_overrides.pan-${name.toLowerCase()} fast`);
    clone.commitAll(`Configure ${name}`);
  },
};

test('random verbs in three clones join without a conflict or a loss', async () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(VERBS), 'add', 'advance'), fc.nat(3));
  const steps = fc.array(step, { minLength: 2, maxLength: 5 });
  const joining = fc.tuple(
    fc.constantFrom(joinedByGit, joinedBySync),
    fc.constantFrom(...ORDERS),
    fc.constantFrom(...REBASES),
  );
  await holds(
    fc.asyncProperty(
      fc.noShrink(fc.tuple(steps, steps, steps)),
      fc.noShrink(joining),
      async (scripts, [join, order, rebases]) => {
        const { expected, fresh } = await threeAtWork(async (clone, index) => {
          for (const [count, [verb, pick]] of scripts[index].entries()) {
            const names = allPhases(clone.tree()).map(({ name }) => name);
            const own = names
              .filter((name) => name === STARTERS[index] || !STARTERS.includes(name))
              .reverse();
            await VERBS[verb](
              clone,
              `${['Rye', 'Spelt', 'Oat'][index]}${'abcde'[count]}`,
              own[pick % own.length],
            );
          }
        });
        const joined = await join(fresh(), order, rebases);
        assert.deepEqual(meaningOf(joined), expected);
        await assertHealthy(joined);
      },
    ),
    12,
  );
});
