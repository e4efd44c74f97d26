/** The lines of the standard input as they arrive. One that is too long is cut, so that it cannot fill the memory. */
export async function* inputLines(maxLength: number): AsyncGenerator<string> {
  let line = '';
  for await (const chunk of process.stdin.setEncoding('utf8') as AsyncIterable<string>) {
    for (const [index, part] of chunk.split('\n').entries()) {
      if (index > 0) {
        yield line;
        line = '';
      }
      line += part.slice(0, maxLength - line.length);
    }
  }
  if (line) yield line;
}
