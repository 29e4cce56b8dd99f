// The wording of what was not checked in a root.
import type { Span } from '../../hcl/source.js';
import { code, counted, listed } from '../../prose.js';
import type { Deployment } from '../../terraform/deployment.js';
import { printableSource } from '../../terraform/modules/source.js';
import { summaryOf } from '../../terraform/modules/summary.js';
import type { Root } from '../../terraform/roots/root.js';
import { passage } from '../../terraform/values/origin.js';
import type { Blind } from '../findings/observe.js';
import { declarationOf, isEditable, rangeOf } from '../findings/places.js';
import type { Place, Unchecked } from '../report.js';

const MAX_RULES_NAMED = 3;

export function placeOf(span: Span): Place {
  const { file, line } = rangeOf(span);
  return { file, line };
}

const withRemedy = (reason: string): string =>
  reason.includes('has no value in the repository')
    ? `${reason} Set it in a var file, and name that under ${code('roots')} in the configuration if it is not found.`
    : reason;

/** The modules that were not read, and the files of remote ones that could not be. */
export function unreadModules(root: Root, start: () => Span): Unchecked[] {
  const entry = root.entry;
  const source = root.unit?.source;
  const named =
    source?.kind === 'string' && root.unit?.localFolder === undefined ? ` ${code(printableSource(source.value))}` : '';
  const unit =
    entry.kind === 'unread'
      ? [
          {
            ...placeOf(source?.origin?.span ?? start()),
            reason: `The unit's module${named} was not read, because ${entry.reason}.`,
          },
        ]
      : [];

  const calls = root.tree.calls.flatMap(({ caller, file, line, name, source: written, target }) => {
    const where = caller.revision.isRemote ? placeOf(start()) : { file, line };
    const module = `Module ${code(written === undefined ? name : printableSource(written))}`;
    if (target.kind === 'unread') return [{ ...where, reason: `${module} was not read, because ${target.reason}.` }];
    const isBroken = target.kind === 'folder' && target.revision.isRemote && summaryOf(target).failures.length > 0;
    return isBroken
      ? [{ ...where, reason: `${module} was only partly read, because one of its files could not be parsed.` }]
      : [];
  });
  return [...unit, ...calls];
}

export function gapsOf({ gaps }: Deployment, fallback: Span): Unchecked[] {
  return gaps.map(({ origin, reason }) => ({
    ...placeOf([...passage(origin)].find(isEditable)?.span ?? fallback),
    reason: withRemedy(reason),
  }));
}

/** One entry for each unknown argument, however many rules and instances it holds up. */
export function blindSpots(blinds: readonly Blind[], fallback: Span): Unchecked[] {
  const spots = new Map<string, Place & { what: string; why: string; addresses: Set<string>; rules: Set<string> }>();
  for (const { rule, subject, read } of blinds) {
    if (read.raw.kind !== 'unknown') continue;
    const steps = [...passage(read.raw.origin)].filter(isEditable);
    const step = steps.find(({ role }) => role === 'argument') ?? steps[0] ?? declarationOf(subject);
    const place = placeOf(step?.span ?? fallback);
    const key = JSON.stringify([place, read.raw.reason]);
    const name = read.name ?? step?.name;
    const spot = spots.get(key) ?? {
      ...place,
      what: name ? code(name) : 'A setting',
      why: read.raw.reason,
      addresses: new Set(),
      rules: new Set(),
    };
    spots.set(key, spot);
    spot.addresses.add(subject.address);
    spot.rules.add(rule.id);
  }
  return [...spots.values()].map(({ file, line, what, why, addresses, rules }) => {
    const [first = ''] = addresses;
    const whose = code(first) + (addresses.size > 1 ? ` and ${addresses.size - 1} more` : '');
    const which = rules.size > MAX_RULES_NAMED ? counted(rules.size, 'rule') : listed([...rules].map(code));
    return {
      file,
      line,
      reason: withRemedy(`${what} of ${whose} is unknown, because ${why}. That leaves ${which} unchecked.`),
    };
  });
}
