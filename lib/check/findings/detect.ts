import { groupBy } from '../../grouping.js';
import { oncePer } from '../../lazy.js';
import { counterpartOf, keyOf, wouldShow } from '../../model/counterparts.js';
import type { Site, Subject } from '../../model/model.js';
import { watchReads, type Read } from '../../resources/reads.js';
import type { Located } from '../../resources/setting.js';
import type { RuleContext, Fault, Rule } from '../../rules/rule.js';
import { isAtLeast } from '../../rules/severity.js';
import { firstStepOf } from '../../terraform/values/origin.js';

/** One rule's look at one subject. */
export interface RuleRun {
  readonly rule: Rule;
  readonly subject: Subject;
  /** All subjects of the rule, among which a literal may be shared. */
  readonly siblings: readonly Subject[];
  readonly isAdded: boolean;
  /** The settings that the rule looked at. */
  readonly reads: readonly Read[];
  readonly faults: readonly Fault[];
  /** What the rule itself said that it did not check. */
  readonly notChecked: readonly { readonly at: Located; readonly reason: string }[];
}

/** The one step between a fault and a finding: the fault with the run that it came from. */
export interface Detection extends Omit<RuleRun, 'faults' | 'notChecked'> {
  readonly fault: Fault;
}

const withoutBase = oncePer((site: Site): RuleContext<Subject> => ({
  site: { ...site, base: undefined },
  before: undefined,
  isAdded: false,
  notChecked: () => undefined,
}));

/** An error that the rule does not give without the base rests on the base, whether the rule says so or not. */
function markBaseErrors(faults: readonly Fault[], rule: Rule, subject: Subject, site: Site): readonly Fault[] {
  const isSureError = (fault: Fault) => (fault.severity ?? rule.severity) === 'error' && !fault.restsOn;
  if (!faults.some(isSureError)) return faults;
  const alone = watchReads(() => [...rule.check(subject, withoutBase(site))]).result.filter(isSureError);
  // A fault without a clause is about the whole subject, and so stands for any part of it.
  const holdsAlone = ({ clause }: Fault) => alone.some((other) => (other.clause ?? clause) === clause);
  return faults.map((fault) => (isSureError(fault) && !holdsAlone(fault) ? { ...fault, restsOn: 'base' } : fault));
}

/** Runs the rules on a site. `isNew` says that a base is given and has no such root or environment. */
export function runRules(site: Site, rules: readonly Rule[], isNew = false): RuleRun[] {
  const { base, deployment } = site;
  const runs: RuleRun[] = [];
  for (const rule of rules) {
    const siblings = rule.subjects(site);
    const former = base && siblings.length > 0 ? rule.subjects(base) : [];
    for (const subject of siblings) {
      const before = base && counterpartOf(site, subject, former);
      const isMissing = base ? !before && wouldShow(base.deployment, subject.address) : isNew;
      const isAdded = isMissing && !deployment.moves().imports(subject.address);
      const notChecked: RuleRun['notChecked'][number][] = [];
      const context: RuleContext<Subject> = {
        site,
        before,
        isAdded,
        notChecked: (at, reason) => void notChecked.push({ at, reason }),
      };
      const { result, reads } = watchReads(() => [...rule.check(subject, context)]);
      const faults = base || isAdded ? markBaseErrors(result, rule, subject, site) : result;
      // Most runs find nothing, and a root may have a hundred thousand.
      const isClean = faults.length + notChecked.length === 0 && !reads.some(({ raw }) => raw.kind === 'unknown');
      if (!isClean) runs.push({ rule, subject, siblings, isAdded, reads, faults, notChecked });
    }
  }
  return runs;
}

/** The faults of these runs, but for those that another fault gives the cause of. */
export function detectionsOf(runs: readonly RuleRun[]): Detection[] {
  const all = runs.flatMap(({ rule, subject, siblings, isAdded, reads, faults }) =>
    faults.map((fault) => ({ rule, subject, siblings, isAdded, reads, fault })),
  );
  const causeOf = (rule: string, { address }: Subject) => `${rule} ${keyOf(address)}`;
  const superseded = new Set(
    all.flatMap(({ fault, subject }) => (fault.supersedes ?? []).map((rule) => causeOf(rule, subject))),
  );
  return withoutRepeats(all.filter(({ rule, subject }) => !superseded.has(causeOf(rule.id, subject))));
}

/** Where the offending value is written, for one instance. */
function valueKeyOf({ fault, subject }: Detection): string {
  const span = firstStepOf(fault.at.origin)?.span;
  return `${subject.instance.address} ${span?.source.path ?? ''} ${span?.start ?? ''}`;
}

function withoutRepeats(all: Detection[]): Detection[] {
  if (!all.some(({ fault }) => fault.givesWay)) return all;
  const severity = ({ fault, rule }: Detection) => (fault.restsOn ? 'warning' : (fault.severity ?? rule.severity));
  const firm = groupBy(
    all.filter(({ fault }) => !fault.givesWay && !fault.disruption),
    valueKeyOf,
  );
  const isRepeat = (one: Detection) =>
    firm.get(valueKeyOf(one))?.some((other) => isAtLeast(severity(other), severity(one)));
  return all.filter((one) => !(one.fault.givesWay && isRepeat(one)));
}
