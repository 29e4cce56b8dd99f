// Lays findings out as one review. Pure.
import { groupBy, renderReview, reviewLead, type Finding, type FindingGroup } from '../../../../lib/engine.js';
import type { Diff } from '../../../github/diff.js';
import type { InlinePost } from '../../../github/pulls.js';
import type { DraftComment, DraftReview } from '../../../github/reviews.js';
import { commentOn, commentKeyOf, sharedFix } from './groups.js';
import { openMarker, withMarker } from './marker.js';
import type { Push } from './plan.js';

const MAX_INLINE_COMMENTS = 25;

/** Findings get inline comments in their order. The review's own text takes those that cannot have one. */
export function draftReview(findings: readonly Finding[], diff: Diff, push: Push): DraftReview {
  const comments: DraftComment[] = [];
  const listed: FindingGroup[] = [];
  for (const group of groupBy(findings, commentKeyOf).values()) {
    const lines = comments.length < MAX_INLINE_COMMENTS ? linesFor(group, diff) : undefined;
    if (lines) comments.push({ ...lines, body: commentOn(group, lines, push.link).body });
    else listed.push(group);
  }
  const text = renderReview(reviewLead(findings, push.sha), listed.flat(), push.link);
  return { sha: push.sha, body: withMarker(openMarker(push.id, listed.flat()), text), comments };
}

/** The fix's lines if one hunk has them all, else the finding's first line in the diff. */
function linesFor(group: FindingGroup, diff: Diff): InlinePost['lines'] {
  const fix = sharedFix(group);
  if (fix && diff.get(fix.file)?.some((hunk) => hunk.line <= fix.line && fix.endLine <= hunk.endLine)) {
    return { file: fix.file, line: fix.line, endLine: fix.endLine };
  }

  const [{ file, line, endLine }] = group;
  const hunk = diff.get(file)?.find((each) => each.line <= endLine && line <= each.endLine);
  if (!hunk) return undefined;
  const first = Math.max(line, hunk.line);
  return { file, line: first, endLine: first };
}
