import { keyOf, movedKeyOf } from '../../pools/counterparts.js';
import type { Site } from '../../pools/model.js';
import { atMost, isAtLeast, type Severity } from '../../rules/severity.js';
import type { Survey } from '../survey.js';
import { severityOf, type Draft } from './draft.js';
import { observe, type Observation } from './observe.js';

/** What one environment of the base can tell about the head's findings. */
export interface Baseline {
  /** Nothing when the base has no such root or environment, or is past a limit. */
  readonly site: Site | undefined;
  /** False when not all of the base could be read, so that it may have had faults which do not show. */
  readonly isWhole: boolean;
}

const identity = ({ rule, fault }: Observation, key: string) => JSON.stringify([rule.id, fault.clause, key]);

/** Tells the new findings of a site from those that its base had too, at the same severity or a higher one. */
export function comparison(survey: Survey, site: Site, baseline: Baseline, observations: readonly Observation[]) {
  const rules = [...new Set(observations.map(({ rule }) => rule))];
  const former = new Map<string, Severity>();
  for (const old of baseline.site ? observe(baseline.site, rules).observations : []) {
    former.set(identity(old, movedKeyOf(site, old.subject.address)), severityOf(survey, old));
  }

  return (observation: Observation, draft: Draft): { draft: Draft; isNew: boolean } => {
    const { address, formerAddresses = [] } = observation.subject;
    const isOld = [address, ...formerAddresses].some((one) => {
      const severity = former.get(identity(observation, keyOf(one)));
      return severity !== undefined && isAtLeast(severity, draft.shown.severity);
    });
    if (isOld || baseline.isWhole || draft.isTouched) return { draft, isNew: !isOld };
    return {
      draft: { ...draft, shown: { ...draft.shown, severity: atMost(draft.shown.severity, 'warning') } },
      isNew: true,
    };
  };
}
