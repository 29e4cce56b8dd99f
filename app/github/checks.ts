import { hasStatus } from './errors.js';
import type { WritePriority } from './rate-limiter.js';
import type { GithubRepository } from './repository.js';
import { writtenOnce, repeatable } from './write-policy.js';

export const CHECK_NAME = 'poolguard';
export const MAX_ANNOTATIONS_PER_WRITE = 50;

export interface Annotation {
  readonly path: string;
  readonly start_line: number;
  readonly end_line: number;
  readonly start_column?: number;
  readonly end_column?: number;
  readonly annotation_level: 'notice' | 'warning' | 'failure';
  readonly title: string;
  readonly message: string;
}

export interface CheckRun {
  readonly id: number;
  readonly status: string;
  readonly conclusion: string | null;
  readonly external_id: string | null;
  /** Only from `CheckRuns`. */
  readonly started_at?: string | null;
  readonly output: { readonly title: string | null; readonly annotations_count: number };
}

interface Some<T> {
  readonly totalCount: number;
  readonly nodes: readonly (T | null)[];
}

interface RunNode {
  readonly databaseId: number;
  readonly status: string;
  readonly conclusion: string | null;
  readonly externalId: string | null;
  readonly title: string | null;
  readonly annotations: { readonly totalCount: number } | null;
}

export interface CommitWithRuns {
  readonly checkSuites?: Some<{ readonly checkRuns: Some<RunNode> | null }> | null;
}

/** Of a git object. Few of each, since a query's cost grows with their product. */
export const runFields = (appId: number): string => `... on Commit {
  checkSuites(first: 3, filterBy: { appId: ${appId} }) { totalCount nodes {
    checkRuns(first: 8, filterBy: { checkName: "${CHECK_NAME}", checkType: ALL }) { totalCount nodes {
      databaseId status conclusion externalId title annotations(first: 1) { totalCount }
    } }
  } }
}`;

function allOf<T>(some: Some<T> | null | undefined): T[] | undefined {
  const nodes = some?.nodes.filter((node) => node !== null);
  return nodes?.length === some?.totalCount ? nodes : undefined;
}

/** As `CheckRuns.list` gives them. Undefined unless the answer has them all. */
export function runsIn(commit: CommitWithRuns | null): CheckRun[] | undefined {
  const suites = allOf(commit?.checkSuites)?.map(({ checkRuns }) => allOf(checkRuns));
  if (!suites?.every((runs) => runs !== undefined)) return undefined;
  return suites
    .flat()
    .map(({ databaseId, status, conclusion, externalId, title, annotations }) => ({
      id: databaseId,
      status: status.toLowerCase(),
      conclusion: conclusion?.toLowerCase() ?? null,
      external_id: externalId,
      output: { title, annotations_count: annotations?.totalCount ?? 0 },
    }))
    .sort((a, b) => b.id - a.id);
}

interface CheckRunUpdate {
  readonly external_id?: string;
  readonly conclusion?: 'success' | 'neutral' | 'failure' | 'cancelled';
  /** Its annotations are added to those that the run has. */
  readonly output?: { readonly title: string; readonly summary: string; readonly annotations?: Annotation[] };
}

/** This app's check runs on one commit. */
export class CheckRuns {
  constructor(
    private readonly repository: GithubRepository,
    private readonly appId: number,
    private readonly sha: string,
  ) {}

  /** Newest first. */
  async list(): Promise<CheckRun[]> {
    const { octokit, owner, repo } = this.repository;
    const runs = await octokit.paginate(octokit.rest.checks.listForRef, {
      owner,
      repo,
      ref: this.sha,
      check_name: CHECK_NAME,
      app_id: this.appId,
      filter: 'all',
      per_page: 100,
    });
    return runs.sort((a, b) => b.id - a.id);
  }

  /** `known` are the runs that were there before, which a new one with the same fields must not be taken for. */
  async create(fields: CheckRunUpdate, known: readonly CheckRun[], startedAt: Date): Promise<CheckRun> {
    const { octokit, owner, repo } = this.repository;
    const isNew = (run: CheckRun) => run.external_id === fields.external_id && !known.some(({ id }) => id === run.id);
    const { data } = await octokit.rest.checks.create({
      owner,
      repo,
      name: CHECK_NAME,
      head_sha: this.sha,
      started_at: startedAt.toISOString().replace(/\.\d+/, ''),
      ...(fields.conclusion ? { status: 'completed' } : { status: 'in_progress' }),
      ...fields,
      ...writtenOnce(fields.conclusion ? 'verdict' : 'progress', async () => (await this.list()).find(isNew)),
    });
    return data;
  }

  /**
   * Changes a completed run. To send the conclusion again would announce the run as completed anew, but GitHub does
   * not say what it makes of an update without one. So the verdict is sent only if the answer shows the need.
   */
  async amend(
    run: CheckRun,
    fields: CheckRunUpdate,
    verdict: Required<Pick<CheckRunUpdate, 'conclusion' | 'output'>>,
    priority: WritePriority,
  ): Promise<CheckRun> {
    const { external_id = run.external_id ?? '' } = fields;
    let amended: CheckRun;
    try {
      amended = await this.update(run, fields, priority);
    } catch (error) {
      if (!hasStatus(error, 422)) throw error;
      return this.update(run, { ...verdict, ...fields, external_id }, priority);
    }
    const isKept = amended.status === 'completed' && amended.conclusion === verdict.conclusion && amended.output.title;
    return isKept && amended.external_id === external_id
      ? amended
      : this.update(amended, { ...verdict, external_id }, 'verdict');
  }

  async update(run: CheckRun, fields: CheckRunUpdate, priority: WritePriority): Promise<CheckRun> {
    const { octokit, owner, repo } = this.repository;
    const address = { owner, repo, check_run_id: run.id };
    const added = fields.output?.annotations?.length ?? 0;
    const findSaved = async (): Promise<CheckRun | undefined> => {
      const { data } = await octokit.rest.checks.get(address);
      return data.output.annotations_count >= run.output.annotations_count + added ? data : undefined;
    };
    const { data } = await octokit.rest.checks.update({
      ...address,
      ...(fields.conclusion && { status: 'completed' }),
      ...fields,
      ...(added > 0 ? writtenOnce(priority, findSaved) : repeatable(priority)),
    });
    return data;
  }
}
