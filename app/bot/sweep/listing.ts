// What the sweep reads from GitHub. docs/operating.md adds up the cost.
import type { Octokit } from '@octokit/rest';
import { CHECK_NAME } from '../../github/checks.js';
import type { Job } from '../review/job.js';

export interface OpenPull {
  readonly owner: string;
  readonly repo: string;
  readonly number: number;
  readonly headSha: string;
  readonly baseRef: string;
  readonly updatedAt: number;
}

export interface Run {
  readonly status: string;
  readonly external_id: string | null;
  readonly started_at: string | null;
}

interface BusyRepository {
  readonly id: string;
  readonly owner: string;
  readonly repo: string;
}

interface PullsPage {
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
  readonly nodes: readonly ({ number: number; headRefOid: string; baseRefName: string; updatedAt: string } | null)[];
}

interface PullsAnswer {
  readonly nodes: readonly ({ readonly pullRequests: PullsPage | null } | null)[];
}

/** The sweep leaves this many of an installation's hourly requests to the checks. */
const RESERVE = 1000;
const REPOSITORIES_PER_QUERY = 25;
/** A missed push moves its pull request to the first page. */
const MAX_PAGES_PER_REPOSITORY = 10;

const OPEN_PULLS = `query ($ids: [ID!]!, $after: String) {
  nodes(ids: $ids) {
    ... on Repository {
      pullRequests(states: OPEN, first: 100, after: $after, orderBy: { field: UPDATED_AT, direction: DESC }) {
        pageInfo { hasNextPage endCursor }
        nodes { number headRefOid baseRefName updatedAt }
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
  const repositories = await listBusyRepositories(octokit);
  const batches: OpenPull[][] = [];
  for (let start = 0; start < repositories.length; start += REPOSITORIES_PER_QUERY) {
    const batch = repositories.slice(start, start + REPOSITORIES_PER_QUERY);
    await pullsOf(octokit, batch).then((pulls) => batches.push(pulls), onError);
  }
  return batches.flat();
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
  after?: string,
  page = 1,
): Promise<OpenPull[]> {
  const { nodes } = await octokit.graphql<PullsAnswer>(OPEN_PULLS, { ids: batch.map(({ id }) => id), after });
  const pulls: OpenPull[] = [];
  for (const [index, repository] of batch.entries()) {
    const { owner, repo } = repository;
    const listed = nodes[index]?.pullRequests;
    for (const node of listed?.nodes ?? []) {
      if (!node) continue;
      const { number, headRefOid: headSha, baseRefName: baseRef } = node;
      pulls.push({ owner, repo, number, headSha, baseRef, updatedAt: Date.parse(node.updatedAt) });
    }
    const next = listed?.pageInfo.hasNextPage ? listed.pageInfo.endCursor : null;
    if (next && page < MAX_PAGES_PER_REPOSITORY) pulls.push(...(await pullsOf(octokit, [repository], next, page + 1)));
  }
  return pulls;
}

export async function newestRun(octokit: Octokit, appId: number, job: Job): Promise<Run | undefined> {
  const { owner, repo, headSha: ref } = job;
  const answer = await octokit.rest.checks.listForRef({ owner, repo, ref, check_name: CHECK_NAME, app_id: appId });
  keepReserve(answer);
  // GitHub gives the latest run of each suite, and a commit can have several suites.
  return answer.data.check_runs.toSorted((a, b) => b.id - a.id)[0];
}
