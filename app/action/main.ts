// The GitHub Action: `poolguard check` against the event's base, as annotations and a job summary.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import {
  code,
  inert,
  pathInUrl,
  renderGithub,
  renderSarif,
  renderSummary,
  rulesUnder,
  type Link,
} from '../../lib/engine.js';
import { analyse, type Analysis } from '../cli/analyse.js';
import { findCheckout } from '../cli/files/checkout.js';
import { reasonOf } from '../cli/files/disk.js';
import { Git } from '../cli/files/git.js';
import { EXIT, Failure, linesOfInternalError } from '../cli/result.js';
import { VERSION } from '../cli/version.js';
import { chooseBase, type Base } from './base.js';
import { gitCredentials } from './credentials.js';
import { History } from './history.js';
import { requestedCheck } from './inputs.js';
import { addToSummary, input, logError, setOutputs } from './runner.js';
import { failureForAction, reportForAction } from './wording.js';

/** The runner drops a step's summary of more than 1 MiB. */
const MAX_SUMMARY_BYTES = 1_000_000;
const SERVER = process.env.GITHUB_SERVER_URL ?? 'https://github.com';

async function baseOf(history: History | undefined): Promise<Base> {
  const named = input('base');
  if (named === 'none') return { reason: '`base` is `none`' };
  if (history) return chooseBase(history, named);
  throw new Failure('The workspace has no git repository. Run actions/checkout first, with git installed.');
}

async function linksInto(history: History): Promise<Link | undefined> {
  const repository = process.env.GITHUB_REPOSITORY;
  if (!repository) return undefined;
  const files = `${SERVER}/${repository}/blob/${(await history.head()).commit}`;
  return ({ file, line }) => `${files}/${pathInUrl(file)}#L${line}`;
}

function writeSarif(file: string, { report, configuration }: Analysis): void {
  const sarif = renderSarif(report, { version: VERSION, rules: rulesUnder(configuration) });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, reportForAction(sarif));
  } catch (error) {
    throw new Failure(`Cannot write the SARIF file ${code(file)}: ${reasonOf(error)}.`);
  }
}

async function main(): Promise<void> {
  const request = requestedCheck();
  const token = input('token');
  if (token) Object.assign(process.env, gitCredentials(SERVER, token));
  const { top, isGit } = findCheckout(request.path);
  const history = isGit ? new History(new Git(top)) : undefined;
  const { commit, reason } = await baseOf(history);
  const analysis = await analyse({ ...request, base: commit });
  const { report } = analysis;

  const compared = commit ? `Compared with ${commit}, ${reason}.` : `Everything was judged, since ${reason}.`;
  process.stdout.write(`${inert(compared)}\n\n${reportForAction(renderGithub(report))}`);
  const link = history && (await linksInto(history));
  const summary = reportForAction(renderSummary(report, { link, maxBytes: MAX_SUMMARY_BYTES }));
  addToSummary(`## poolguard\n\n${summary}\n${compared}\n`);

  // Code scanning takes a finding that is missing for fixed, so it gets the roots that the change left alone too.
  const sarifFile = input('sarif-file');
  if (sarifFile) writeSarif(sarifFile, commit ? await analyse(request) : analysis);
  setOutputs({ verdict: report.verdict, base: commit ?? '' });
  process.exitCode = EXIT[report.verdict];
}

function fail(error: unknown): void {
  process.exitCode = EXIT.couldNotRun;
  const lines = error instanceof Failure ? error.lines.map(failureForAction) : linesOfInternalError(error);
  logError(lines);
  // Indented, as a block of code that no text in it can end.
  addToSummary(`## poolguard could not run\n\n${lines.map((line) => `    ${inert(line)}\n`).join('')}`);
}

await main().catch(fail);
