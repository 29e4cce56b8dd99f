// Which of the head's faults the base had too.
import { groupBy } from '../../grouping.js';
import { clustersAndPools, inModel, keyOf, knownNameOf, movedKeyOf, reimportedAs } from '../../model/counterparts.js';
import type { Site } from '../../model/model.js';
import { withoutKeys } from '../../terraform/modules/moves.js';
import type { Detection } from '../findings/detect.js';
import type { Baseline } from './baseline.js';

/** One fault of one subject, in the terms that both sides of a change share. */
interface KeyedFault {
  readonly detection: Detection;
  /** The rule and its clause. */
  readonly kind: string;
  /** After the head's `moved` blocks. */
  readonly address: string;
  readonly name: string | undefined;
}

export const kindOfFault = ({ rule, fault }: Detection): string => JSON.stringify([rule.id, fault.clause]);

function keyed(detection: Detection, address: string): KeyedFault {
  return { detection, kind: kindOfFault(detection), address, name: knownNameOf(detection.subject) };
}

const byAddress = ({ kind, address }: KeyedFault) => kind + address;
const byAddressAndName = ({ kind, address, name }: KeyedFault) => JSON.stringify([kind, address, name]);
const byListAndName = (fault: KeyedFault) =>
  byAddressAndName({ ...fault, address: fault.address.replace(/\[\d+\]/g, '') });
const byBlock = ({ kind, address }: KeyedFault) => kind + withoutKeys(address);
const standsForAny = ({ address }: KeyedFault) => address.includes('[*]');

/** The faults of pools that kept their name and changed places in a list, each with what it was in the base. */
function reordered(now: readonly KeyedFault[], before: readonly KeyedFault[]): Map<KeyedFault, KeyedFault> {
  const displaced = (side: readonly KeyedFault[], other: readonly KeyedFault[]) => {
    const inPlace = new Set(other.map(byAddressAndName));
    return side.filter((one) => one.name !== undefined && !inPlace.has(byAddressAndName(one)));
  };
  const left = groupBy(displaced(before, now), byListAndName);
  const pairs = new Map<KeyedFault, KeyedFault>();
  for (const fault of displaced(now, before)) {
    const former = left.get(byListAndName(fault))?.pop();
    if (former) pairs.set(fault, former);
  }
  return pairs;
}

/** For each fault of a site, the base's detections of the same fault. */
export function formerDetections(
  site: Site,
  detections: readonly Detection[],
  baseline: Baseline | undefined,
): Map<Detection, Detection[]> {
  if (!baseline || baseline.detections.length === 0) return new Map();
  const now = detections.map((one) => keyed(one, keyOf(one.subject.address)));
  const before = baseline.detections.map((one) => keyed(one, movedKeyOf(site, one.subject.address)));
  const elsewhere = reordered(now, before);
  const taken = new Set(elsewhere.values());
  const atAddress = groupBy(
    before.filter((one) => !taken.has(one)),
    byAddress,
  );
  const inBlock = groupBy(before, byBlock);
  const inUnknownBlock = groupBy(before.filter(standsForAny), byBlock);

  const formerOf = (fault: KeyedFault): KeyedFault[] => {
    const displaced = elsewhere.get(fault);
    if (displaced) return [displaced];
    const { subject } = fault.detection;
    const { address, formerAddresses = [] } = subject;
    const reimported = reimportedAs(site, inModel(site, subject), clustersAndPools(baseline.site));
    return [
      ...[address, ...formerAddresses, ...(reimported ? [reimported.address] : [])].flatMap(
        (one) => atAddress.get(byAddress({ ...fault, address: keyOf(one) })) ?? [],
      ),
      // The instance that stands for an unknown `count` or `for_each` may be any of the other side's.
      ...((standsForAny(fault) ? inBlock : inUnknownBlock).get(byBlock(fault)) ?? []),
    ];
  };
  return new Map(now.map((one) => [one.detection, formerOf(one).map(({ detection }) => detection)]));
}
