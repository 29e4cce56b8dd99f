import {
  CONFIG_PATH,
  judgeInRounds,
  resolveConfiguration,
  type ConfigFiles,
  type Configuration,
  type Content,
  type Mode,
  type Report,
  type Tree,
} from '../../../lib/engine.js';
import { fetchBlobs } from '../../github/blobs.js';
import type { ConfigInForce } from '../../github/config-files.js';
import { isOutage, RetryLater } from '../../github/errors.js';
import { ApiFiles } from '../../github/files.js';
import { ModuleLocator } from '../../github/modules.js';
import { fullName } from '../../github/repository.js';
import { TreeReader } from '../../github/trees.js';
import type { Override } from './override/override.js';
import type { JobContext } from './services.js';

export type Judgement = (
  | { readonly report: Report; readonly mayComment: boolean }
  /** poolguard could not do its job. */
  | { readonly report?: undefined; readonly cause: string; readonly blocks: boolean; readonly isOutage: boolean }
) & { readonly override?: Override };

interface Change {
  readonly headSha: string;
  readonly findBase: () => Promise<string>;
  readonly findConfig: () => Promise<ConfigInForce>;
  /** Some of them, if they are known. They only save requests. */
  readonly changedPaths?: readonly string[] | undefined;
}

export const isProvisional = (judgement: Judgement): boolean =>
  (!judgement.report && judgement.isOutage) || judgement.override?.unread === 'outage';

/** Judges a head against its base. It throws only for an abort or a long rate limit. */
export async function judgeChange(
  context: JobContext,
  { headSha, findBase, findConfig, changedPaths = [] }: Change,
): Promise<Judgement> {
  const { job, repository, github, signal } = context;
  const cached = context.cache.of(job.installationId);
  const trees = new TreeReader(cached.trees);
  const readingConfig = findConfig();

  try {
    const reading = findBase().then((base) => trees.readChange(repository, { head: headSha, base }, changedPaths));
    const [{ visibility, isOrganisationHidden, ...inForce }, { head, base }] = await Promise.all([
      readingConfig,
      reading,
    ]);
    const { policy } = resolveConfiguration(inForce);
    cached.modes.set(fullName(repository), policy.mode);

    const resolved = resolveConfiguration({ ...inForce, proposed: await proposedConfig(context, head, base) });
    const configuration = isOrganisationHidden ? withoutQuoting(inForce.organisation?.file, resolved) : resolved;
    const modules = new ModuleLocator({
      caller: repository,
      callerVisibility: visibility,
      allowedModules: policy.allowedModules,
      webUrl: github.webUrl,
      releases: cached.releases,
    });
    const files = new ApiFiles(repository, { head, base }, { trees, blobs: cached.blobs, modules });
    const options = { configuration, verifiesChangedFiles: true };
    const report = await judgeInRounds(files, (snapshot) =>
      context.judge(job.installationId, snapshot, options, signal),
    );
    return { report, mayComment: policy.comments };
  } catch (error) {
    return failedJudgement(context, error, readingConfig);
  }
}

/** Rethrows what is no failure: an abort, or a long rate limit. */
export async function failedJudgement(
  context: JobContext,
  error: unknown,
  readingConfig: Promise<ConfigInForce>,
): Promise<Judgement> {
  const { signal, log, failureConclusion } = context;
  const mode = await modeOf(context, readingConfig);
  signal.throwIfAborted();
  if (error instanceof RetryLater) throw error;
  log.error({ err: error }, 'The change could not be judged');
  const cause = error instanceof Error ? error.message : String(error);
  return { cause, blocks: failureConclusion === 'failure' && mode !== 'advisory', isOutage: isOutage(error) };
}

/** The mode matters most when all else fails, so the last one seen stands in for one that cannot be read. */
async function modeOf(
  { cache, job, repository }: JobContext,
  readingConfig: Promise<ConfigInForce>,
): Promise<Mode | undefined> {
  try {
    return resolveConfiguration(await readingConfig).policy.mode;
  } catch {
    return cache.of(job.installationId).modes.get(fullName(repository));
  }
}

/** A problem's message quotes its file, which may name private repositories. */
function withoutQuoting(file: string | undefined, { policy, problems }: Configuration): Configuration {
  const message =
    "The organisation's file has a fault here. Fewer people can read it than this check, which therefore does not quote it.";
  return { policy, problems: problems.map((problem) => (problem.file === file ? { ...problem, message } : problem)) };
}

async function proposedConfig(
  { job, repository, cache }: JobContext,
  head: Tree,
  base: Tree,
): Promise<ConfigFiles['proposed']> {
  const entry = head.get(CONFIG_PATH);
  if (entry?.id === base.get(CONFIG_PATH)?.id) return undefined;
  if (!entry) return 'deleted';

  const entries = entry.kind === 'submodule' ? [] : [entry];
  const contents = await fetchBlobs(repository, entries, cache.of(job.installationId).blobs);
  const content: Content = contents.get(entry.id) ?? { unreadable: 'it is not a file' };
  return { file: CONFIG_PATH, content };
}
