// What a check says about overrides. Names stand in code spans, where they notify nobody. Pure.
import { clip, codeSpan, counted, listed, plain } from '../../../../lib/engine.js';
import { isTeam } from './approvers.js';
import { UNCHECKED } from './blocks.js';
import { COMMAND } from './command.js';
import type { Acceptance, Blocker, Override, Refusal } from './override.js';

/** A title that is read back: it tells a merge queue's commit that its pull request was let through unchecked. */
export const OVERRIDDEN_UNCHECKED = 'Overridden: poolguard could not check this change';

const MAX_REVIEWS = 5;
const MAX_NAMES = 10;
const MAX_REASON_LENGTH = 300;

const REFUSALS: Record<Refusal, string> = {
  edited: 'somebody else has edited it',
  author: "it is by the pull request's author",
  dismissed: 'it was dismissed',
  'not-approving': 'it does not approve',
  withdrawn: 'a later review of theirs requests changes or was dismissed',
  'no-reason': "it gives no reason on the command's line",
  'no-approver': 'the configuration on the default branch does not make them an approver',
  'teams-unreadable': 'poolguard may not read who is in a team',
  'other-base': 'the base branch has changed since',
  locked: "only the organisation's approvers can accept what blocks",
  outdated: 'what blocks now is not known to have blocked at the commit that it reviewed',
};

function some(names: readonly string[], conjunction: 'and' | 'or'): string {
  const shown = [...new Set(names)].map(codeSpan);
  const rest = shown.splice(MAX_NAMES);
  return listed(rest.length > 0 ? [...shown, `${rest.length} more`] : shown, conjunction);
}

const topicsOf = (blocks: readonly Blocker[]): string =>
  blocks[0]?.topic === UNCHECKED
    ? 'the unchecked change'
    : some(
        blocks.map(({ topic }) => topic),
        'and',
      );

/** Who accepted what, and why. Empty if nobody has. */
export function acceptedText({ accepted, open }: Override): string {
  if (accepted.length === 0) return '';
  const item = ({ login, blocks, sha, pullRequest, reason }: Acceptance) =>
    `- ${codeSpan(login)} accepted ${topicsOf(blocks)} at ${sha.slice(0, 7)} of #${pullRequest}: ${plain(clip(reason, MAX_REASON_LENGTH))}`;
  const items = accepted.slice(0, MAX_REVIEWS).map(item);
  if (accepted.length > MAX_REVIEWS) items.push(`- ${counted(accepted.length - MAX_REVIEWS, 'more review')}`);
  if (open.length > 0) items.push(`- Not accepted yet: ${topicsOf(open)}`);
  return items.join('\n');
}

/** Who can override and how, and why a try has failed. Empty once nothing is open. */
export function helpText(override: Override): string {
  const { open, refused, unread } = override;
  if (open.length === 0) return '';
  const refusals = refused.map(
    ({ login, why }) => `- The review by ${codeSpan(login)} does not count: ${REFUSALS[why]}.`,
  );
  const paragraphs = [
    '### Override',
    whoAndHow(override),
    [...new Set(refusals)].slice(0, MAX_REVIEWS).join('\n'),
    unread ? 'poolguard could not read all that an override depends on. If one was given, choose **Re-run**.' : '',
    ...missingAccess(override),
  ];
  return paragraphs.filter(Boolean).join('\n\n');
}

function whoAndHow({ approvers: { organisation, repository }, isOrganisationHidden, open }: Override): string {
  const isLocked = open.some((block) => block.isLocked);
  const rule = isLocked ? "Only the organisation's approvers can accept all of this. " : '';
  const names = [...(isOrganisationHidden ? [] : organisation), ...(isLocked ? [] : repository)];
  const people = [
    ...(names.length > 0 ? [some(names, 'or')] : []),
    ...(isOrganisationHidden && organisation.length > 0 ? ["one of the organisation's approvers"] : []),
  ];
  if (people.length === 0) return `${rule}Its configuration names none.`;
  return `${rule}In an emergency, ask ${people.join(', or ')} to approve the pull request with the line ${codeSpan(`${COMMAND} REASON`)} in the review. Its author cannot.`;
}

function missingAccess({ access, approvers, refused }: Override): string[] {
  const hasTeams = [...approvers.organisation, ...approvers.repository].some(isTeam);
  const lacksTeams = (hasTeams && !access.readsTeams) || refused.some(({ why }) => why === 'teams-unreadable');
  return [
    access.hearsReviews
      ? ''
      : "This App is not told of reviews, so choose **Re-run** after giving or dismissing one. Its owner can mend that: subscribe it to **Pull request review** (`pull_request_review`) in the App's settings.",
    lacksTeams
      ? "Teams do not count until the App's owner gives it the organisation permission **Members** (`members: read`), and the installation accepts it."
      : '',
  ];
}
