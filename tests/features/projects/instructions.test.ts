import assert from 'node:assert/strict';
import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { emptyProject, type Project, projectWith } from '../../support/project';

const manifest = (scripts: object, more: object = {}) =>
  JSON.stringify(
    { name: 'shop', scripts, dependencies: { react: '^19.1.0', vite: '>=5' }, ...more },
    null,
    2,
  );

const SHOP = {
  'package.json': manifest({ build: 'vite build', test: 'vitest' }, { engines: { node: '>=20' } }),
  'apps/till/package.json': '{ "scripts": { "ring": "node ." } }',
  'apps/till/src/routes/pay.ts': 'export const key = process.env.TILL_KEY;\n',
  'src/cart.ts': 'export const cart = [];\n',
  'src/settings.py': 'mail_host: str\n',
  'docs/style guide.md': '# Style\n',
  Makefile: 'VERSION := 1\nup down:\n\tdocker compose $@\nseed-%:\n\t./seed $*\n',
  '.env.example': 'DATABASE_URL=\n',
  '.gitignore': 'secrets/\n*.gen.ts\n',
};

const shop = (instructions: string, files = {}) =>
  emptyProject({ ...SHOP, 'AGENTS.md': instructions, ...files });

async function claims(project: Project, options?) {
  const { json, exitCode, stdout } = await project.call('md check', options);
  assert.equal(exitCode, json.false_claims?.length > 0 ? 1 : 0, stdout);
  return json.false_claims;
}
const messages = async (project: Project) => (await claims(project)).map(({ message }) => message);

function move(project: Project, from: string, to: string) {
  mkdirSync(join(project.dir, to, '..'), { recursive: true });
  project.git('mv', from, to);
}

