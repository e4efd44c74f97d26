import assert from 'node:assert/strict';
import { test } from 'node:test';
import { projectWith } from '../../../support/project';

async function resolved(config: object, agent: string) {
  const { model, effort, unknown_agent } = await projectWith({ config }).run(`resolve-model ${agent}`);
  return [model, effort, ...(unknown_agent ? ['unknown'] : [])];
}

test("the usual profiles run every agent on the session's model", async () => {
  assert.deepEqual(await resolved({}, 'pan-planner'), ['inherit', 'xhigh']);
  assert.deepEqual(await resolved({ model_profile: 'quality' }, 'pan-reviewer'), ['inherit', 'medium']);
});

test('the budget profile lowers the model and the effort', async () => {
  assert.deepEqual(await resolved({ model_profile: 'budget' }, 'pan-executor'), ['sonnet', 'medium']);
  assert.deepEqual(await resolved({ model_profile: 'budget' }, 'pan-document_code'), ['haiku', 'low']);
});

test('an override names a tier or a model, and an unknown agent gets the middle tier', async () => {
  const config = {
    model_overrides: { 'pan-planner': 'fast', 'pan-verifier': 'my-model' },
    effort_overrides: { 'pan-planner': 'low' },
  };
  assert.deepEqual(await resolved(config, 'pan-planner'), ['haiku', 'low']);
  assert.deepEqual(await resolved(config, 'pan-verifier'), ['my-model', 'high']);
  assert.deepEqual(await resolved(config, 'pan-baker'), ['sonnet', 'medium', 'unknown']);
});
