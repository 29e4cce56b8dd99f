import type { Site } from '../../pools/model.js';
import { limitBehind } from '../../terraform/past-limit.js';
import { nameOfEnvironment, type Environment } from '../../terraform/roots/environment.js';
import { oldFaults } from '../findings/compare.js';
import { draftOf } from '../findings/draft.js';
import type { Judged } from '../findings/merge.js';
import { observe, type Observation } from '../findings/observe.js';
import type { PoolSummary } from '../report.js';
import type { Survey } from '../survey.js';
import { allOf, isListed, poolChanges, summarise } from './pools.js';
import type { Side } from './side.js';
import { gapsOf, type BlindSpots } from './unchecked.js';

interface Baseline {
  readonly site: Site;
  readonly observations: readonly Observation[];
  readonly pools: readonly PoolSummary[];
}

/** The base's side of an environment. */
export interface Former {
  readonly side: Side;
  readonly environment: Environment;
  /** False when it only stands in: the root gains its first var files, or loses its last. */
  readonly isSame: boolean;
}

/** The base's site with all that the rules observe there, so that a limit shows here and not in the midst of the head's. */
export function readBase(
  survey: Survey,
  { side, environment }: Pick<Former, 'side' | 'environment'>,
): Baseline | undefined {
  try {
    const site = side.site(environment);
    const { observations } = observe(site, survey.settings.rules);
    const where = { root: side.root.folder, varFile: nameOfEnvironment(environment) ?? null };
    return { site, observations, pools: site.pools.filter(isListed).map((pool) => summarise(pool, where)) };
  } catch (error) {
    limitBehind(error);
    return undefined;
  }
}

/** Judges a root in one environment: lists its pools and gaps, and gives its findings. Throws past a limit. */
export function judgeEnvironment(
  survey: Survey,
  side: Side,
  environment: Environment,
  former: Former | undefined,
  blindSpots: BlindSpots,
): Judged[] {
  const base = former && readBase(survey, former);
  const site = side.site(environment, former?.isSame ? base?.site : undefined);
  const isNew = survey.change !== undefined && !former;
  const { observations, blinds } = observe(site, survey.settings.rules, isNew);

  const fallback = side.start();
  const surroundings = {
    survey,
    site,
    fallback,
    sensitiveNames: side.sensitiveNames(),
    isOld: oldFaults(survey, site, base?.observations ?? []),
    isBaseWhole: !former || (base !== undefined && former.side.failures(former.environment).length === 0),
  };
  const drafts = observations.flatMap((observation) => draftOf(observation, surroundings) ?? []);

  const where = { root: side.root.folder, varFile: nameOfEnvironment(environment) ?? null };
  const pools = site.pools.filter(isListed).map((pool) => summarise(pool, where));
  const changes = site.base ? poolChanges(site, site.base, where) : allOf('added', isNew ? site.pools : [], where);
  survey.results.add({ pools, changes, unchecked: gapsOf(site.deployment, fallback) });
  blindSpots.add(blinds, site.deployment, fallback);
  return drafts.map((draft) => ({ ...draft, environment }));
}
