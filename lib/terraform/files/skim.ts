// What the index needs of every file, for most of them without parsing. A change then parses little but its own roots.
import type { Source } from '../../hcl/source.js';
import { Recent } from '../../recent.js';
import type { Outline } from './outline.js';
import { mayHaveReads } from './reads.js';

export type Skim = Pick<Outline, 'resourceTypes' | 'variableNames' | 'calls' | 'reads' | 'keepsState'>;

const NOTHING: Skim = { resourceTypes: [], variableNames: [], calls: [], reads: [], keepsState: false };

/**
 * Only in a block comment or a heredoc can a line look like a block's header, and be none. Each is sought by itself,
 * since a string may pass for the start of a comment, and would cover that of a heredoc. One like `"logs/*"` does not.
 */
const MAY_HIDE_LINES = [
  { start: '/*', stretch: /(?<!\w)\/\*(?!")[^]*?(?:\*\/|$)/g },
  { start: '<<', stretch: /<<-?([^\s<]+)\n[^]*?(?:^[ \t]*\1\n|(?![^]))/gm },
];
const BLOCK_TYPE = /[ \t]*(module|backend|cloud|resource|variable)(?=[ \t"{/])[ \t]*(?![ \t=])/.source;
/** With its first label, where that is in quotes and has no escape. */
const HEADER = new RegExp(String.raw`\n${BLOCK_TYPE}(?:"([^"\\\n]*)")?`, 'g');
const AFTER_COMMENT = new RegExp(String.raw`\*\/${BLOCK_TYPE}`);

/** Files repeat the same few, and one that is cut from a file would keep all of its text alive. */
const labels = new Recent<string>(5000);

const hasHeader = (text: string): boolean => text.search(HEADER) >= 0;

function mayMislead(text: string): boolean {
  if (text.includes('*/') && AFTER_COMMENT.test(text)) return true;
  return MAY_HIDE_LINES.some(({ start, stretch }) => text.includes(start) && text.match(stretch)?.some(hasHeader));
}

/** Of native syntax. Nothing for a file that has to be parsed, such as one with a module call or a backend. */
export function skimOf(source: Source): Skim | undefined {
  const text = `\n${source.text}`;
  if (mayHaveReads(source) || mayMislead(text)) return undefined;
  const resourceTypes: string[] = [];
  const variableNames: string[] = [];
  HEADER.lastIndex = 0;
  for (let header = HEADER.exec(text); header; header = HEADER.exec(text)) {
    const [type, label] = [header[1], header[2]];
    if (label === undefined || (type !== 'resource' && type !== 'variable')) return undefined;
    (type === 'resource' ? resourceTypes : variableNames).push(labels.obtain(label, String));
  }
  if (resourceTypes.length + variableNames.length === 0) return NOTHING;
  const { calls, reads, keepsState } = NOTHING;
  return { resourceTypes, variableNames, calls, reads, keepsState };
}

/** Of a var file in native syntax. Nothing where a block comment could stand before a name, or before its `=`. */
export function namesPerhapsSet({ text }: Source): string[] | undefined {
  if (text.includes('/*')) return undefined;
  const names = new Set(text.match(/^[ \t]*[^\s=]+(?=[ \t]*=)/gm));
  return Array.from(names, (name) => labels.obtain(name.trimStart(), String));
}
