import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { emptyProject } from '../../support/project';

const PAGE = {
  title: 'Rye &amp; spelt',
  url: 'https://example.com/rye',
  description: 'It&#x27;s <strong>rye</strong>',
  age: '2 days ago',
};

/** Brave's web search endpoint, with its parameters, its header and its shapes of answer. */
async function mockBrave(t) {
  const asked = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://mock');
    const query = Object.fromEntries(searchParams);
    asked.push(query);
    const refusal = (status, code) => [
      status,
      { type: 'ErrorResponse', error: { status, code, detail: `Refused: ${code}` } },
    ];
    const [status, body] =
      pathname !== '/res/v1/web/search'
        ? refusal(404, 'RESOURCE_NOT_FOUND')
        : request.headers['x-subscription-token'] !== 'made-up'
          ? refusal(422, 'SUBSCRIPTION_TOKEN_INVALID')
          : Number(query.count) > 20
            ? refusal(422, 'VALIDATION')
            : query.q === 'again'
              ? refusal(429, 'RATE_LIMITED')
              : [
                  200,
                  {
                    type: 'search',
                    query: { original: query.q },
                    web: query.q === 'nothing' ? undefined : { results: [PAGE] },
                  },
                ];
    response
      .writeHead(status, { 'content-type': 'application/json', connection: 'close' })
      .end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  return {
    asked,
    server,
    env: { PAN_BRAVE_URL: `http://127.0.0.1:${server.address().port}`, BRAVE_API_KEY: 'made-up' },
  };
}

test('a search sends the query as typed, and gives plain text back', async (t) => {
  const { asked, env } = await mockBrave(t);

  const { results } = await emptyProject().run("websearch 'rye & C#' --limit 50 --freshness week", { env });

  assert.deepEqual(asked, [{ q: 'rye & C#', count: '20', freshness: 'pw' }]);
  assert.deepEqual(results, [{ ...PAGE, title: 'Rye & spelt', description: "It's rye" }]);
  assert.equal((await emptyProject().run('websearch nothing', { env })).count, 0);
});

test('without a key, or in a dry run, nothing is sent', async (t) => {
  const { asked, env } = await mockBrave(t);
  assert.equal(
    (await emptyProject().run('websearch rye', { env: { ...env, BRAVE_API_KEY: '' } })).available,
    false,
  );
  await emptyProject().run('websearch rye --dry-run', { env });
  assert.deepEqual(asked, []);
});

test('a refusal and an outage each say what to do', async (t) => {
  const { env, server } = await mockBrave(t);
  const project = emptyProject();
  assert.equal(
    (await project.fail('websearch rye', { env: { ...env, BRAVE_API_KEY: 'wrong' } })).remedy,
    'Check BRAVE_API_KEY.',
  );
  assert.match((await project.fail('websearch again', { env })).remedy, /quota/);
  server.close();
  assert.equal((await project.fail('websearch rye', { env })).error, 'network_failed');
});
