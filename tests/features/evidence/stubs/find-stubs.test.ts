import assert from 'node:assert/strict';
import { test } from 'node:test';
import { findStubs } from '../../../../src/features/evidence/stubs/find-stubs';

const STUBS = {
  js: [
    "function bake() {\n  throw new Error('Not implemented');\n}",
    'const bake = () => {\n  throw new Error(\n    `bake is not yet implemented`,\n  );\n};',
    "function bake() { throw new Error('TODO'); }",
    "function bake() { throw new Error('TODO: heat the oven'); }",
    'function bake() { throw new NotImplementedError(); }',
    "const bake = () => Promise.reject(new Error('unimplemented'));",
    'function bake(loaf) {\n  // TODO: heat the oven\n}',
    'async function bake(loaf) {\n  // FIXME\n  return null;\n}',
    'class Oven {\n  bake(loaf) {\n    return []; // stub\n  }\n}',
    'function bake(loaf) {\n  // TODO: implement\n  return loaf;\n}',
    "function bake() { return 'not implemented'; }",
    'export function bake(loaf) {\n}',
    'export function bake(loaf: Loaf): void {}',
    'export const bake = async (loaf: Loaf): Promise<void> => {};',
    'function bake(loaf) {\n  // TODO: implement the oven\n  return loaf;\n}',
    "app.post('/bake', (req, res) => res.status(501).json({ error: 'Not implemented' }));",
  ],
  python: [
    'def bake():\n    raise NotImplementedError',
    'def bake():\n    # TODO: heat\n    pass\n',
    'def bake():\n    pass  # TODO\n',
    'def bake():\n    """Bakes."""\n    ...  # TODO\n\nx = 1',
  ],
  go: [
    'func Bake() { panic("not implemented") }',
    'func Bake() error {\n\t// TODO\n\treturn nil\n}',
    'func Bake() error { return errors.New("not implemented") }',
  ],
  rust: ['fn bake() { todo!() }', 'fn bake() { unimplemented!("later") }'],
  java: [
    'class Oven { void bake() { throw new UnsupportedOperationException("Not implemented yet"); } }',
    'fun bake(): Int = TODO()',
  ],
};
const FINISHED = {
  js: [
    "function add(todo) {\n  if (!todo.title) throw new Error('todo: no title');\n}",
    'function start() {\n  // todo list starts empty\n  return [];\n}',
    "const label = (done) => (done ? 'DONE' : 'TODO');",
    "function first() { return 'TODO'; }",
    "const STATUS = { 501: 'Not Implemented' };",
    'const hint = "throw new Error(\'Not implemented\')";',
    "// Once this would throw new Error('Not implemented').\nfunction bake(n) { return n * 2; }",
    'function bake(n) {\n  // TODO: cache this\n  return n * 2;\n}',
    'function bake(n) {\n  // TODO: implement caching once it is slow\n  return n * 2;\n}',
    "function find(id) { throw new Error('Todo not found'); }",
    'function noop(value) {}',
    'function close(oven) {\n  // It cools by itself.\n}',
    'function field() {\n  // placeholder\n  return input({ placeholder: hint });\n}',
    "class Store { save() { throw new Error('Not implemented: subclasses must override save'); } }",
  ],
  python: [
    'class Oven(ABC):\n    @abstractmethod\n    def bake(self):\n        raise NotImplementedError',
    'class Oven:\n    def bake(self):\n        raise NotImplementedError\n\nclass Gas(Oven):\n    heat = 1',
    'def __eq__(self, other):\n    return NotImplemented',
    'try:\n    bake()\nexcept NotImplementedError:\n    wait()',
  ],
  go: ['func Bake() { run(context.TODO()) }'],
  rust: ['#[cfg(test)]\nmod tests {\n    fn fake() { unimplemented!() }\n}'],
  java: ['class Frozen { void add() { throw new UnsupportedOperationException("read-only"); } }'],
};

for (const [samples, blocking] of [
  [STUBS, 1],
  [FINISHED, 0],
] as const) {
  for (const [language, sources] of Object.entries(samples)) {
    for (const source of sources) {
      test(`${blocking ? 'a stub' : 'no stub'} in ${language}: ${source.replace(/\s+/g, ' ')}`, () => {
        assert.equal(
          findStubs(source, language as never).filter(({ severity }) => severity === 'high').length,
          blocking,
        );
      });
    }
  }
}

test('a note for later is reported with its line, and does not block', () => {
  assert.deepEqual(findStubs('function bake(n) {\n  // TODO: cache\n  return n * 2;\n}', 'js'), [
    { line: 2, marker: 'todo', severity: 'low', within: 'bake', text: '// TODO: cache' },
  ]);
});
