// Comments that open or close a block which some tool keeps. With one missing, that tool may eat the text around it.
import type { Line } from '../../../text/lines';
import type { InstructionFile, Untruth } from './statements';

/** `BEGIN X`, `X END`, `x:start {…}` and `x-start`; not `Start here` or `front-end notes`. */
const MARKERS = [
  /^(?<word>BEGIN|START|END)[ :_-]+(?!OF FILE$)(?<name>\w.*)$/,
  /^(?<name>\w.*?)[ :_-](?<word>BEGIN|START|END)(?: |$)/,
  /^(?<name>\w[\w:.-]*):(?<word>begin|start|end)(?: |$)/,
  /^(?!front-|back-|quick-)(?<name>\w[\w:.-]*)[_-](?<word>begin|start|end)(?: \w+[:=]|$)/,
];
const COMMENT = /^<!--(.{1,300}?)-->$/;
const MAX_MARKERS = 1000;

interface Marker {
  readonly line: Line;
  readonly name: string;
  readonly opens: boolean;
}

function markerOn(line: Line): Marker | undefined {
  const comment = COMMENT.exec(line.text.trim())?.[1]?.trim() ?? '';
  const { word, name } = MARKERS.map((marker) => marker.exec(comment)).find(Boolean)?.groups ?? {};
  if (!word || !name) return undefined;
  return { line, name: name.toLowerCase().replace(/^of /, ''), opens: word.toLowerCase() !== 'end' };
}

export function unpairedMarkers(files: readonly InstructionFile[]): Untruth[] {
  return files.flatMap(({ path, document: { lines, kinds } }) => {
    const unpaired: Marker[] = [];
    // A marker may also stand inside a line, or open a longer comment. Its partner cannot then be judged.
    const unclear = lines
      .filter((line) => line.text.includes('<!--') && !markerOn(line))
      .map(({ text }) => text.toLowerCase())
      .join('\n');
    const markers = lines.flatMap((line) => (kinds[line.index] === 'comment' && markerOn(line)) || []);
    for (const marker of markers.slice(0, MAX_MARKERS)) {
      // An opening marker often carries a version or a warning that the closing one does not.
      const partner = unpaired.findLastIndex(
        ({ name, opens }) => opens && (name.startsWith(marker.name) || marker.name.startsWith(name)),
      );
      if (marker.opens || partner < 0) unpaired.push(marker);
      else unpaired.splice(partner, 1);
    }
    return unpaired
      .filter(({ name }) => !unclear.includes(name))
      .map(({ line: { start, end, text }, opens }) => ({
        file: path,
        start,
        end,
        message: `${text.trim()} is never ${opens ? 'closed' : 'opened'}.`,
      }));
  });
}
