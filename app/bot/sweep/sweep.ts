import PQueue from 'p-queue';
import type { GitHub } from '../../github/client.js';
import { type Job, JOB_VERSION } from '../review/job.js';
import { isSettled } from '../review/run-mark.js';
import { type Delivery, jobOfDelivery, listDoubtfulDeliveries } from './deliveries.js';
import { Ledger } from './ledger.js';
import { listOpenPulls, type OpenPull, type Run } from './listing.js';
import { type Doubt, Pass, type SweepOptions, type SweepResult } from './pass.js';

interface Installation {
  readonly id: number;
  readonly installedAt: number;
}

const INSTALLATIONS_AT_ONCE = 4;
const MAX_JOBS_PER_INSTALLATION = 100;
const MAX_DELIVERIES = 50;

/** Finds the checks that nothing is going to conclude, and queues jobs for them. */
export class Sweep {
  #ledgers = new Map<number, Ledger>();
  #answeredDeliveries = new Set<string>();

  constructor(private readonly options: SweepOptions) {}

  /** Never rejects. */
  async run(signal: AbortSignal): Promise<SweepResult> {
    const pass = new Pass(this.options, signal);
    await Promise.all([pass.guard(() => this.#sweepPulls(pass)), pass.guard(() => this.#sweepDeliveries(pass))]);
    return pass.finish();
  }

  async #sweepPulls(pass: Pass): Promise<void> {
    const installations = await listInstallations(this.options.github);
    this.#ledgers = new Map(installations.map(({ id }) => [id, this.#ledgers.get(id) ?? new Ledger()]));
    await new PQueue({ concurrency: INSTALLATIONS_AT_ONCE }).addAll(
      installations.map((each) => () => pass.guard(() => this.#sweepInstallation(each, pass), each.id)),
    );
  }

  async #sweepInstallation({ id, installedAt }: Installation, pass: Pass): Promise<void> {
    const ledger = this.#ledgers.get(id) ?? new Ledger();
    const pulls = await listOpenPulls(this.options.github.installation(id, pass.signal), (error) => {
      pass.report(error, id);
    });
    let suspects = 0;
    for (const pull of ledger.choose(pulls, installedAt)) {
      const standing = await pass.examine(doubtAbout(pull, id)).catch((error: unknown) => {
        // Or a head that can never be read would be first in line every time.
        ledger.record(pull, false);
        throw error;
      });
      if (standing !== 'queued') ledger.record(pull, standing === 'answered');
      if (standing === 'suspect' && ++suspects === MAX_JOBS_PER_INSTALLATION) return;
    }
  }

  async #sweepDeliveries(pass: Pass): Promise<void> {
    const { app } = this.options.github;
    const deliveries = await listDoubtfulDeliveries(app);
    const answered = new Set(deliveries.map(({ guid }) => guid).filter((guid) => this.#answeredDeliveries.has(guid)));
    this.#answeredDeliveries = answered;
    for (const delivery of deliveries.filter(({ guid }) => !answered.has(guid)).slice(0, MAX_DELIVERIES)) {
      await pass.guard(async () => {
        const job = await jobOfDelivery(app, delivery);
        const standing = job ? await pass.examine(doubtAboutDelivery(job, delivery)) : 'answered';
        if (standing === 'answered') answered.add(delivery.guid);
      });
    }
  }
}

async function listInstallations({ app }: GitHub): Promise<Installation[]> {
  const installations = await app.paginate('GET /app/installations', { per_page: 100 });
  return installations
    .filter((installation) => !installation.suspended_at)
    .map((installation) => ({ id: installation.id, installedAt: Date.parse(installation.created_at) || 0 }));
}

function doubtAbout(pull: OpenPull, installationId: number): Doubt {
  const { owner, repo, number, headSha } = pull;
  return {
    job: { version: JOB_VERSION, kind: 'pull-request', installationId, owner, repo, number, headSha },
    isAnsweredBy: (run) => isSettled(run, pull),
  };
}

function doubtAboutDelivery(job: Job, delivery: Delivery): Doubt {
  const isLater = (run: Run) => Date.parse(run.started_at ?? '') > Date.parse(delivery.delivered_at);
  return { job, isAnsweredBy: job.kind === 'commit' ? isLater : (run) => isSettled(run) };
}
