// What the sweep reads from GitHub. docs/bot-internals.md adds up the cost.
import type { Octokit } from '@octokit/rest';
import { CHECK_NAME } from '../../github/checks.js';
import { hasStatus, TooHeavy } from '../../github/errors.js';
import { asking, chunksOf } from '../../github/query-policy.js';
import type { Job } from '../review/job.js';

export interface OpenPull {
  readonly owner: string;
  readonly repo: string;
  readonly number: number;
  readonly headSha: string;
  readonly baseRef: string;
  readonly updatedAt: number;
  /** The merge queue's commit for it, and that commit's parent. */
  readonly queueEntry?: { readonly headSha: string; readonly baseSha: string } | undefined;
}

export interface ListedRun {
  readonly status: string;
  readonly external_id: string | null;
  readonly started_at: string | null;
}

interface BusyRepository {
  readonly id: string;
  readonly owner: string;
  readonly repo: string;
}

interface PullNode {
  readonly number: number;
  readonly headRefOid: string;
  readonly baseRefName: string;
  readonly updatedAt: string;
  readonly mergeQueueEntry: Readonly<Record<'headCommit' | 'baseCommit', { readonly oid: string } | null>> | null;
}

interface PullsPage {
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  readonly nodes: readonly (PullNode | null)[];
}

interface PullsAnswer {
  readonly nodes: readonly ({ readonly pullRequests: PullsPage | null } | null)[];
}

/** The sweep leaves this many of an installation's hourly requests to the checks. */
const RESERVE = 1000;
const REPOSITORIES_PER_QUERY = 25;
/** Pull requests of each: as many as GitHub allows, or few where it finds that too heavy. */
const PAGE_SIZES = { full: 100, light: 20 };
/** Into how many parts a batch that fails is split. */
const PARTS = 5;
/** A missed push moves its pull request to the first page. */
const MAX_PAGES_PER_REPOSITORY = 100;

const OPEN_PULLS = `query ($ids: [ID!]!, $size: Int!, $after: String) {
  nodes(ids: $ids) {
    ... on Repository {
      pullRequests(states: OPEN, first: $size, after: $after, orderBy: { field: UPDATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        nodes { number headRefOid baseRefName updatedAt mergeQueueEntry { headCommit { oid } baseCommit { oid } } }
      }
    }
  }
}`;

export class ReserveReached extends Error {
  override readonly name = 'ReserveReached';
}

function keepReserve({ headers }: { readonly headers: Readonly<Record<string, unknown>> }): void {
  const [remaining, limit] = [Number(headers['x-ratelimit-remaining']), Number(headers['x-ratelimit-limit'])];
  if (remaining < Math.min(RESERVE, limit / 5)) throw new ReserveReached(`Only ${remaining} requests are left.`);
}

/** `onError` hears of repositories that could not be listed, which do not stop the rest. */
export async function listOpenPulls(octokit: Octokit, onError: (error: unknown) => void): Promise<OpenPull[]> {
  const list = async (batch: readonly BusyRepository[], size = PAGE_SIZES.full): Promise<OpenPull[]> => {
    try {
      return await pullsOf(octokit, batch, size);
    } catch (error) {
      // One repository that is blocked, or too heavy, fails the query for all.
      if (batch.length > 1 && (error instanceof TooHeavy || hasStatus(error, 403, 422)))
        return listEach(chunksOf(batch, Math.ceil(batch.length / PARTS)));
      if (error instanceof TooHeavy) return list(batch, PAGE_SIZES.light);
      onError(error);
      return [];
    }
  };
  const listEach = async (batches: readonly BusyRepository[][]): Promise<OpenPull[]> => {
    const listed: OpenPull[][] = [];
    for (const batch of batches) listed.push(await list(batch));
    return listed.flat();
  };
  return listEach(chunksOf(await listBusyRepositories(octokit), REPOSITORIES_PER_QUERY));
}

async function listBusyRepositories(octokit: Octokit): Promise<BusyRepository[]> {
  const repositories: BusyRepository[] = [];
  for await (const page of octokit.paginate.iterator('GET /installation/repositories', { per_page: 100 })) {
    keepReserve(page);
    // The count of open issues includes pull requests.
    const busy = page.data.filter((entry) => entry.open_issues_count > 0 && !entry.archived && !entry.disabled);
    repositories.push(...busy.map(({ node_id: id, owner, name }) => ({ id, owner: owner.login, repo: name })));
  }
  return repositories;
}

async function pullsOf(
  octokit: Octokit,
  batch: readonly BusyRepository[],
  size: number,
  after?: string,
  page = 1,
): Promise<OpenPull[]> {
  const { nodes } = await octokit.graphql<PullsAnswer>(OPEN_PULLS, {
    ids: batch.map(({ id }) => id),
    size,
    after,
    ...asking({
      fallsBack: size === PAGE_SIZES.full ? 'when-too-heavy' : undefined,
      mayBeForbidden: 'mergeQueueEntry',
    }),
  });
  const pulls: OpenPull[] = [];
  for (const [index, repository] of batch.entries()) {
    const { owner, repo } = repository;
    const listed = nodes[index]?.pullRequests;
    for (const node of listed?.nodes ?? []) {
      if (!node) continue;
      const { number, headRefOid: headSha, baseRefName: baseRef } = node;
      pulls.push({
        owner,
        repo,
        number,
        headSha,
        baseRef,
        updatedAt: Date.parse(node.updatedAt),
        queueEntry: queueEntryOf(node),
      });
    }
    const next = listed?.pageInfo.hasNextPage ? listed.pageInfo.endCursor : null;
    if (next && page < MAX_PAGES_PER_REPOSITORY)
      pulls.push(...(await pullsOf(octokit, [repository], size, next, page + 1)));
  }
  return pulls;
}

/** An entry has no commit of its own until the queue has built one. */
function queueEntryOf({ mergeQueueEntry, headRefOid }: PullNode): OpenPull['queueEntry'] {
  const { headCommit, baseCommit } = mergeQueueEntry ?? {};
  if (!headCommit || !baseCommit || headCommit.oid === headRefOid) return undefined;
  return { headSha: headCommit.oid, baseSha: baseCommit.oid };
}

export async function newestRun(octokit: Octokit, appId: number, job: Job): Promise<ListedRun | undefined> {
  const { owner, repo, headSha: ref } = job;
  const answer = await octokit.rest.checks.listForRef({ owner, repo, ref, check_name: CHECK_NAME, app_id: appId });
  keepReserve(answer);
  // GitHub gives the latest run of each suite, and a commit can have several suites.
  return answer.data.check_runs.toSorted((a, b) => b.id - a.id)[0];
}
