// What a plan says about the faults themselves.
import type { Site } from '../../model/model.js';
import { providerRefusal } from '../../rules/provider/refusal.js';
import { PlannedRun } from '../../terraform/plan/planned-run.js';
import { SuppliedInstance } from '../../terraform/plan/supplied.js';
import type { Novelty } from '../base/novelty.js';
import { formerDetections } from '../base/same-fault.js';
import { detectionsOf, runRules, type Detection } from '../findings/detect.js';
import type { Inspection } from '../inspection.js';

const isSupplied = ({ subject }: Detection) => subject.instance instanceof SuppliedInstance;

/** The provider has planned the resource, so what it seems to refuse is a value that it filled in itself. */
export const isRefuted = ({ rule, subject: { instance, address } }: Detection): boolean =>
  rule === providerRefusal && PlannedRun.of(instance.module)?.plan.objects.has(address) === true;

/** The base of a change has no plan, so it lacks the faults that only the plan shows. What is live has them. */
export function withLiveFaults(
  noveltyOf: (detection: Detection) => Novelty,
  detections: readonly Detection[],
  site: Site,
  { activeRules, change }: Inspection,
): (detection: Detection) => Novelty {
  const { base: live } = site;
  const baseline = live && { site: live, detections: detectionsOf(runRules(live, activeRules)), pools: [] };
  const former = formerDetections(site, detections, baseline);
  return (detection) => {
    const novelty = noveltyOf(detection);
    // What is live is no guess, whatever is guessed about the base.
    if (!former.get(detection)?.length)
      return detection.fault.restsOn === 'base' ? { isNew: true, mayBeOld: false } : novelty;
    if (!isSupplied(detection)) return { ...novelty, mayBeOld: novelty.mayBeOld || change !== undefined };
    const guess = 'it is live with these values, and the plan does not tell which of them the provider filled in';
    return { isNew: change === undefined, mayBeOld: false, guess };
  };
}
