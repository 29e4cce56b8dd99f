// The bot's speed and memory. `npm run bench:bot -- [speed] [memory] [backlog] [--pulls N]`, after a build, on Linux.
import { parseArgs } from 'node:util';
import { BASE, faulty, sound } from '../test/support/bot/terraform.js';
import type { Repository } from '../test/support/github/model.js';
import { simulateBacklog, simulateTime } from './bot/backlog.js';
import { climbOf, mean } from './bot/climb.js';
import { openStage } from './bot/stage.js';
import { monorepo } from './repositories.js';
import { services, times } from './terraform.js';

const INSTALLATIONS = 100;
/** Of each repository. Every job lists them, so the load is steady only if their number is. */
const OPEN_PULLS = 10;
/** GitHub's smallest and largest for an installation, outside Enterprise Cloud. */
const HOURLY_LIMITS = [5000, 12_500];
const MEMORY_LIMIT_MB = 400;
/** For every 1,000 pull requests. */
const CLIMB_LIMIT_MB = 2;
/** Over fewer, the collector's ups and downs outweigh that. */
const PULLS_TO_TELL = 3000;

const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const heading = (...cells) => [cells, cells.map(() => '---')].forEach((each) => row(...each));
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;

const inRoot = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`aks/${path}`, text]));
const repositoryOf = ({ github }, files) =>
  github.install().repository('infra', { ...Object.fromEntries(monorepo(files)), ...inRoot(BASE) });

/** No two changes have a file in common, and every other one is faulty. */
function change(repository: Repository, n: number, files = 1) {
  const [pool, conclusion] = n % 2 === 0 ? [faulty, 'failure'] : [sound, 'success'];
  const others = times(files, (index) => [`services-${index}.tf`, services(`part${index}`, n)]);
  return [repository.open(inRoot({ ...pool(`Change ${n}`), ...Object.fromEntries(others) })), conclusion] as const;
}

async function atOnce(name, prepare) {
  const stage = await openStage();
  const changes = prepare(stage);
  const waits = await Promise.all(changes.map(([pull, conclusion]) => stage.check(pull, conclusion)));
  await stage.idle();
  const at = (field, share) =>
    seconds(
      percentile(
        waits.map((wait) => wait[field]),
        share,
      ),
    );
  const requests = (stage.requests() / changes.length).toFixed(1);
  row(name, at('answerMs', 0.99), at('verdictMs', 0.5), at('verdictMs', 0.99), requests, stage.memory().peak);
  await stage.close();
}

async function speed() {
  heading('Scenario', 'Webhook answered, p99', 'Verdict, median', 'Verdict, p99', 'Requests for each', 'Peak MB');
  await atOnce('One pull request in a repository of 5,000 `.tf` files', (stage) => [
    change(repositoryOf(stage, 5000), 0),
  ]);
  await atOnce('200 pull requests at once, over 20 installations', (stage) =>
    times(20, () => repositoryOf(stage, 25)).flatMap((repository, index) =>
      times(10, (n) => change(repository, index * 10 + n)),
    ),
  );
}

/** Each installation opens its next pull request as soon as the last has its verdict. */
async function memory(pulls: number) {
  const stage = await openStage();
  const repositories = times(INSTALLATIONS, () => repositoryOf(stage, 25));
  const inEach = (work) => Promise.all(repositories.map(work));
  let changes = 0;
  const checkNext = async (repository: Repository, files: number) => {
    await stage.check(...change(repository, changes++, files));
    const oldest = repository.pulls.at(-1 - OPEN_PULLS);
    if (oldest) oldest.isOpen = false;
  };
  const report = async (name, own) =>
    row(name, own.toFixed(0), stage.memory().peak, Math.round(await stage.metric('process_cpu_seconds_total')));

  heading('Pull requests', 'Own memory, mean MB', 'Resident, peak MB', 'CPU seconds');
  await report('Just started', stage.memory().own);
  // Larger changes fill the cache first. While it grew, it would hide a leak, and the peak would be yet to come.
  await inEach(async (repository) => {
    while ((await stage.metric('poolguard_cache_full_ratio')) < 0.99) await checkNext(repository, 20);
  });
  await report(`Cache full, after ${changes}`, stage.memory().own);

  const samples: number[] = [];
  const [step, last] = [Math.ceil(pulls / 10), changes + pulls];
  await inEach(async (repository) => {
    while (changes < last) {
      await checkNext(repository, 1);
      const checked = samples.push(stage.memory().own);
      if (checked % step === 0) await report(`To ${checked} more`, mean(samples.slice(-step)));
    }
  });
  await stage.idle();
  const { peak } = stage.memory();
  await stage.close();

  const climb = climbOf(samples);
  console.log(`\nAfter the first fifth, memory changes by ${climb.toFixed(1)} MB for every 1,000 pull requests.`);
  if (peak >= MEMORY_LIMIT_MB) throw new Error(`The peak of ${peak} MB is not under ${MEMORY_LIMIT_MB} MB.`);
  if (pulls < PULLS_TO_TELL) console.log(`It takes ${PULLS_TO_TELL} to tell whether that is level.`);
  else if (climb > CLIMB_LIMIT_MB) throw new Error(`Memory is not level: that is more than ${CLIMB_LIMIT_MB} MB.`);
}

async function backlog(pulls: number) {
  heading('Hourly limit', `Hours for ${pulls} pull requests`, 'Most requests in an hour', 'Most GraphQL points');
  simulateTime();
  for (const limit of HOURLY_LIMITS) {
    const { hours, requests, points } = await simulateBacklog(pulls, limit);
    row(limit, hours.toFixed(1), requests, points);
    if (Math.max(requests, points) >= limit) throw new Error('The backlog leaves nothing to other checks.');
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { pulls: { type: 'string', default: '5000' } },
});
const pulls = Number(values.pulls);
if (!Number.isInteger(pulls) || pulls < 1) throw new Error('--pulls must be a whole number above 0.');

const parts = { speed, memory: () => memory(pulls), backlog: () => backlog(pulls) };
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) {
  if (!Object.hasOwn(parts, name)) throw new Error(`There is no part "${name}". Choose speed, memory or backlog.`);
  await parts[name]();
  console.log();
}
