// Text from a repository stays text: no mention, reference, link, HTML, broken fence or table, or workflow command.
import { code, oneLine } from '../../prose.js';

/** A backslash does not stop a mention or an automatic link. A zero-width space does. */
const BREAK = '\u200b';
const MAX_PROSE_LENGTH = 1500;

/** GitHub Actions obeys `##[command]` anywhere in a line of its log. */
const withoutCommands = (text: string): string => text.replaceAll('##[', `##${BREAK}[`);

/** At most `length` characters, ending in an ellipsis if it was cut. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Free text on one line. */
export function plain(text: string): string {
  return escaped(oneLine(clip(text, MAX_PROSE_LENGTH)).trim());
}

function escaped(text: string): string {
  return text
    .replace(/@|#(?=\w)|gh(?=-\d)|www(?=\.)|:(?=\S)/gi, `$&${BREAK}`)
    .replace(/[\\*_[\]<>&~$#]/g, '\\$&')
    .replace(/^(\d*)([-+=]|(?<=\d)[.)](?!\S))/, '$1\\$2');
}

export const codeSpan = (text: string): string => withoutCommands(code(text));

/** The prose of a report, in which backticks pair up around names. */
export function prose(text: string): string {
  const parts = clip(text, MAX_PROSE_LENGTH)
    .trim()
    .split(/`([^`]+)`/);
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return `\`${withoutCommands(oneLine(part))}\``;
      // Two spans that touch would read as one double backtick.
      const isBetweenSpans = index > 0 && index < parts.length - 1;
      return escaped(oneLine(part)) || (isBetweenSpans ? BREAK : '');
    })
    .join('');
}

/** `cells` are inert already. A pipe ends a cell even inside a code span. */
export function tableRow(cells: readonly string[]): string {
  const safe = cells.map((cell) => cell.replaceAll('\\|', `\\${BREAK}|`).replaceAll('|', '\\|'));
  return `| ${safe.join(' | ')} |`;
}

/** Raw lines, in a fence that none of them can close. */
export function fenced(info: string, lines: readonly string[]): string {
  const runs = lines.flatMap((line) => line.match(/`+/g) ?? []);
  const fence = '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), 3));
  return [fence + info, ...lines, fence].join('\n');
}

/** `label` is inert already. */
export function linked(label: string, url: string): string {
  const safe = url.replace(/[\s()<>`|\\]/g, (character) =>
    [...Buffer.from(character)].map((byte) => `%${byte.toString(16).padStart(2, '0').toUpperCase()}`).join(''),
  );
  return `[${label}](${safe})`;
}

export const folded = (title: string, body: string): string =>
  `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
