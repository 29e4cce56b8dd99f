// What the index needs of every file, for most of them without parsing. A change then parses little but its own roots.
import type { Source } from '../../hcl/source.js';
import { copyOf, type Outline } from './outline.js';
import { mayHaveReads } from './reads.js';

export type Skim = Pick<Outline, 'resourceTypes' | 'variableNames' | 'calls' | 'reads' | 'keepsState'>;

const NOTHING: Skim = { resourceTypes: [], variableNames: [], calls: [], reads: [], keepsState: false };

/** Only in a heredoc or a block comment can a line look like a block's header, and be none. */
const MAY_HIDE_LINES = /\/\*[^]*?(?:\*\/|(?![^]))|<<-?([^\s<]+)\n[^]*?(?:^[ \t]*\1\n|(?![^]))/gm;
/** With its first label, where that is in quotes. */
const HEADER = /(?:\n|\*\/)[ \t]*(module|backend|cloud|resource|variable)(?=[ \t"{/])[ \t]*(?![ \t=])(?:"([^"\n]*)")?/g;

/** Of native syntax. Nothing for a file that has to be parsed, such as one with a module call or a backend. */
export function skimOf(source: Source): Skim | undefined {
  const text = `\n${source.text}`;
  if (mayHaveReads(source) || text.match(MAY_HIDE_LINES)?.some((stretch) => stretch.search(HEADER) >= 0))
    return undefined;
  const resourceTypes: string[] = [];
  const variableNames: string[] = [];
  HEADER.lastIndex = 0;
  for (let header = HEADER.exec(text); header; header = HEADER.exec(text)) {
    const [type, label] = [header[1], header[2]];
    if (label === undefined || (type !== 'resource' && type !== 'variable')) return undefined;
    (type === 'resource' ? resourceTypes : variableNames).push(label);
  }
  if (resourceTypes.length + variableNames.length === 0) return NOTHING;
  const { calls, reads, keepsState } = NOTHING;
  return { resourceTypes: copyOf(resourceTypes), variableNames: copyOf(variableNames), calls, reads, keepsState };
}
