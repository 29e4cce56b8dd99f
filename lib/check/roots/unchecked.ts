// The wording of what was not checked in a root.
import { groupBy } from '../../grouping.js';
import type { Span } from '../../hcl/source.js';
import { code, counted, listed } from '../../prose.js';
import { nameOfRead } from '../../resources/reads.js';
import type { Deployment } from '../../terraform/deployment.js';
import type { Root } from '../../terraform/roots/root.js';
import { passage } from '../../terraform/values/origin.js';
import type { RuleRun } from '../findings/detect.js';
import { declarationOf, isEditable, placeOf, wayOf } from '../findings/places.js';
import type { Place, Unchecked } from '../report.js';
import { withRemedy } from './remedy.js';

const MAX_RULES_NAMED = 3;
const UNSET = 'has no value in the repository';

/** What the evaluator could not work out, such as an unknown `for_each`. */
export function unevaluatedIn({ gaps }: Deployment, root: Root, fallback: Span): Unchecked[] {
  return gaps.map(({ origin, reason }) => ({
    ...placeOf([...passage(origin)].find(isEditable)?.span ?? fallback),
    reason: withRemedy(reason, root),
  }));
}

/** What the rules themselves held back on. Their words are dropped where they may hold a sensitive value. */
export function heldBackIn(runs: readonly RuleRun[], fallback: Span): Unchecked[] {
  return runs.flatMap(({ rule, subject, reads, notChecked }) =>
    notChecked.map(({ at, reason }) => ({
      ...placeOf((wayOf(at)[0] ?? declarationOf(subject))?.span ?? fallback),
      reason: reads.some(({ raw }) => raw.sensitive)
        ? `${code(subject.address)} was not checked by ${code(rule.id)}, for a reason that may hold a sensitive value.`
        : reason,
    })),
  );
}

/** A setting that kept one rule from a verdict on one subject. */
export interface UnknownSetting extends Place {
  readonly name: string | undefined;
  readonly why: string;
  readonly address: string;
  readonly rule: string;
}

export function unknownSettingsIn(runs: readonly RuleRun[], { gaps }: Deployment, fallback: Span): UnknownSetting[] {
  return runs
    .filter(({ faults }) => faults.length === 0)
    .flatMap(({ rule, subject, reads }) =>
      reads.flatMap((read) => {
        const { raw } = read;
        if (raw.kind !== 'unknown') return [];
        // The entry for its unknown `count` or `for_each` says so already.
        if (!subject.instance.isCertain && gaps.some(({ reason }) => reason.includes(raw.reason))) return [];
        // A sensitive value without its quotes reads as a name, which the reason would give.
        const why =
          raw.sensitive && !raw.reason.includes(UNSET) ? 'it is sensitive and could not be worked out' : raw.reason;
        const steps = [...passage(raw.origin)].filter(isEditable);
        const step = steps.find(({ role }) => role === 'argument') ?? steps[0] ?? declarationOf(subject);
        const place = placeOf(step?.span ?? fallback);
        return { ...place, name: nameOfRead(read) ?? step?.name, why, address: subject.address, rule: rule.id };
      }),
    );
}

/** One entry for each unknown argument of a root, however many rules, instances and environments it holds up. */
export function listUnknownSettings(settings: readonly UnknownSetting[], root: Root): Unchecked[] {
  return [...groupBy(settings, ({ file, line, why }) => `${file}:${line}:${why}`).values()].map((group) => {
    const [{ file, line, name, why, address }] = group;
    const others = new Set(group.map((one) => one.address)).size - 1;
    const rules = [...new Set(group.map(({ rule }) => rule))];
    const what = `${name ? code(name) : 'A setting'} of ${code(address)}${others > 0 ? ` and ${others} more` : ''}`;
    const which = rules.length > MAX_RULES_NAMED ? counted(rules.length, 'rule') : listed(rules.map(code));
    return {
      file,
      line,
      reason: withRemedy(`${what} is unknown, because ${why}. That leaves ${which} unchecked.`, root),
    };
  });
}
