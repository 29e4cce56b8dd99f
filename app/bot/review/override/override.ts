// What the reviews make of a failed check.
import type { Approvers } from '../../../../lib/engine.js';
import type { ReviewAccess } from '../../../github/review-access.js';

/** One thing that keeps a check from passing. */
export interface Blocker {
  /** A rule's id, `configuration` or `unchecked`. */
  readonly topic: string;
  /** It is the same block for as long as it has no other keys. They hold no line, so that a push may move it. */
  readonly keys: readonly string[];
  /** Only the organisation's approvers can accept it. */
  readonly isLocked: boolean;
}

/** Why a review with the command accepts nothing. */
export type Refusal =
  | 'edited'
  | 'author'
  | 'dismissed'
  | 'not-approving'
  | 'withdrawn'
  | 'no-reason'
  | 'no-approver'
  | 'teams-unreadable'
  | 'other-base'
  | 'locked'
  | 'outdated';

/** A review that accepts some blocks. */
export interface Acceptance {
  readonly pullRequest: number;
  readonly review: number;
  readonly login: string;
  /** Which file names the approver. */
  readonly level: keyof Approvers;
  readonly reason: string;
  readonly sha: string;
  readonly blocks: readonly Blocker[];
}

export interface Override {
  readonly approvers: Approvers;
  /** The check has readers who cannot read the organisation's file, and so must not learn its approvers. */
  readonly isOrganisationHidden: boolean;
  readonly access: ReviewAccess;
  readonly accepted: readonly Acceptance[];
  /** Newest first. */
  readonly refused: readonly { readonly login: string; readonly why: Refusal }[];
  /** What nobody has accepted. */
  readonly open: readonly Blocker[];
  /** Set when something that it depends on could not be read. */
  readonly unread?: 'outage' | 'refused' | undefined;
}

export const letsThrough = (override: Override | undefined): boolean =>
  override !== undefined && override.accepted.length > 0 && override.open.length === 0;
