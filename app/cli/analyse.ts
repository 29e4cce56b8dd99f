import {
  code,
  isUnder,
  judge,
  judgeInRounds,
  ParseCache,
  PlanError,
  type Configuration,
  type Report,
  type Unchecked,
} from '../../lib/engine.js';
import type { CommandInputs } from './arguments/check.js';
import { loadConfiguration, refuseMistakes } from './configuration.js';
import { compareWith } from './files/base.js';
import { dropDataFolders } from './files/data-folders.js';
import { listFolder } from './files/disk.js';
import { LocalFiles } from './files/local-files.js';
import { ModuleFetcher } from './files/module-fetcher.js';
import { planFailure, readPlanFile } from './files/plan-file.js';
import type { Revisions } from './files/revisions.js';
import { readStaged } from './files/staged.js';
import { placeVarFile } from './files/var-files.js';
import { findCheckout, type Checkout } from './files/checkout.js';
import { tuneForShortRun } from './tuning.js';
import { Failure } from './result.js';
import { ProgressLine } from './terminal.js';

export interface Analysis {
  /** Its paths are from the top of the repository. */
  readonly report: Report;
  /** PATH, from there. */
  readonly scope: string;
  readonly configuration: Configuration;
}

async function readRevisions({ path, base, staged }: CommandInputs, checkout: Checkout): Promise<Revisions> {
  if (staged) return readStaged(checkout, base);
  if (base === undefined) {
    const { tree, unreadable } = listFolder(checkout.top);
    return { head: tree, unreadable };
  }
  const revisions = await compareWith(base, checkout);
  const { scope } = checkout;
  const isUnseen =
    revisions.stored && scope !== '.' && ![...revisions.head.keys()].some((file) => file.startsWith(`${scope}/`));
  if (isUnseen) throw new Failure(`Cannot compare ${code(path)} with ${code(base)}: it is empty, or git ignores it.`);
  return revisions;
}

export function unlistedFolders({ unreadable }: Revisions, { scope }: Checkout, path: string): Unchecked[] {
  return [...unreadable].flatMap(([folder, reason]) => {
    if (isUnder(scope, folder)) throw new Failure(`Cannot read ${code(path)}: ${reason}.`);
    return isUnder(folder, scope)
      ? [{ file: folder, line: 1, reason: `This folder was not read, because ${reason}.` }]
      : [];
  });
}

/** Reads what the request names and has the engine judge it. */
export async function analyse(request: CommandInputs): Promise<Analysis> {
  const progress = new ProgressLine();
  const checkout = findCheckout(request.path);
  const revisions = await readRevisions(request, checkout);
  tuneForShortRun();
  const unlisted = unlistedFolders(revisions, checkout, request.path);
  const varFiles = request.varFiles.map((file) => placeVarFile(file, checkout, revisions));
  dropDataFolders(checkout.top, revisions);
  const fetcher = request.fetchesModules ? new ModuleFetcher(checkout.top) : undefined;
  const files = new LocalFiles(checkout.top, revisions, fetcher);
  const options = {
    configuration: await loadConfiguration(request, files),
    scope: checkout.scope,
    varFiles: varFiles.length > 0 ? varFiles : undefined,
    vars: request.vars,
    workspace: request.workspace,
    plan: request.plan === undefined ? undefined : readPlanFile(request.plan),
    verifiesChangedFiles: false,
  };

  const cache = new ParseCache();
  try {
    const report = await judgeInRounds(files, (snapshot) => judge(snapshot, options, cache, progress.update));
    refuseMistakes({ problems: report.configProblems });
    return {
      report: { ...report, unchecked: [...report.unchecked, ...unlisted] },
      scope: checkout.scope,
      configuration: options.configuration,
    };
  } catch (error) {
    throw error instanceof PlanError ? planFailure(request.plan ?? '', error.message) : error;
  } finally {
    progress.clear();
  }
}
