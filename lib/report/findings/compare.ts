import { keyOf, movedKeyOf } from '../../pools/counterparts.js';
import type { Site } from '../../pools/model.js';
import { isAtLeast, type Severity } from '../../rules/severity.js';
import type { Survey } from '../survey.js';
import { severityOf } from './draft.js';
import type { Observation } from './observe.js';

const identity = ({ rule, fault }: Observation, key: string) => JSON.stringify([rule.id, fault.clause, key]);

/** Tells whether the base had a site's fault too, at the same severity or a higher one. */
export function oldFaults(survey: Survey, site: Site, before: readonly Observation[]) {
  const former = new Map<string, Severity>();
  for (const old of before) {
    former.set(identity(old, movedKeyOf(site, old.subject.address)), severityOf(survey, old));
  }

  return (observation: Observation): boolean => {
    const { address, formerAddresses = [] } = observation.subject;
    return [address, ...formerAddresses].some((one) => {
      const severity = former.get(identity(observation, keyOf(one)));
      return severity !== undefined && isAtLeast(severity, severityOf(survey, observation));
    });
  };
}