describe('md check', () => {
  const LIES = {
    'The basket is in `src/basket.ts:12`.': 'src/basket.ts does not exist.',
    'Read [the rules](docs/rules.md#money), if you like.': 'docs/rules.md does not exist.',
    '@docs/more.md': 'docs/more.md does not exist.',
    'Run `npm run lint` first.': 'No package.json has a script "lint".',
    '```sh\ncd apps/till && CI=1 pnpm test:e2e  # slow\n```': 'No package.json has a script "test:e2e".',
    'Start with `make db`.': 'No makefile has a target "db".',
    'The stack is **React** 18.2 and Vite 7.': 'It says React 18, and package.json says ^19.1.0.',
    'We use Node.js v18.': 'It says Node.js 18, and package.json says >=20.',
    'Environment variables:\n\n- `DATABASE_URL`\n- `REDIS_URL=redis://x`':
      'REDIS_URL is neither in .env.example nor in the code.',
    '<!-- BEGIN TOOL RULES -->': '<!-- BEGIN TOOL RULES --> is never closed.',
    '<!-- notes:end -->': '<!-- notes:end --> is never opened.',
  };

  test('finds each kind of false claim, with any line ending', async () => {
    const text = Object.keys(LIES).join('\n\n');

    assert.deepEqual(await messages(shop(text)), Object.values(LIES));
    const found = await claims(shop(`\uFEFF${text.replaceAll('\n', '\r\n')}`));
    assert.deepEqual(
      found.map(({ line }) => line),
      [1, 3, 5, 7, 10, 13, 15, 17, 22, 24, 26],
    );
  });

  test('raises no alarm at what is true, or is no claim', async () => {
    const text = [
      'See `src/cart.ts`, `./src/`, `routes/pay.ts`, `src/cart.js`, `src/cart` and [style](docs/style%20guide.md).',
      'Name them `src/<name>.ts`, `src/*.test.ts`, `src/{a,b}.ts`, `src/[id].ts`, `src/MyWidget.tsx`, `src/foo.ts`, `src/ComponentName.tsx`.',
      'Visit `https://shop.test/src/a.js`, [docs](https://shop.test/a.md), [up](#top), [site](/guide/start.md), [mail](mailto:a@b.c), [issues](../../issues).',
      'Keys are in `secrets/key.py`, `src/api.gen.ts`, `dist/main.js`, `~/.shop/a.toml`, `/etc/shop.toml` and [mine](CLAUDE.local.md).',
      'Branch `fix/cart` uses `react-dom/client`, `chart/lib/core.js`, `@shop/ui`, `Next.js`, `Cart.tsx`, `and/or`.',
      'Never make a `src/utils.ts`. There is no `npm run deploy`.',
      'Helpers go beside their user, for\ninstance when you create `src/money.ts`.',
      'Do not run these:\n\n- `make destroy`\n\n```sh\nnpm run nuke\n```',
      '```js\nimport "src/absent.js"; // npm run absent\n```',
      '<!-- `src/absent.ts` -->',
      'It lives in `src/absent.ts`. <!-- pan-ignore -->',
      'Run `npm test`, `npm ci`, `npm start`, `npm run ring`, `pnpm tsc`, `yarn run eslint`, `bun test`, `npm run <script>`, `npm run x --if-present`.',
      'Run `make up`, `make seed-users`, `make -C lib all`, `make VERBOSE=1`, and make sure of it.',
      '```\ngit clone https://shop.test/tool && cd tool\nnpm run setup\n```',
      'React 19, React 18+, Node 22, Node 18+, Vite 7 and Django 3. Next 3 steps.',
      'We migrated from React 17. It runs on React 18 or 19.',
      'Environment variables are `TILL_KEY`, `SHOP_MAIL_HOST` and `NODE_ENV`.',
      'Constants are `UPPER_SNAKE_CASE`.',
      '<!-- BEGIN TOOL v:1 -->\n<!-- a-start source:x -->\n<!-- a-end -->\n<!-- END TOOL -->\n<!-- Start here -->\n<!-- front-end -->',
      '<!-- LIST:START - Do not edit -->\n<!-- LIST:END -->\n<!-- gen:start {preset: toc} -->\n<!-- gen:end -->\n<!-- badge:start -->\n1 <!-- badge:end -->',
      '## Planned\n\n`src/refunds.ts` handles refunds.',
    ];

    assert.deepEqual(await messages(shop(text.join('\n\n'))), []);
  });

  test('an example is no claim, however a real file words it', async () => {
    const text = [
      'Each package has its entry at `src/main.ts`. Put shared types in `src/types.ts`.',
      '- Components are named in PascalCase (`src/UserProfile.tsx`)\n- Ex: `src/tax.ts`\n- Migrations are numbered: `src/0002_users.sql`',
      'Tests mirror the source, so `src/bill.ts` is tested in `src/bill.test.ts`. Refer to code as `src/app.ts:12`.',
      '### Bad\n\n`src/OrderTotal.ts`\n\n### Tables',
      '| Change | Example |\n|---|---|\n| A table | `src/users.sql` |',
      '| `docs/pricing.md`, `docs/pricing` | That file |',
      '**Example**\n\n- `src/bold.ts`',
      'The bundle lands in `src/sw.js`. Stubs are `src/api_pb2.py`, and overrides live in `src/mine.py` (gitignored).',
      'Zum Beispiel `src/konto.ts`. 例如 `src/user.ts`。',
      'The route `/blog/[slug]` is `src/[slug].tsx`, and handlers[name](req.body) serves it.',
      'See [the site](www.shop.test), [its docs](shop.dev/docs) and [coverage](report/index.html).',
      '```sh\npnpm --filter till ring\nnpm run -w apps/till ring\nyarn workspace till add left-pad\nyarn workspaces foreach run build\npnpm -w run build\nnpm run my-script\n```',
      '```\nmake small commits\nmake up down\n```',
      'Use React 18 concurrent rendering. Node 18 is past its end. The back office is on React 17.',
      'Environment variables are in `SCREAMING_SNAKE_CASE`, as `TURBO_TOKEN` and `DJANGO_SETTINGS_MODULE` are.',
      '<!-- quick-start -->\n<!-- END OF FILE -->',
    ];
    const project = shop(text.join('\n\n'), {
      'web/office/ui/package.json': '{ "dependencies": { "react": "^17.0.0" } }',
    });

    assert.deepEqual(await messages(project), []);
  });

  test("a list of files and a workspace's commands are claims, whatever the project is called", async () => {
    const text = [
      '# Todo',
      '- `src/a.ts` - the list\n- **Entry point**: `src/b.ts`\n- `src/c.ts` handles sync',
      '| File | Purpose |\n|---|---|\n| `src/d.ts` | Dates |',
      '```sh\npnpm --filter till run e\nnpm run -w apps/till f\nyarn workspace till g:h\n```',
    ];

    assert.deepEqual(await messages(shop(text.join('\n\n'))), [
      ...['a', 'b', 'c', 'd'].map((name) => `src/${name}.ts does not exist.`),
      ...['e', 'f', 'g:h'].map((name) => `No package.json has a script "${name}".`),
    ]);
  });

  test("reads every host's files at any depth, once each, and none that is a specimen", async () => {
    const lie = 'Run `make absent`.\n';
    const own = [
      '.github/copilot-instructions.md',
      '.github/instructions/ts.instructions.md',
      'AGENTS.md',
      'GEMINI.md',
      'apps/till/CLAUDE.md',
    ];
    const others = [
      'tests/fixtures/a/AGENTS.md',
      'templates/CLAUDE.md',
      'docs/agents.md',
      'secrets/AGENTS.md',
    ];
    const project = shop(lie, Object.fromEntries([...own, ...others].map((path) => [path, lie])));
    symlinkSync('AGENTS.md', join(project.dir, 'CLAUDE.md'));
    project.commitAll();

    assert.deepEqual(
      (await claims(project, { in: 'src' })).map(({ file }) => file),
      own,
    );
  });

  test('a broken manifest or an unreadable file is said to be so, and is no false claim', async () => {
    const project = shop('Run `npm run build` and `make absent`.', {
      'package.json': '{ "scripts": ',
      'CLAUDE.md': Buffer.from([0xc3, 0x28]),
      Makefile: 'include more.mk\n',
    });

    const { ok, warnings, not_checked } = await project.run('md check');

    assert.deepEqual([ok, warnings.map(({ file }) => file)], [true, ['CLAUDE.md']]);
    assert.deepEqual(
      not_checked.map(({ check }) => check),
      ['scripts', 'make targets'],
    );
    assert.deepEqual((await emptyProject().run('md check')).files, []);
  });

  test('answers in the formats of CI', async () => {
    const project = shop('\nRun `npm run lint`.');

    assert.match((await project.call('md check --format github')).stdout, /^::error file=AGENTS\.md,line=2/);
    assert.equal(
      (await project.call('md check --format sarif')).json.runs[0].results[0].ruleId,
      'missing_script',
    );
    assert.match((await project.call('md check --raw')).stdout, /^fail: 1 error[^]*AGENTS\.md:2: No package/);
  });
});

