// util-linux's `script`, which gives tests/real/notes.test.ts a real terminal to approve notes at.
export const provide = () => ({ tools: ['script'] });
