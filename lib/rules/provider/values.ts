// Values, counts and combinations that a release refuses.
import type { ProviderArguments } from '../../knowledge/providers/arguments.js';
import type { ArgumentFacts } from '../../knowledge/providers/facts.js';
import { oncePer } from '../../lazy.js';
import { code, isFromVariable, isWrittenOut, writtenItemsOf, writtenNames } from '../index.js';
import type { Fault, Fields, Resource, Setting, WrittenName } from '../index.js';
import { Demands, metAsWritten } from './demands.js';
import { objectionTo } from './limits.js';
import { isBeta, refusedByProvider, releaseAdvice, releasesOf } from './wording.js';

/** One written argument or block, with what each witness that has it says. */
interface Argument {
  readonly resource: Resource;
  readonly known: ProviderArguments;
  readonly holder: Fields;
  readonly name: string;
  readonly path: string;
  readonly said: readonly ArgumentFacts[];
}

/** Looking does not count as reading, or each unknown argument of a cluster would be listed as not checked. */
const isGiven = ({ peek }: Setting<unknown>) => peek !== undefined;

function valueFault({ resource, known, path, said }: Argument, item: Setting<string>): Fault | undefined {
  const text = item.peek;
  if (text === undefined || !said.every((facts) => objectionTo(text, facts))) return undefined;
  const { wanted, meant, isUnlisted, fitsPlaceholder } = said.map((facts) => objectionTo(text, facts)).at(-1) ?? {};
  const accepting = known.releasesWhere(path, (facts) => !objectionTo(text, facts));
  const { donors, provesAbsence, isBounded } = known.witnesses;
  if (isUnlisted && (isBeta(resource) || accepting.some((release) => donors.includes(release)))) return undefined;
  // A choice that was never seen may be one of a release that was not asked, unless the list stood still around it.
  const stoodStill = isBounded && new Set(said.map(({ oneOf }) => oneOf?.join())).size === 1;
  if ((isUnlisted && !provesAbsence && !stoodStill && accepting.length === 0) || !item.isWritten) return undefined;

  // A module may convert a value or leave it out, unless it is a choice that only these releases lack.
  if (resource.madeBy && (!isWrittenOut(item) || /^(true|false)$/.test(text))) return undefined;
  const isPassedOn = !resource.madeBy || (isUnlisted === true && accepting.length > 0);
  const mayBeOverridden = fitsPlaceholder && isFromVariable(item);
  const isCertain = isPassedOn && !mayBeOverridden && (isUnlisted ? provesAbsence : isBounded);
  return refusedByProvider(resource, isCertain, {
    clause: `value ${path}`,
    at: item,
    message: `${code(resource.address)} gives ${code(resource.spell(path))} the value ${code(text)}, which ${releasesOf(resource)} refuses.`,
    help: `Write ${meant ? code(meant) : (wanted ?? '')}${releaseAdvice(known, accepting)}.`,
  });
}

function valueFaults(argument: Argument): (Fault | undefined)[] {
  const { holder, name, said } = argument;
  if (!said.some(({ collection }) => collection)) return [valueFault(argument, holder.string(name))];
  return writtenItemsOf(holder.value(name)).map((item) => valueFault(argument, item));
}

function countFault({ resource, known, holder, name, path, said }: Argument, most: number): Fault | undefined {
  const items = said[0]?.collection === 'set' ? [] : holder.list(name).items.filter(({ isCertain }) => isCertain);
  const surplus = items[most];
  if (!surplus) return undefined;
  return refusedByProvider(resource, known.witnesses.isBounded, {
    clause: `count ${path}`,
    at: surplus,
    message: `${code(resource.address)} has ${items.length} of ${code(path)}, and ${releasesOf(resource)} takes at most ${most}.`,
    help: most === 1 ? 'Merge them into one.' : `Keep at most ${most}.`,
  });
}

/** Where an argument or block is certainly set. An empty list is not counted, since a provider may not see it. */
function placeOf(fields: Fields, path: string, known: ProviderArguments): Setting<unknown> | undefined {
  const [facts] = known.said(path).filter(Boolean);
  if (facts?.type === 'block') return [fields.block(path).presence].find(isGiven);
  const setting = fields.value(path);
  return isGiven(setting) && (!facts?.collection || writtenItemsOf(setting).length > 0) ? setting : undefined;
}

function conflictFault({ resource, known, path }: Argument, rival: string): Fault | undefined {
  // Each side may name the other, and the pair is one fault.
  const [first = '', second = ''] = [path, rival].sort();
  const [one, other] = [first, second].map((name) => placeOf(resource.fields, name, known));
  if (!one || !other || one.isAbsent || other.isAbsent) return undefined;
  return refusedByProvider(resource, known.witnesses.isBounded, {
    clause: `conflict ${first} ${second}`,
    at: other,
    related: [{ at: one, note: `${code(first)} is set here.` }],
    message: `${code(resource.address)} sets both ${code(first)} and ${code(second)}, which ${releasesOf(resource)} refuses.`,
    help: 'Remove one of them, or make it `null`.',
  });
}

/** Roots that call one module share its blocks. */
const metBy = oncePer((names: readonly WrittenName[]) => oncePer((all: Demands) => metAsWritten(names, all)));

export function settingFaults(resource: Resource, known: ProviderArguments): Fault[] {
  const faults: (Fault | undefined)[] = [];
  const all = Demands.of(known);
  const met = metBy(writtenNames(resource))(all);
  const within = (holder: Fields, outer: Demands): void => {
    for (const name of holder.names ?? []) {
      const demands = outer.on(name);
      if (!demands || met.has(demands)) continue;
      const { path, said, isLimited, isBlock, most, rivals } = demands;
      const argument = { resource, known, holder, name, path, said };
      if (isLimited) faults.push(...valueFaults(argument));
      if (most < Infinity && !resource.madeBy) faults.push(countFault(argument, most));
      if (!resource.madeBy) for (const rival of rivals) faults.push(conflictFault(argument, rival));
      if (isBlock) for (const block of holder.list(name).items) if (block.isCertain) within(block, demands);
    }
  };
  within(resource.fields, all);
  return faults.filter((fault) => fault !== undefined);
}