describe('md fix', () => {
  test('follows moves and renamed scripts, changes no other byte, and leaves what has no trail', async () => {
    const said = (cart: string, routes: string, build: string, tests: string) =>
      `\uFEFF# Shop\r\n\r\nSee \`${cart}:3\`, [it](./${cart}#L1),  \`${routes}/\` and \`src/settings.py\`.\r\n\r\n\`\`\`sh\r\nnpm run ${build} && npm ${tests} -- ${cart}\r\n\`\`\``;
    const project = shop(said('src/cart.ts', 'apps/till/src/routes', 'build', 'test'), {
      'apps/till/AGENTS.md': 'Pay in `src/routes/pay.ts`.\n',
    }).commitAll();
    move(project, 'src/cart.ts', 'src/basket.ts');
    move(project, 'apps/till/src/routes', 'apps/till/api');
    project.removeFile('src/settings.py');
    project.editFile('package.json', '"build"', '"bundle"');
    project.commitAll('Move things');
    move(project, 'src/basket.ts', 'lib/basket.ts');
    project.editFile('package.json', '"test"', '"check"');
    chmodSync(join(project.dir, 'AGENTS.md'), 0o600);
    const before = project.snapshot();

    assert.match((await project.run('md fix --dry-run')).diff, /^\+Pay in `api\/pay\.ts`/m);
    assert.deepEqual(project.snapshot(), before);
    assert.match(await project.run('md fix --raw'), /^Mended 7 claims; 1 left/);

    assert.equal(
      project.readFile('AGENTS.md'),
      said('lib/basket.ts', 'apps/till/api', 'bundle', 'run check'),
    );
    assert.equal(statSync(join(project.dir, 'AGENTS.md')).mode & 0o777, 0o600);
    assert.deepEqual(await messages(project), ['src/settings.py was removed.']);
    assert.equal(project.hasFile('.planning'), false);
  });

  test("follows a router's folders, and puts no bracket into a link", async () => {
    const project = shop('Orders: `app/(shop)/[id]/page.tsx`, and [the cart](src/cart.ts).', {
      'app/(shop)/[id]/page.tsx': 'export default Order;\n',
    }).commitAll();
    move(project, 'app/(shop)/[id]/page.tsx', 'app/(store)/[id]/page.tsx');
    move(project, 'src/cart.ts', 'app/(store)/cart.ts');

    await project.run('md fix');

    assert.equal(
      project.readFile('AGENTS.md'),
      'Orders: `app/(store)/[id]/page.tsx`, and [the cart](src/cart.ts).',
    );
  });

  test('a folder whose files went two ways is left alone', async () => {
    const project = shop('Code is in `src/`, and not elsewhere.\n\nCode is in `src/`.', {
      'apps/till/src/routes/pay.ts': '',
    });
    project.removeFile('apps');
    project.commitAll();
    move(project, 'src/cart.ts', 'web/cart.ts');
    move(project, 'src/settings.py', 'api/settings.py');
    project.removeFile('src');

    const { fixed, remaining } = await project.run('md fix');

    assert.deepEqual([fixed, remaining.map(({ line }) => line)], [[], [3]]);
  });

  test('in a planning tree, undo takes it back', async () => {
    const project = projectWith();
    project.writeFile('a.js', 'a();\n');
    project.writeFile('AGENTS.md', 'Start at `a.js`.\n');
    move(project.commitAll(), 'a.js', 'b.js');

    await project.run('md fix');
    assert.equal(project.readFile('AGENTS.md'), 'Start at `b.js`.\n');
    await project.run('undo');
    assert.equal(project.readFile('AGENTS.md'), 'Start at `a.js`.\n');
  });
});

