import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PanError } from '../../src/error';
import { barChart } from '../../src/page/bar-chart';
import * as parts from '../../src/page/components';
import { renderPage } from '../../src/page/document';
import { abbreviated, dollars, duration } from '../../src/page/figures';
import { html, link } from '../../src/page/html';
import { drawPanels, panelGrid } from '../../src/page/panels';
import { STYLESHEET } from '../../src/page/stylesheet';

const MARKUP = `"'><marquee>&`;

test('values are escaped, markup is not, and nothing prints for a missing value', () => {
  const made = html`<p title="${MARKUP}">${[html`<b>${'<'}</b>`, 0, false, null, undefined]}</p>`;

  assert.equal(String(made), '<p title="&quot;&#39;&gt;&lt;marquee&gt;&amp;"><b>&lt;</b>0</p>');
});

test('characters that would reverse or hide text are shown as a mark', () => {
  assert.equal(String(html`${'a\u202eb\x1b[0m\tc'}`), 'a\ufffdb\ufffd[0m\tc');
});

test('no component lets markup through', () => {
  const body = [
    parts.badge(MARKUP),
    parts.command(MARKUP),
    parts.prose(`\`${MARKUP}\` **${MARKUP}** ${MARKUP}`),
    parts.notice('bad', MARKUP, MARKUP),
    parts.segments([{ label: MARKUP, tone: 'good' }]),
    parts.stats([{ label: MARKUP, value: MARKUP, detail: MARKUP }]),
    parts.facts({ [MARKUP]: MARKUP }),
    parts.list([{ text: MARKUP, detail: MARKUP, aside: MARKUP }]),
    parts.table({ label: MARKUP, columns: [{ title: MARKUP, cell: String }], rows: [MARKUP], idOf: String }),
    barChart(MARKUP, [{ label: MARKUP, value: 1 }], () => MARKUP),
  ];
  const page = renderPage({
    title: MARKUP,
    lead: MARKUP,
    links: [{ label: MARKUP, target: { id: MARKUP } }],
    body: panelGrid([{ id: MARKUP, title: MARKUP, note: MARKUP, body }]),
    madeBy: MARKUP,
  });

  assert.doesNotMatch(page, /<marquee|"'/);
});

test('a link can name neither a scheme nor a host', () => {
  const addressOf = (path) => /href="(.*?)"/.exec(String(link({ path }, 'x')))[1];

  assert.equal(addressOf('javascript:alert(1)'), 'javascript%3Aalert(1)');
  assert.equal(addressOf('//example.invalid/a'), 'example.invalid/a');
  assert.equal(addressOf('..\\01-a b#/01-report.html'), '../01-a%20b%23/01-report.html');
});

test('a long list folds its tail away and loses nothing', () => {
  const made = String(
    parts.list(
      ['a', 'b', 'c', 'd', 'e'].map((text) => ({ text })),
      { shown: 2 },
    ),
  );

  assert.match(made, />b<.*<summary>3 more<\/summary>.*>c<.*>e</s);
});

test('a panel that cannot read its file says so, and the others are drawn', () => {
  const unreadable = () => {
    throw new PanError('not_utf8', 'state.md is not UTF-8.', { remedy: 'Save it as UTF-8.' });
  };
  const drawn = drawPanels(
    [
      { id: 'broken', title: 'Broken', draw: unreadable },
      { id: 'absent', title: 'Absent', draw: () => undefined },
      { id: 'fine', title: 'Fine', draw: (name) => ({ body: name }) },
    ],
    'Dough',
  );

  assert.deepEqual(
    drawn.map(({ id }) => id),
    ['broken', 'fine'],
  );
  assert.match(String(panelGrid(drawn)), /state\.md is not UTF-8\..*Save it as UTF-8\..*Dough/s);
});

test('figures are rounded as people write them', () => {
  assert.deepEqual([0, 0.001, 1234.5].map(dollars), ['$0.00', '<$0.01', '$1,234.50']);
  assert.deepEqual([950, 12_400, 999_999].map(abbreviated), ['950', '12.4k', '1.0M']);
  assert.deepEqual([45e3, 59_900, 36e5, 75e5].map(duration), ['45 s', '1 min', '1 h', '2 h 5 min']);
});

test('the stylesheet is ASCII, since the build would escape anything else in a way that CSS does not read', () => {
  assert.doesNotMatch(String(STYLESHEET), /[^\n -~]/);
});
