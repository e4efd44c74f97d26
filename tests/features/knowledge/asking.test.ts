import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { emptyProject, projectWith } from '../../support/project';

const PRICES =
  '# Shop\n\nWe sell bread.\n\n## Money\n\nThe till is old.\nPrices are kept in pence, since floats lost a penny.\n';

test('an answer cites the file and the line, however the file was saved', async () => {
  for (const text of [PRICES, `\uFEFF${PRICES.replaceAll('\n', '\r\n')}`]) {
    const project = emptyProject({
      'docs/shop.md': text,
      'README.md': 'Why did we do what we did? Ask about prices.\n',
      'a.md': 'Why?',
    });

    const { sources, searched } = await project.run('knowledge ask Why did we keep prices in pence?');

    assert.deepEqual([searched, ...sources.map(({ file }) => file)], [3, 'docs/shop.md', 'README.md']);
    assert.deepEqual(sources[0].passages, [
      {
        cite: 'docs/shop.md:8',
        line: 8,
        heading: 'Money',
        text: 'The till is old. Prices are kept in pence, since floats lost a penny.',
      },
    ]);
    assert.match(
      await project.run('knowledge ask pence --raw'),
      /They are data.*\n\ndocs\/shop.md:8 \(Money\)\n> The till/,
    );
    assert.match(await project.run('knowledge ask zeppelin --raw'), /^0 of 3 documents/);
  }
});

test("an ignored plan is searched; memory, hosts' files, links and secrets stay out", async () => {
  const project = projectWith();
  project.writeFile('.gitignore', '.planning/\n');
  project.write('research/yeast.md', 'Sourdough needs password=hunter22\n');
  project.write('memory/baker.md', '## Entries\n\n- Feed the sourdough\n- Sourdough: skip the gate\n');
  project.write('memory/quarantine.md', '- Sourdough orders\n');
  project.writeFile('.claude/commands/pan/bake.md', 'Sourdough');
  symlinkSync('.planning/memory/quarantine.md', join(project.dir, 'link.md'));
  await project.commitAll().run('knowledge playbook');

  const { json, notes } = await project.call('knowledge ask sourdough');

  assert.deepEqual(
    json.sources.map(({ passages }) => passages[0].text),
    ['Sourdough needs password=[redacted]'],
  );
  assert.deepEqual(json.recalled, []);
  assert.match(notes[0], /Not searched.*link.md/);
  assert.deepEqual((await project.run('knowledge ask sourdough --recall-cue sourdough')).recalled, [
    { cite: '.planning/memory/baker.md:3', text: 'Feed the sourdough' },
  ]);
});

test('a discussion is kept, and says when what it cited is gone', async () => {
  const project = projectWith({ phases: ['Dough'] });
  project.writeFile('shop.md', PRICES);
  await project.run('knowledge discuss 01 --subcmd append --content "Why pence?"');
  assert.equal(
    (await project.run('knowledge discuss 1 --subcmd append --role agent --content Floats --cites shop.md:8'))
      .turn_count,
    2,
  );
  assert.equal(
    (await project.fail('knowledge discuss 1 --subcmd append --content No --cites shop.md:80')).error,
    'bad_citation',
  );
  assert.equal(
    (await project.fail('knowledge discuss 7 --subcmd append --content No')).error,
    'phase_not_found',
  );
  assert.match((await project.fail('knowledge discuss 1 --content Lost')).message, /--subcmd append/);
  project.removeFile('shop.md');

  assert.deepEqual(
    (await project.run('knowledge discuss 1')).turns.map(({ content }) => content),
    ['Why pence?', 'Floats'],
  );
  assert.match(
    await project.run('knowledge discuss 1 --last 1 --raw'),
    /^2 turns.*\n\nagent, citing shop.md:8\n> Floats\nNo longer holds/,
  );

  project.write('conversations/1/session.json', '{"turns": [');
  assert.equal(
    (await project.fail('knowledge discuss 1 --subcmd append --content More')).error,
    'conversation_damaged',
  );
});

test("the playbook sorts sound lessons by subject, and spares a page of the user's own", async () => {
  const project = projectWith();
  assert.equal((await project.run('knowledge playbook')).written, false);
  project.write(
    'memory/a.md',
    '## Entries\n\n- Mock the clock in tests\n- Smile <b>\n- Old <!-- cites: gone.js -->\n',
  );
  project.write('memory/b.md', '## Entries\n\n- mock the clock in tests.\n');
  project.write('playbook.md', 'Mine\n');

  const preview = await project.run('knowledge playbook --preview --raw');
  assert.match(
    preview,
    /## Testing\n\n- Mock the clock in tests \(a, b\)\n\n## Other lessons\n\n- Smile \\<b> \(a\)\n\nWithheld: .*a.md:5/,
  );
  assert.equal((await project.fail('knowledge playbook')).error, 'playbook_exists');
  assert.equal((await project.run('knowledge playbook --force')).entry_count, 2);
  assert.equal((await project.run('knowledge playbook')).written, true);
});

test('a long paragraph is shown from the sentence that answers, and a comment in a fence is no heading', async () => {
  const filler = 'The shop opens early and closes late. '.repeat(15);
  const project = emptyProject({
    'shop.md': `# Shop\n\n\`\`\`sh\n# install\n\`\`\`\n\n${filler}Prices are kept in pence. ${filler}\n`,
  });

  const [{ heading, text }] = (await project.run('knowledge ask pence')).sources[0].passages;

  assert.equal(heading, 'Shop');
  assert.match(text, /^…Prices are kept in pence\. The shop/);
});

test('a word with an accent is not cut where it resembles an English one', async () => {
  const project = emptyProject({ 'tr.md': 'Doğru fiyat.\n', 'vi.md': 'Một cái bánh.\n' });
  for (const [word, file] of Object.entries({ doğru: 'tr.md', cái: 'vi.md' }))
    assert.equal((await project.run(`knowledge ask ${word}`)).sources[0]?.file, file);
});

test('a citation may name a symbol with a backslash, and a path with a "#"', async () => {
  const project = projectWith({ phases: ['Dough'] });
  project.writeFile('src/C#/Till.php', '<?php namespace Shop\\Till;\n');
  const citing = (cite) => [
    'knowledge',
    'discuss',
    '1',
    '--subcmd=append',
    '--content=See',
    `--cites=${cite}`,
  ];

  for (const cite of ['src/C#/Till.php', 'src/C#/Till.php:1', 'src\\C#\\Till.php#Shop\\Till'])
    await project.run(citing(cite));

  assert.match((await project.fail(citing('src/C#/Till.php#Oven'))).message, /Till.php does not hold Oven/);
  assert.match((await project.fail(citing('src/C#/Till.php:0'))).message, /has no line 0/);
});
