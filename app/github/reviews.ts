import type { Hunk } from './diff.js';
import { readPullState, type Post } from './pulls.js';
import type { OwnRepository, GithubRepository } from './repository.js';
import { writtenOnce, repeatable } from './write-policy.js';

export interface DraftComment extends Hunk {
  readonly file: string;
  readonly body: string;
}

export interface DraftReview {
  readonly sha: string;
  readonly body: string;
  readonly comments: readonly DraftComment[];
}

export interface Edit extends Post {
  readonly kind: 'review' | 'comment';
}

/** `known` are our earlier reviews. Only one job writes to a pull request, so any other must be this one. */
export async function postReview(
  repository: OwnRepository,
  number: number,
  review: DraftReview,
  known: readonly Post[],
): Promise<void> {
  const { octokit, owner, repo } = repository;
  const findSaved = async (): Promise<Post | undefined> => {
    const { conversation } = await readPullState(repository, number);
    return conversation.reviews.find(({ id }) => !known.some((post) => post.id === id));
  };

  await octokit.rest.pulls.createReview({
    owner,
    repo,
    pull_number: number,
    commit_id: review.sha,
    // The check blocks. A request for changes would go on blocking after the fix, until somebody dismissed it.
    event: 'COMMENT',
    body: review.body,
    comments: review.comments.map(({ file, line, endLine, body }) => ({
      path: file,
      body,
      line: endLine,
      side: 'RIGHT',
      ...(line < endLine && { start_line: line, start_side: 'RIGHT' }),
    })),
    ...writtenOnce('comment', findSaved),
  });
}

export async function editPost(
  { octokit, owner, repo }: GithubRepository,
  number: number,
  { kind, id, body }: Edit,
): Promise<void> {
  const common = { owner, repo, body, ...repeatable('comment') };
  if (kind === 'review') await octokit.rest.pulls.updateReview({ ...common, pull_number: number, review_id: id });
  else await octokit.rest.pulls.updateReviewComment({ ...common, comment_id: id });
}
