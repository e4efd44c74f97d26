// Text by the room that it takes where letters are of one width: Chinese takes two columns, an accent none.

/** The patterns stand in here because reading them takes two milliseconds, which ASCII is spared. */
function widthOfCharacter(character: string): number {
  if (character <= '~') return 1;
  if (/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) return 0;
  return /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/u.test(character)
    ? 2
    : 1;
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += widthOfCharacter(character);
  return width;
}

/** As much of the start as fits, and at least one character. */
function leading(text: string, width: number): string {
  let [kept, used] = ['', 0];
  for (const character of text) {
    used += widthOfCharacter(character);
    if (used > width && kept) break;
    kept += character;
  }
  return kept;
}

export function clipped(text: string, width: number): string {
  return leading(text, width) === text ? text : `${leading(text, width - 1).trimEnd()}…`;
}

/** Breaks at spaces, and inside a word only if it is longer than a line. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text.trim();
  do {
    const fitting = leading(rest, width);
    const space = fitting === rest ? -1 : rest.lastIndexOf(' ', fitting.length);
    const line = space > 0 ? rest.slice(0, space) : fitting;
    lines.push(line.trimEnd());
    rest = rest.slice(line.length).trimStart();
  } while (rest);
  return lines;
}
