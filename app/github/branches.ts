import { queryRepository, type GithubRepository } from './repository.js';

const QUEUE_BRANCH = /^refs\/heads\/gh-readonly-queue\/(.+)\/[^/]+$/;

/** Undefined for a branch that is gone. */
export async function readBranchTip(repository: GithubRepository, branch: string): Promise<string | undefined> {
  const { ref } = await queryRepository<{ ref: { target: { oid: string } | null } | null }>(
    repository,
    'ref(qualifiedName: $ref) { target { oid } }',
    { ref: ['String!', `refs/heads/${branch}`] },
  );
  return ref?.target?.oid;
}

/** The branch that a merge queue's commit is bound for, while the queue still holds it. */
export async function readQueueTarget(
  { octokit, owner, repo }: GithubRepository,
  sha: string,
): Promise<string | undefined> {
  const refs = await octokit.paginate(octokit.rest.git.listMatchingRefs, {
    owner,
    repo,
    ref: 'heads/gh-readonly-queue',
  });
  return QUEUE_BRANCH.exec(refs.find(({ object }) => object.sha === sha)?.ref ?? '')?.[1];
}
