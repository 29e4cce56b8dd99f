// Weighs the reviews of a blocked change. Nothing is stored: what a review covers is found by judging its commit again.
import { resolveConfiguration } from '../../../../lib/engine.js';
import { CheckRuns, type CheckRun } from '../../../github/checks.js';
import type { ConfigInForce } from '../../../github/config-files.js';
import { GitHubError, isOutage } from '../../../github/errors.js';
import { readMergeBase } from '../../../github/merge-base.js';
import { readOpinions } from '../../../github/opinions.js';
import type { Pull } from '../../../github/pulls.js';
import { readReviewAccess } from '../../../github/review-access.js';
import { judgeChange, type Judgement } from '../judgement.js';
import type { JobContext } from '../services.js';
import { standingFinder } from './approvers.js';
import { attemptsIn, sawOtherBase, type OverrideAttempt } from './attempts.js';
import { blocksIn, isBlocked, locksIn, UNCHECKED, type Locks } from './blocks.js';
import type { Acceptance, Blocker, Override, Refusal } from './override.js';
import { OVERRIDDEN_UNCHECKED } from './wording.js';

/** A pull request's head, or a merge queue's commit. */
interface Subject {
  readonly headSha: string;
  readonly config: Promise<ConfigInForce>;
  /** Those whose reviews count. */
  readonly findPulls: () => Promise<readonly Pull[]>;
}

const FULL_ACCESS = { hearsReviews: true, readsTeams: true };

/** Adds what the reviews make of a judgement. It costs no request unless something blocks and there are approvers. */
export async function withOverride(context: JobContext, judgement: Judgement, subject: Subject): Promise<Judgement> {
  if (!isBlocked(judgement)) return judgement;
  // The judgement has told of that failure already.
  const config = await subject.config.catch(() => undefined);
  if (!config) return judgement;

  const configuration = resolveConfiguration(config);
  const { approvers } = configuration.policy;
  if (!approvers) return judgement;

  const { github, job, repository, signal } = context;
  const access = await orElse(context, readReviewAccess(github, job.installationId, signal), FULL_ACCESS);
  const locks = locksIn(configuration, config.organisation?.file);
  const standingOf = standingFinder(repository.octokit, approvers, access.readsTeams);
  const outcome = await new Weighing(context, subject, judgement, locks, standingOf).run();
  return {
    ...judgement,
    override: { approvers, isOrganisationHidden: config.isOrganisationHidden, access, ...outcome },
  };
}

/** An emergency does not wait for what only refines the answer. */
async function orElse<T>({ log }: JobContext, reading: Promise<T>, fallback: T): Promise<T> {
  try {
    return await reading;
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    log.warn({ err: error }, 'An override is weighed without one of its details');
    return fallback;
  }
}

class Weighing {
  #open: readonly Blocker[];
  #unread: Override['unread'];
  readonly #judged: Map<string, Judgement>;

  constructor(
    private readonly context: JobContext,
    private readonly subject: Subject,
    judgement: Judgement,
    private readonly locks: Locks,
    private readonly standingOf: ReturnType<typeof standingFinder>,
  ) {
    this.#open = blocksIn(judgement, locks);
    this.#judged = new Map([[subject.headSha, judgement]]);
  }

  async run(): Promise<Pick<Override, 'accepted' | 'refused' | 'open' | 'unread'>> {
    const accepted: Acceptance[] = [];
    const refused: Override['refused'][number][] = [];
    try {
      for await (const [attempt, pull] of this.#attempts()) {
        const result = attempt.flaw ?? (await this.#weigh(attempt, pull));
        if (typeof result === 'string') refused.push({ login: attempt.login, why: result });
        else accepted.push(result);
        if (this.#open.length === 0) break;
      }
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      this.context.log.warn({ err: error }, 'The overrides could not be read');
      this.#unread = isOutage(error) ? 'outage' : 'refused';
    }
    return { accepted, refused, open: this.#open, unread: this.#open.length > 0 ? this.#unread : undefined };
  }

  async *#attempts(): AsyncGenerator<[OverrideAttempt, Pull]> {
    for (const pull of await this.subject.findPulls()) {
      for (const attempt of attemptsIn(await readOpinions(this.context.repository, pull.number))) yield [attempt, pull];
    }
  }

  /** Takes what the review accepts out of the open blocks. */
  async #weigh(attempt: OverrideAttempt, pull: Pull): Promise<Acceptance | Refusal> {
    const { id, login, reason, sha } = attempt;
    const level = await this.standingOf(login);
    if (level !== 'organisation' && level !== 'repository') return level;
    const allowed = this.#open.filter(({ isLocked }) => level === 'organisation' || !isLocked);
    if (allowed.length === 0) return 'locked';
    if (sha === undefined) return 'outdated';

    const { repository, github } = this.context;
    const runs = await orElse(this.context, new CheckRuns(repository, github.appId, sha).list(), []);
    if (sawOtherBase(attempt, pull, runs)) return 'other-base';

    const reviewed = await this.#keysAt(sha, pull, runs);
    const blocks = allowed.filter(({ keys }) => keys.every((key) => reviewed.has(key)));
    if (blocks.length === 0) return 'outdated';
    const taken = new Set(blocks);
    this.#open = this.#open.filter((block) => !taken.has(block));
    return { pullRequest: pull.number, review: id, login, level, reason, sha, blocks };
  }

  /** The keys of what blocked at a reviewed commit. */
  async #keysAt(sha: string, pull: Pull, [newest]: readonly CheckRun[]): Promise<ReadonlySet<string>> {
    if (this.#open.some(({ topic }) => topic === UNCHECKED)) {
      // Nobody knows what a later push brings. The queue's commit passes if the pull request itself went unchecked.
      const isSame = sha === this.subject.headSha;
      const isCarried = sha === pull.headSha && newest?.output.title?.endsWith(OVERRIDDEN_UNCHECKED);
      return new Set(isSame || isCarried ? [UNCHECKED] : []);
    }

    const judgement = this.#judged.get(sha) ?? (await this.#judge({ ...pull, headSha: sha }));
    this.#judged.set(sha, judgement);
    if (!judgement.report && judgement.isOutage) this.#unread = 'outage';
    return new Set(blocksIn(judgement, this.locks).flatMap(({ keys }) => keys));
  }

  #judge(pull: Pull): Promise<Judgement> {
    const { repository, cache, job } = this.context;
    return judgeChange(this.context, {
      headSha: pull.headSha,
      findBase: () => readMergeBase(repository, pull, cache.of(job.installationId).mergeBases),
      findConfig: () => this.subject.config,
    });
  }
}
