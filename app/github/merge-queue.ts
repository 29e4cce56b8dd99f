import { queryRepository, type GithubRepository } from './repository.js';

export interface QueueEntry {
  readonly number: number;
  /** The pull request's own head. */
  readonly pullSha: string;
  /** The queue's commit for it and that commit's parent, once they are made. */
  readonly group: { readonly headSha: string; readonly baseSha: string } | undefined;
}

interface EntryNode {
  readonly position: number;
  readonly headCommit: { readonly oid: string } | null;
  readonly baseCommit: { readonly oid: string } | null;
  readonly pullRequest: { readonly number: number; readonly headRefOid: string } | null;
}

/** A queue builds at most a hundred entries at a time. */
const FIELDS = `mergeQueue(branch: $branch) {
  entries(first: 100) { nodes { position headCommit { oid } baseCommit { oid } pullRequest { number headRefOid } } }
}`;

/** From the front. Empty for a branch without a queue. */
export async function readMergeQueue(repository: GithubRepository, branch: string): Promise<QueueEntry[]> {
  const { mergeQueue } = await queryRepository<{
    mergeQueue: { entries: { nodes: (EntryNode | null)[] } | null } | null;
  }>(repository, FIELDS, { branch: ['String!', branch] });
  return (mergeQueue?.entries?.nodes ?? [])
    .filter((node) => node !== null)
    .sort((a, b) => a.position - b.position)
    .flatMap(({ headCommit, baseCommit, pullRequest }) => {
      const group = headCommit && baseCommit ? { headSha: headCommit.oid, baseSha: baseCommit.oid } : undefined;
      return pullRequest ? [{ number: pullRequest.number, pullSha: pullRequest.headRefOid, group }] : [];
    });
}
