// Where a head left its base branch. REST says so outright, but gives up on a large diff. GraphQL makes no diff, and
// lists the commits from which it can be worked out.
import type { CacheById } from './cache.js';
import { GitHubError, hasStatus, isOutage } from './errors.js';
import { queryRepository, type GithubRepository } from './repository.js';

interface Range {
  readonly baseRef: string;
  /** The base branch's tip. */
  readonly baseSha: string;
  readonly headSha: string;
}

interface CommitNode {
  readonly oid: string;
  readonly parents: { readonly nodes: readonly ({ readonly oid: string } | null)[] };
}

export interface ComparisonNode {
  readonly aheadBy: number;
  readonly behindBy: number;
  readonly baseTarget: { readonly oid: string };
  readonly commits: {
    readonly nodes: readonly (CommitNode | null)[];
    readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  };
}

const MAX_PAGES = 50;

/** Of a `Ref`, in a query with the variable `$headRef`. */
export const comparisonFields = (after = 'null'): string => `compare(headRef: $headRef) {
  aheadBy behindBy baseTarget { oid }
  commits(first: 100, after: ${after}) { nodes { oid parents(first: 10) { nodes { oid } } } pageInfo { hasNextPage endCursor } }
}`;

/**
 * The base branch's commits that the head's own were made on: one, unless the branch was merged into the head.
 * The newest is the merge base. Empty when the comparison lacks some of the head's commits.
 */
export function forkPointsOf({ aheadBy, behindBy, baseTarget, commits }: ComparisonNode, headSha: string): string[] {
  if (behindBy === 0) return [baseTarget.oid];
  if (aheadBy === 0) return [headSha];
  const own = new Set(commits.nodes.flatMap((commit) => commit?.oid ?? []));
  if (own.size < aheadBy) return [];
  const parents = commits.nodes.flatMap((commit) => commit?.parents.nodes ?? []).flatMap((parent) => parent?.oid ?? []);
  return [...new Set(parents.filter((oid) => !own.has(oid)))].sort();
}

/** It takes no request when `forkPoints` are known and there is one, or the same ones were met before. */
export async function readMergeBase(
  repository: GithubRepository,
  range: Range,
  cache: CacheById<string>,
  forkPoints: readonly string[] = [],
): Promise<string> {
  const key = forkPoints.join();
  const known = forkPoints.length > 1 ? cache.get(key) : forkPoints[0];
  if (known) return known;

  const sha = await byRest(repository, range).catch(async (error: unknown) => {
    const found = hasStatus(error, 422) || isOutage(error) ? await byGraphql(repository, range) : undefined;
    if (found !== undefined) return found;
    // A diff that took too long once may not the next time, so it is tried again as after an outage.
    throw hasStatus(error, 422) ? new GitHubError(error.message, 504) : error;
  });
  if (!sha) throw new Error('GitHub found no commit that this change and its base branch have in common.');
  if (forkPoints.includes(sha)) cache.set(key, sha);
  return sha;
}

async function byRest(
  { octokit, owner, repo }: GithubRepository,
  { baseSha, headSha }: Range,
): Promise<string | undefined> {
  const onPage = async (page: number): Promise<string | undefined> => {
    try {
      const range = { basehead: `${baseSha}...${headSha}`, per_page: 1, page };
      const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ owner, repo, ...range });
      return data.merge_base_commit.sha;
    } catch (error) {
      if (hasStatus(error, 404)) return undefined;
      throw error;
    }
  };
  // The first page carries the patches, which can be megabytes. But GitHub promises no second one for a single commit.
  return (await onPage(2)) ?? (await onPage(1));
}

async function byGraphql(repository: GithubRepository, { baseRef, headSha }: Range): Promise<string | undefined> {
  const ofBranch = async <T>(fields: string, variables = {}): Promise<T | null> => {
    const all = { ...variables, ref: ['String!', `refs/heads/${baseRef}`] } as const;
    return (await queryRepository<{ ref: T | null }>(repository, `ref(qualifiedName: $ref) { ${fields} }`, all)).ref;
  };

  const compareAfter = async (cursor: string | null): Promise<ComparisonNode | null | undefined> => {
    const variables = { headRef: ['String!', headSha], after: ['String', cursor] };
    return (await ofBranch<{ compare: ComparisonNode | null }>(comparisonFields('$after'), variables))?.compare;
  };

  const nodes: (CommitNode | null)[] = [];
  let points: string[] = [];
  let after: string | null = null;
  for (let page = 0; page < MAX_PAGES && points.length === 0; page++) {
    const comparison = await compareAfter(after);
    if (!comparison) return undefined;
    const { commits } = comparison;
    nodes.push(...commits.nodes);
    points = forkPointsOf({ ...comparison, commits: { ...commits, nodes } }, headSha);
    if (!commits.pageInfo.hasNextPage) break;
    after = commits.pageInfo.endCursor;
  }
  if (points.length <= 1) return points[0];

  // The newest is the one that the branch has moved on from least.
  const fields = points.map((oid, index) => `c${index}: compare(headRef: "${oid}") { behindBy }`);
  const distances = await ofBranch<Record<string, { behindBy: number } | null>>(fields.join('\n'));
  const behind = points.map((_, index) => distances?.[`c${index}`]?.behindBy ?? Number.NaN);
  return points[behind.indexOf(Math.min(...behind))];
}
