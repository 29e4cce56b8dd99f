import { renderComment, type Finding, type FindingGroup, type Fix, type Link } from '../../../../lib/engine.js';
import type { InlinePost } from '../../../github/pulls.js';
import { openMarker, withMarker, type Marker } from './marker.js';

/** One fault on one line is one comment, however many pools and environments have it. */
export const commentKeyOf = ({ rule, file, line }: Pick<Finding, 'rule' | 'file' | 'line'>): string =>
  `${rule}:${line}:${file}`;

/** The fix of a group, if it is the fix of every finding in it. */
export function sharedFix([{ fix }, ...others]: FindingGroup): Fix | undefined {
  const text = JSON.stringify(fix);
  return others.every((other) => JSON.stringify(other.fix) === text) ? fix : undefined;
}

/** The comment for a group on these lines. A suggestion replaces the comment's lines, so they must be the fix's. */
export function commentOn(
  group: FindingGroup,
  lines: InlinePost['lines'],
  link: Link,
): { marker: Marker; body: string } {
  const fix = sharedFix(group);
  const isOnFix = fix && fix.file === lines?.file && fix.line === lines.line && fix.endLine === lines.endLine;
  const suggestion = isOnFix ? fix.lines : undefined;
  const marker = openMarker(group[0].rule, group, suggestion);
  return { marker, body: withMarker(marker, renderComment(group, link, suggestion)) };
}
