// An audit of an organisation's default branches, read through the API as the bot reads a pull request.
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { code, filesFromText, isTerraform, resolveConfiguration, type Audit } from '../../lib/engine.js';
import { Failure } from '../cli/result.js';
import { createObjectCache, type InstallationCache } from '../github/cache.js';
import { readConfigInForce } from '../github/config-files.js';
import { hasStatus } from '../github/errors.js';
import { ApiFiles } from '../github/files.js';
import { ModuleLocator } from '../github/modules.js';
import { fullName, queryRepository, type GithubRepository } from '../github/repository.js';
import { TreeReader } from '../github/trees.js';
import type { Connection } from './connect.js';
import { auditEach, type AuditOptions } from './each.js';
import { judgeRepository } from './judge.js';

const CONCURRENCY = 4;
const CACHE_BYTES = 32 * 1024 * 1024;
/** GitHub allows 900 requests a minute to one route. The rest are for the repositories that are then read. */
const LISTING_PACE = { intervalCap: 750, interval: 60_000 };
/** A pace slower than this means that the part of the App's budget which the checks can spare is running out. */
const LOW_BUDGET_PACE_MS = 5000;

interface OrganisationOptions extends AuditOptions {
  readonly onWait: (ms: number) => void;
  readonly pace?: typeof LISTING_PACE;
}

interface Listed {
  readonly name: string;
  readonly owner: { readonly login: string };
  readonly default_branch?: string | undefined;
  readonly archived?: boolean | undefined;
}

async function listRepositories({ octokit, sharedLimits }: Connection, org: string): Promise<Listed[]> {
  // Each page is cut down as it comes, since GitHub says a hundred things of every repository.
  const brief = ({ data }: { data: readonly Listed[] }) =>
    data.map(({ name, owner: { login }, default_branch, archived }) => ({
      name,
      owner: { login },
      default_branch,
      archived,
    }));
  try {
    return await (sharedLimits
      ? octokit.paginate('GET /installation/repositories', { per_page: 100 }, brief)
      : octokit.paginate('GET /orgs/{org}/repos', { org, per_page: 100 }, brief));
  } catch (error) {
    throw hasStatus(error, 404) ? new Failure(`GitHub has no organisation ${code(org)} for this token.`) : error;
  }
}

/** In one request. GitHub's list of languages would cost less, but leaves out vendored, example and JSON files. */
async function mayHaveTerraform({ octokit, owner, repo }: GithubRepository, branch = 'HEAD'): Promise<boolean> {
  try {
    const { data } = await octokit.rest.git.getTree({ owner, repo, tree_sha: branch, recursive: '1' });
    return data.truncated || data.tree.some(({ path }) => isTerraform(path));
  } catch (error) {
    // 409 is a repository without commits. 404 may be a commit without files, which reading it will tell.
    if (hasStatus(error, 404, 409)) return error.status === 404;
    throw error;
  }
}

async function auditBranch(
  repository: GithubRepository,
  webUrl: string,
  cache: InstallationCache,
  options: AuditOptions,
) {
  const [{ object }, inForce] = await Promise.all([
    queryRepository<{ object: { oid: string } | null }>(repository, 'object(expression: "HEAD") { oid }'),
    readConfigInForce(repository),
  ]);
  if (!object) throw new Error('GitHub shows no commit on its default branch.');
  const { organisationConfig, kubernetesVersion } = options;
  const configuration = resolveConfiguration({ ...inForce, organisation: organisationConfig ?? inForce.organisation });
  const modules = new ModuleLocator({
    caller: repository,
    callerVisibility: inForce.visibility,
    allowedModules: configuration.policy.allowedModules,
    webUrl,
    releases: cache.releases,
  });
  const trees = new TreeReader(cache.trees);
  const head = await trees.read(repository, object.oid);
  const files = new ApiFiles(repository, { head }, { trees, blobs: cache.blobs, modules });
  return {
    url: `${webUrl}/${fullName(repository)}/blob/${object.oid}`,
    report: await judgeRepository(files, { configuration, kubernetesVersion }),
  };
}

export async function auditOrganisation(
  organisation: string,
  connection: Connection,
  options: OrganisationOptions,
): Promise<Pick<Audit, 'repositories' | 'archived'>> {
  const { octokit, webUrl, sharedLimits } = connection;
  const { onProgress, onWait, pace = LISTING_PACE } = options;
  onProgress(`Listing the repositories of ${organisation}`);
  const listed = (await listRepositories(connection, organisation)).sort((a, b) => a.name.localeCompare(b.name, 'en'));
  if (listed.length === 0) throw new Failure(`These credentials reach no repository of ${code(organisation)}.`);

  const cache = createObjectCache(CACHE_BYTES).of(0);
  const listings = new PQueue({ ...pace, strict: true });
  listings.on('rateLimit', () => {
    onProgress("Slowing down, to keep to GitHub's limit for a minute");
  });
  const withoutTerraform = { report: await judgeRepository(filesFromText({}), {}) };

  async function audit(repository: GithubRepository, branch: string | undefined) {
    const paceMs = Math.max(sharedLimits?.paceMs('core', 1) ?? 0, sharedLimits?.paceMs('graphql', 1) ?? 0);
    if (paceMs > LOW_BUDGET_PACE_MS) {
      onWait(paceMs);
      await sleep(paceMs);
    }
    const isWorthReading = await listings.add(() => mayHaveTerraform(repository, branch));
    return isWorthReading ? auditBranch(repository, webUrl, cache, options) : withoutTerraform;
  }

  const all = listed.map(({ owner, name, default_branch: branch, archived }) => {
    const repository = { octokit, owner: owner.login, repo: name };
    return { name: fullName(repository), archived, audit: () => audit(repository, branch) };
  });
  return {
    repositories: await auditEach(
      all.filter(({ archived }) => !archived),
      CONCURRENCY,
      options,
    ),
    archived: all.filter(({ archived }) => archived).map(({ name }) => name),
  };
}
