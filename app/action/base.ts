// Which commit a run is compared with, so that it answers for its own change and for nobody else's.
import { readFileSync } from 'node:fs';
import { code } from '../../lib/engine.js';
import { Failure } from '../cli/result.js';
import { HistoryNotFetched, type History } from './history.js';

export interface Base {
  /** Without one, everything is judged. */
  readonly commit?: string;
  /** What the commit is, or why there is none. */
  readonly reason: string;
}

interface PullRequest {
  readonly base: { readonly ref: string };
  readonly head: { readonly sha: string };
  readonly merged?: boolean;
  readonly merge_commit_sha?: string | null;
}

interface Event {
  readonly pull_request?: PullRequest;
  readonly merge_group?: { readonly base_ref: string };
  readonly repository?: { readonly default_branch?: string };
  readonly ref?: string;
  readonly before?: string;
  readonly created?: boolean;
  readonly forced?: boolean;
}

function readEvent(): Event {
  const path = process.env.GITHUB_EVENT_PATH;
  return path ? (JSON.parse(readFileSync(path, 'utf8')) as Event) : {};
}

const mergeBaseText = (ref: string): string => `the merge base with ${code(ref.replace(/^refs\/heads\//, ''))}`;

async function since(history: History, ref: string, reason = mergeBaseText(ref)): Promise<Base> {
  const commit = await history.mergeBaseWith(ref);
  if (commit === undefined) throw new Failure(`${code(ref)} and the checkout have no commit in common.`);
  return { commit, reason };
}

/** Never `base.sha`: that is the branch as of the last push, and the merge commit has all that came since. */
async function baseOfPullRequest(history: History, pull: PullRequest): Promise<Base> {
  const { commit, parents } = await history.head();
  const [first, second] = parents;
  const isMerge = second === pull.head.sha || (pull.merged === true && commit === pull.merge_commit_sha);
  if (first && isMerge) return since(history, first, `the commit of ${code(pull.base.ref)} that this is merged into`);

  const base = await since(history, `refs/heads/${pull.base.ref}`);
  const isTarget = process.env.GITHUB_EVENT_NAME === 'pull_request_target' && commit === process.env.GITHUB_SHA;
  if (commit !== pull.head.sha && (isTarget || base.commit === commit))
    throw new Failure(
      'The checkout does not hold the pull request, so there is no change to judge.',
      'Run on `pull_request`, and leave `ref` out of actions/checkout.',
    );
  return base;
}

async function baseOfPush(history: History, { ref = '', before, created, forced, repository }: Event): Promise<Base> {
  if (!ref.startsWith('refs/heads/')) return { reason: 'a tag is no change' };
  const defaultRef = `refs/heads/${repository?.default_branch ?? 'main'}`;
  // A branch that is yet to be merged answers for all its commits, and not for those that it merges in.
  const isLasting = ref === defaultRef || process.env.GITHUB_REF_PROTECTED === 'true';
  if (isLasting && before && !created) {
    const commit = await history.mergeBaseWith(before).catch((error: unknown) => {
      if (forced && error instanceof HistoryNotFetched) return undefined;
      throw error;
    });
    if (!commit) return { reason: 'the history from before this force push is gone' };
    return { commit, reason: forced ? 'the last commit that this force push kept' : 'the commit before this push' };
  }
  if (ref === defaultRef) return { reason: 'this is the first push' };
  const commit = await history.mergeBaseWith(defaultRef);
  return commit ? { commit, reason: mergeBaseText(defaultRef) } : { reason: 'this branch has a history of its own' };
}

export async function chooseBase(history: History, named: string | undefined): Promise<Base> {
  if (named !== undefined) return since(history, named);
  const event = readEvent();
  if (event.pull_request) return baseOfPullRequest(history, event.pull_request);
  // `base_sha` is the entry before this one, which may merge on this verdict without one of its own.
  if (event.merge_group) return since(history, event.merge_group.base_ref);
  if (process.env.GITHUB_EVENT_NAME === 'push') return baseOfPush(history, event);
  return { reason: 'this event is no change' };
}
