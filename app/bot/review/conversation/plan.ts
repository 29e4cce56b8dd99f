// From a report and what we have said so far, to what is left to do. Pure, and empty once it has been carried out.
import {
  groupBy,
  partlyResolvedLead,
  renderResolved,
  renderReview,
  terraformSyntax,
  type Finding,
  type FindingGroup,
  type Link,
  type Report,
} from '../../../../lib/engine.js';
import type { Conversation, InlinePost } from '../../../github/pulls.js';
import type { Edit } from '../../../github/reviews.js';
import { commentOn, commentKeyOf } from './groups.js';
import { markerKeyOf, openMarker, readMarker, withMarker, type Marker } from './marker.js';

/** A head against one base: what a review answers. */
export interface Push {
  readonly id: string;
  readonly sha: string;
  readonly link: Link;
}

export interface CommentPlan {
  /** For a new review, errors first. */
  readonly unsaid: readonly Finding[];
  readonly edits: readonly Edit[];
}

interface PostedFinding {
  readonly kind: Edit['kind'];
  readonly id: number;
  readonly marker: Marker;
  readonly text: string;
  readonly lines: InlinePost['lines'];
}

export function planConversation(
  report: Report,
  conversation: Conversation,
  push: Push,
  mayComment: boolean,
): CommentPlan {
  const findings = report.findings.filter((finding) => finding.new && finding.severity !== 'note');
  const said = markedPosts(conversation);
  const open = said.filter(({ marker }) => marker.state === 'open');
  const shown = groupBy(findings, homeFinder(findings, open));
  // Whoever deletes a pool knows of it. A comment that stands already is kept, since the fault is not fixed.
  const isWorthSaying = ({ deliberate, blocks }: Finding) => mayComment && (!deliberate || blocks);
  let unsaid: readonly Finding[] = (shown.get(undefined) ?? []).filter(isWorthSaying);

  // A push has one review, which takes in whatever is found later. A fault that returns must be seen, though.
  const review = said.findLast(({ kind }) => kind === 'review');
  const resolved = new Set(said.flatMap(({ marker }) => (marker.state === 'resolved' ? marker.keys : [])));
  const [first, ...rest] = unsaid;
  if (
    first &&
    review?.marker.topic === push.id &&
    open.includes(review) &&
    !unsaid.some((each) => resolved.has(markerKeyOf(each)))
  ) {
    shown.set(review, [first, ...rest, ...(shown.get(review) ?? [])]);
    unsaid = [];
  }

  // A file that cannot be parsed hides findings without fixing them.
  const isPartial = findings.some(({ rule }) => rule === terraformSyntax.id);
  const edits = open.flatMap((post) => {
    const remaining = shown.get(post);
    if (isPartial && post.marker.topic !== terraformSyntax.id && hasLost(post.marker, remaining)) return [];
    const body = newBody(post, remaining, push);
    return body === undefined ? [] : [{ kind: post.kind, id: post.id, body }];
  });
  return { unsaid, edits };
}

function markedPosts({ comments, reviews }: Conversation): PostedFinding[] {
  const posts = [
    ...comments.map((post) => ({ ...post, kind: 'comment' as const })),
    ...reviews.map((post) => ({ ...post, kind: 'review' as const, lines: undefined })),
  ];
  return posts.flatMap(({ body, ...post }) => {
    const marked = readMarker(body);
    return marked ? [{ ...post, ...marked }] : [];
  });
}

/** A finding belongs to the post that names it, else to a comment on the same fault at the same line. */
function homeFinder(
  findings: readonly Finding[],
  open: readonly PostedFinding[],
): (finding: Finding) => PostedFinding | undefined {
  const byKey = new Map(open.toReversed().flatMap((post) => post.marker.keys.map((key) => [key, post])));
  const byPlace = new Map<string, PostedFinding>();
  for (const post of open) {
    if (post.lines) byPlace.set(commentKeyOf({ rule: post.marker.topic, ...post.lines }), post);
  }
  for (const finding of findings) {
    const post = byKey.get(markerKeyOf(finding));
    if (post?.kind === 'comment') byPlace.set(commentKeyOf(finding), post);
  }
  return (finding) => byKey.get(markerKeyOf(finding)) ?? byPlace.get(commentKeyOf(finding));
}

function hasLost({ keys }: Marker, remaining: readonly Finding[] = []): boolean {
  const live = new Set(remaining.map(markerKeyOf));
  return keys.some((key) => !live.has(key));
}

/** Undefined when the post can stay as it is. */
function newBody(
  { kind, marker, text, lines }: PostedFinding,
  findings: FindingGroup | undefined,
  push: Push,
): string | undefined {
  if (!findings) {
    if (marker.keys.length === 0) return undefined;
    return withMarker({ ...marker, state: 'resolved' }, renderResolved(text, push.sha));
  }
  if (kind === 'comment') {
    const comment = commentOn(findings, lines, push.link);
    return comment.marker.digest === marker.digest ? undefined : comment.body;
  }

  const next = openMarker(marker.topic, findings);
  if (next.digest === marker.digest) return undefined;
  const [lead = ''] = text.split(/\r?\n/, 1);
  const newLead = hasLost(marker, findings) ? partlyResolvedLead(lead, push.sha) : lead;
  return withMarker(next, renderReview(newLead, findings, push.link));
}