describe('the living block', () => {
  const actions = ({ files }) => files.map(({ action, path }) => `${action} ${path}`);

  test('init makes true instructions and the bridge, and doing it again changes nothing', async () => {
    const project = emptyProject(SHOP);

    assert.deepEqual(actions(await project.run('md init')), ['created AGENTS.md', 'created CLAUDE.md']);

    assert.match(
      project.readFile('AGENTS.md'),
      /^- Stack: .*React 19$[^]*^- To test: `npm run test`$[^]*`\.env\.example`/m,
    );
    assert.equal(project.readFile('CLAUDE.md'), '@AGENTS.md\n');
    assert.deepEqual(await claims(project), []);
    for (const verb of ['init', 'sync'])
      assert.equal(await project.run(`md ${verb} --raw`), 'unchanged AGENTS.md');
  });

  test("sync follows the manifest, and keeps the user's text and the installer's section", async () => {
    const [above, below] = [
      '# Ours\r\n\r\n<!-- BEGIN PAN WIZARD -->\r\nPlans.\r\n<!-- END PAN WIZARD -->\r\n',
      '\r\nLast words',
    ];
    const project = shop(above, { 'CLAUDE.md': 'Be brief.\n' });
    assert.match((await project.call('md init')).notes[0], /Add the line "@AGENTS\.md"/);
    project.writeFile('AGENTS.md', project.readFile('AGENTS.md') + below);
    project.editFile('package.json', '"test"', '"lint": "eslint", "test"');

    assert.equal((await project.run('md check')).warnings[0].code, 'outdated_block');
    await project.run('md sync');

    const text = project.readFile('AGENTS.md');
    assert.ok(text.startsWith(above) && text.endsWith(below) && text.includes('`npm run lint`\r\n'), text);
    assert.deepEqual((await project.run('md check')).warnings, []);
  });

  test('a lone CLAUDE.md gets the block, and a link is written through', async () => {
    const project = emptyProject({ ...SHOP, 'CLAUDE.md': 'Be brief.\n' });
    assert.deepEqual(actions(await project.run('md init')), ['updated CLAUDE.md']);
    symlinkSync('CLAUDE.md', join(project.dir, 'AGENTS.md'));
    project.editFile('package.json', '^19', '^20');

    await project.run('md init');

    assert.match(project.readFile('CLAUDE.md'), /React 20/);
    assert.ok(lstatSync(join(project.dir, 'AGENTS.md')).isSymbolicLink());
  });

  test('half a block, no block or a broken manifest is an error, and nothing is written', async () => {
    assert.match(
      (await shop('<!-- BEGIN PAN FACTS -->\nMine\n').fail('md sync')).message,
      /^In AGENTS\.md, .*from line 1/,
    );
    assert.equal((await shop('Mine\n').fail('md sync')).error, 'no_block');
    assert.equal((await shop('', { 'package.json': '{' }).fail('md init')).error, 'broken_manifest');
  });
});

test('an instruction file that is a link is checked and kept where it leads, inside the project only', async () => {
  const project = emptyProject({ ...SHOP, 'docs/rules.md': 'Run `npm run lint` first.\n' });
  symlinkSync('docs/rules.md', join(project.dir, 'AGENTS.md'));
  symlinkSync('AGENTS.md', join(project.dir, 'CLAUDE.md'));
  symlinkSync(join(project.home, '.gitconfig'), join(project.dir, 'GEMINI.md'));

  const { files, false_claims } = (await project.call('md check')).json;

  assert.deepEqual([files, false_claims.map(({ code }) => code)], [['docs/rules.md'], ['missing_script']]);
  await project.run('md init');
  assert.deepEqual((await project.run('md sync')).files, [{ path: 'docs/rules.md', action: 'unchanged' }]);
});
