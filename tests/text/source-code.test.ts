import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  argumentsAt,
  blocksAround,
  codeIn,
  functionName,
  outlineSource,
  scanTo,
} from '../../src/text/code-outline';
import { scanSource, spansWithin } from '../../src/text/source-code';

const partsOf = (text: string, spans) => spans.map(({ start, end }) => text.slice(start, end));

test("each language's strings and comments are told from its code", () => {
  for (const [language, text, strings, comments] of [
    ['js', "a(\"x // y\", 'z\\''); // one\nb /* two */ / c", ['"x // y"', "'z\\''"], ['// one', '/* two */']],
    ['js', 'f(`a\n${g({ b: "c" })} d`) // e', ['`a\n${', '"c"', '} d`'], ['// e']],
    ['js', 'x = /["/]/.test(a) ? a / b : c / d', ['/["/]/'], []],
    ['js', "<p>It's late</p>\nf('a')", ["'s late</p>", "'a'"], []],
    ['python', 'a = """x\n# y""" # z\nb = \'{\'', ['"""x\n# y"""', "'{'"], ['# z']],
    ['go', 'a := `x\\` + "y" // z', ['`x\\`', '"y"'], ['// z']],
    ['rust', 'fn f<\'a>() { g(r#"x"y"#, "p\nq", \'c\') }', ['r#"x"y"#', '"p\nq"', "'c'"], []],
    ['script', 'echo $# "a" # b', ['"a"'], ['# b']],
  ] as const) {
    const source = scanSource(text, language);
    assert.deepEqual([partsOf(text, source.strings), partsOf(text, source.comments)], [strings, comments]);
  }
});

test('blanking keeps every offset, and every line break that is not inside a Python string', () => {
  assert.equal(scanSource('a(`b\nc`) /* d\ne */ f', 'js').bare, 'a(" \n ")     \n     f');
  assert.equal(scanSource('a("""b\nc""")\nd', 'python').bare, 'a("       ")\nd');
  assert.equal(scanSource('a("b") // c', 'js').uncommented, 'a("b")     ');
});

test('an offset is on the line that it ends or begins, and a span holds what starts inside it', () => {
  const { lineAt, strings } = scanSource('"a"\n"b"\n"c"', 'js');
  assert.deepEqual([0, 3, 4, 7, 8].map(lineAt), [1, 1, 2, 2, 3]);
  assert.deepEqual(spansWithin(strings, { start: 4, end: 8 }), [{ start: 4, end: 7 }]);
});

function headersAround(text: string, language, word: string) {
  return blocksAround(outlineSource(text, language), text.indexOf(word)).map(({ header }) => header);
}

test('the blocks around a statement are found by braces, each with what introduces it', () => {
  const text = 'go(); function lend(book)\n{if (late[0]) { fine(); } shelve(); }rest();';
  assert.deepEqual(headersAround(text, 'js', 'fine'), ['if (late[0])', 'function lend(book)']);
  assert.deepEqual(headersAround(text, 'js', 'shelve'), ['function lend(book)']);
  assert.deepEqual(headersAround(text, 'js', 'if'), ['function lend(book)']);
  assert.deepEqual(headersAround(text, 'js', '{'), []);
  assert.deepEqual(headersAround(text, 'js', 'rest'), []);
  assert.deepEqual(partsOf(text, outlineSource(text, 'js').blocks).at(-1), ' fine(); ');
  assert.deepEqual(headersAround('if err := lend(); err != nil { stop() }', 'go', 'stop'), [
    'if err := lend(); err != nil',
  ]);
});

test("Python's blocks are found by indentation, whatever brackets span its lines", () => {
  const text = 'def lend(\nbook: str):\n  if late:\n    fine(\n1)\n\n    note()\n  shelve()\nrest()\n';
  assert.deepEqual(headersAround(text, 'python', 'note'), ['if late', 'def lend(\nbook: str)']);
  assert.deepEqual(headersAround(text, 'python', 'shelve'), ['def lend(\nbook: str)']);
  assert.deepEqual(headersAround(text, 'python', 'rest'), []);
  assert.equal(partsOf(text, outlineSource(text, 'python').blocks)[1], '\n    fine(\n1)\n\n    note()');
});

test('arguments are parted at their own commas only', () => {
  const outline = outlineSource('f(a, [b, c], "d, e", g(h, i), )', 'js');
  assert.deepEqual(
    argumentsAt(outline, 1).map((span) => codeIn(outline, span)),
    ['a', '[b, c]', '"d, e"', 'g(h, i)'],
  );
  assert.equal(argumentsAt(outline, 1)[1].start, 5);
  assert.equal(scanTo(outline, 10, ';'), 10);
  assert.equal(scanTo(outlineSource('a + b + c;', 'js'), 0, ';', 3), 3);
});

test('a function is known by its name in any of its forms, and a condition is none', () => {
  const named = [
    'def lend(book)',
    'func (l *Library) lend()',
    'const lend = async (a) =>',
    'void lend(int a)',
  ];
  for (const header of named) assert.equal(functionName({ header }), 'lend', header);
  for (const header of ['if (late)', 'catch (error)', 'class Loan(Base)'])
    assert.equal(functionName({ header }), undefined, header);
});
