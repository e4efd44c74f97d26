// The smaller files of a tree: traces, memory, todos and debug sessions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readSessions } from '../../src/planning/debug-session';
import { allMemories } from '../../src/planning/memory';
import { pendingTodos } from '../../src/planning/todos';
import { openSessionId, sessionIds } from '../../src/planning/traces';
import { discoverTracks } from '../../src/planning/tracks';
import { projectOf } from '../support/project';

test("a stray file or folder among a tree's records is none of them", () => {
  const folders = ['optimization/traces', 'memory', 'todos/pending', 'debug', 'tracks'];
  const names = ['file.md', 'file.txt', 'folder.md/state.md', '.hidden/state.md'];
  const tree = projectOf(
    Object.fromEntries(folders.flatMap((folder) => names.map((name) => [`${folder}/${name}`, '']))),
  ).tree();

  assert.deepEqual(
    [
      sessionIds(tree),
      discoverTracks(tree).map(({ root }) => root.track),
      allMemories(tree).map(({ agent }) => agent),
      pendingTodos(tree).map(({ title }) => title),
      readSessions(tree).map(({ slug }) => slug),
    ],
    [['folder.md'], ['folder.md'], ['file'], ['file'], ['file']],
  );
});

test("a trace session is open only if it exists, has not ended and is not a day's own", () => {
  const opened = (id: string) =>
    openSessionId(
      projectOf({
        'optimization/current-session': id,
        'optimization/traces/open/session.json': '{}',
        'optimization/traces/ended/session.json': '{"ended_at":"noon"}',
        'optimization/traces/sess_auto_1/session.json': '{}',
      }).tree(),
    );

  assert.deepEqual(['open', 'ended', 'sess_auto_1', 'gone'].map(opened), [
    'open',
    undefined,
    undefined,
    undefined,
  ]);
});

test("a lesson's closing comment holds its marks, unless it is a remark of the user's", () => {
  const entries = '## Entries\n- A <!-- cites: a.js, b.js; uses: 2 -->\n- B <!-- we said uses: 2 -->\n';
  const [memory] = allMemories(projectOf({ 'memory/a.md': entries }).tree());

  assert.deepEqual(
    memory.entries.map(({ text, cites, uses }) => [text, cites, uses]),
    [
      ['A', ['a.js', 'b.js'], 2],
      ['B <!-- we said uses: 2 -->', [], 0],
    ],
  );
});
