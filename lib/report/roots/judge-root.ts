import { code } from '../../prose.js';
import { evaluationLimit } from '../../rules/engine/evaluation-limit.js';
import { limitBehind } from '../../terraform/past-limit.js';
import { AS_IT_IS, nameOfEnvironment, type Environment } from '../../terraform/roots/environment.js';
import { mergeEnvironments, type Judged } from '../findings/merge.js';
import { reportOwn } from '../findings/own.js';
import type { Survey } from '../survey.js';
import { judgeEnvironment, readBase, type Former } from './judge-environment.js';
import { Side } from './side.js';
import { BlindSpots, placeOf } from './unchecked.js';
import { unreadModules } from './unread-modules.js';

/** After this many environments of one root end at a limit, the rest are not tried. */
const MAX_FAILURES = 2;

/** Judges one root of the head in each of its environments, against the base if there is one. */
export function judgeRoot(survey: Survey, folder: string): void {
  const { change, results } = survey;
  const side = new Side(survey.head, folder);
  const formerFolder = change?.formerFolder(folder);
  const before = change && formerFolder !== undefined ? new Side(change.base, formerFolder) : undefined;
  results.add({ roots: [folder], unchecked: unreadModules(side.root, side.start) });
  // Evaluating now would be in vain: the next round starts over with what was fetched.
  if (survey.head.revision.store.needsModules || (side.platforms.length === 0 && !before?.platforms.length)) return;

  const { environments } = side.root;
  const same =
    change?.formerEnvironments(environments, before?.root.environments ?? []) ?? new Map<Environment, Environment>();
  const judged: Judged[] = [];
  const blindSpots = new BlindSpots();
  let failures = 0;
  for (const environment of environments) {
    const former = before && formerOf(environment, same, before);
    reportOversizedFiles(survey, side, environment, former);
    try {
      for (const one of judgeEnvironment(survey, side, environment, former, blindSpots)) judged.push(one);
    } catch (error) {
      const isLast = ++failures === MAX_FAILURES;
      reportLimit(
        survey,
        side,
        isLast ? AS_IT_IS : environment,
        limitBehind(error),
        !former || readBase(survey, former) !== undefined,
      );
      if (isLast) break;
    }
  }
  results.add({ findings: mergeEnvironments(judged, side.root, survey), unchecked: blindSpots.entries() });

  const kept = new Set(same.values());
  if (before)
    listRemoved(
      survey,
      before,
      before.root.environments.filter((old) => !kept.has(old) && old.varFiles.length > 0),
    );
}

/** Lists the pools of a root that the change deletes. That alone destroys nothing, so it is no finding. */
export function judgeGoneRoot(survey: Survey, folder: string): void {
  const before = survey.change && new Side(survey.change.base, folder);
  if (before?.platforms.length) listRemoved(survey, before, before.root.environments);
}

function formerOf(
  environment: Environment,
  same: ReadonlyMap<Environment, Environment>,
  side: Side,
): Former | undefined {
  const [first] = side.root.environments;
  const standIn = environment.varFiles.length === 0 || first?.varFiles.length === 0 ? first : undefined;
  const former = same.get(environment) ?? standIn;
  return former && { side, environment: former, isSame: same.has(environment) };
}

function listRemoved(survey: Survey, side: Side, environments: readonly Environment[]): void {
  for (const environment of environments) {
    const pools = readBase(survey, { side, environment })?.pools ?? [];
    survey.results.add({ changes: pools.map((pool) => ({ kind: 'removed', pool })) });
  }
}

function reportOversizedFiles(survey: Survey, side: Side, environment: Environment, former: Former | undefined): void {
  const oversized = side.failures(environment).find(({ isPastLimit }) => isPastLimit);
  if (!oversized) return;
  const wasWithin = !former?.side.failures(former.environment).some(({ isPastLimit }) => isPastLimit);
  reportLimit(survey, side, environment, `${code(oversized.path)} was not read, as ${oversized.unreadable}`, wasWithin);
}

function reportLimit(survey: Survey, side: Side, environment: Environment, cause: string, wasWithin: boolean): void {
  const { folder } = side.root;
  const name = nameOfEnvironment(environment);
  const message = `Root ${code(folder)} was not wholly checked${name ? ` with ${code(name)}` : ''}, because ${cause}.`;
  survey.results.add({ unchecked: [{ ...placeOf(side.start()), reason: message }] });
  survey.suppressions.excuse([...survey.head.layout.foldersUnder(folder), ...environment.varFiles]);
  if (!survey.change || !wasWithin) return;
  reportOwn(survey, evaluationLimit, {
    span: side.start(),
    identity: [folder],
    showsLine: false,
    root: folder,
    new: true,
    message,
    consequence: 'Its node pools could be checked before this change, and now any fault in them would pass unseen.',
    help: 'Bring the root back within the limit, or split it.',
  });
}
