// The inputs that Terraform refuses before it plans anything.
import { equivalentOf, nearestName } from '../../knowledge/modules/names.js';
import { typeOfPart, type InputPart } from '../../knowledge/modules/releases.js';
import { oncePer } from '../../lazy.js';
import type { Located, Setting } from '../../resources/index.js';
import { restsOnUnset } from '../../terraform/contracts/conditions.js';
import { misfitsIn, partsIn, type Misfit, type ValuePath } from '../../terraform/contracts/misfits.js';
import { writtenAt } from '../../terraform/contracts/unread-keys.js';
import { attributeOf } from '../../terraform/files/syntax.js';
import { isWithin } from '../../terraform/modules/moves.js';
import { isPrimitive } from '../../terraform/values/type.js';
import type { Value } from '../../terraform/values/value.js';
import { Versions } from '../../terraform/versions.js';
import type { Site } from '../model.js';
import { pathText, settingOf } from './places.js';
import { moduleUsesIn, type ModuleUse } from './uses.js';

export interface LackedInput {
  readonly name: string;
  readonly at: Located;
  /** The input that does its job, or that it is a slip for. */
  readonly instead: string | undefined;
  readonly otherRelease: { readonly number: string; readonly isEarlier: boolean } | undefined;
  /** False when a release that the knowledge lacks may well have added it. */
  readonly isSuspect: boolean;
  /** The call has no upper bound that keeps it to the earlier release that has it. */
  readonly isInAllowedRelease: boolean;
}

function allowsEarlier({ call, release }: NonNullable<ModuleUse['mapped']>, number: string): boolean {
  const constraint = call.owner.fields.string('version').or('').peek;
  if (release.match !== 'newest' || constraint === undefined) return false;
  return Versions.allowedForModule(constraint)?.never(number) === false;
}

/** A root and a Terragrunt unit have none: Terraform passes over what they are given in vain. */
export const lackedInputsOf = oncePer(({ instance, names, contract, mapped }: ModuleUse): LackedInput[] =>
  names.flatMap((name) => {
    const span = contract.inputs.has(name) ? undefined : attributeOf(instance.block.body, name);
    if (!span || !contract.isComplete()) return [];
    const known = [...contract.inputs.keys()];
    const otherRelease = mapped?.release.otherReleaseWith(name);
    const instead = equivalentOf(name, known) ?? (otherRelease ? undefined : nearestName(name, known));
    const isSuspect = !mapped || mapped.release.match === 'exact' || (otherRelease ?? instead) !== undefined;
    const isInAllowedRelease = !!mapped && !!otherRelease && allowsEarlier(mapped, otherRelease.number);
    const at = { origin: { role: 'literal' as const, span } };
    return { name, at, instead, otherRelease, isSuspect, isInAllowedRelease };
  }),
);

export interface WrongType extends Pick<Misfit, 'problem' | 'wanted'> {
  readonly path: string;
  readonly at: Setting<unknown>;
}

/** The parts of a value that the knowledge has facts on, the value itself first. */
export function* knownPartsOf(
  value: Value,
  part: InputPart,
  path: ValuePath,
): Generator<[Value, InputPart, ValuePath]> {
  yield [value, part, path];
  for (const [key, inner] of part.parts.size > 0 ? partsIn(value) : []) {
    const named = part.parts.get(String(key));
    const facts = named?.type ? named : (part.parts.get('*') ?? named);
    if (facts) yield* knownPartsOf(inner, facts, [...path, key]);
  }
}

/** A key of an untyped entry meets its type in a submodule, if some pool takes that very value. */
function misfitsPassedOn({ mapped, site }: ModuleUse, name: string, given: Value): Misfit[] {
  const input = mapped?.release.inputs.get(name);
  if (!input?.shapesPools) return [];
  const isTaken = (value: Value, key: string) =>
    site.pools.some(({ isCertain, resource: { madeBy } }) => {
      const isOwn = isCertain && madeBy !== undefined && madeBy.call === mapped?.call;
      return isOwn && writtenAt(madeBy.keys.value([key])) === writtenAt(value);
    });
  return [...knownPartsOf(given, input, [name])].flatMap(([value, part, path]) => {
    const misfits = part.isPassedOn ? misfitsIn(value, typeOfPart(part), path) : [];
    return misfits.length > 0 && isTaken(value, String(path.at(-1))) ? misfits : [];
  });
}

function misfitsOf(use: ModuleUse, name: string): Misfit[] {
  const input = use.contract.inputs.get(name);
  // An input that takes anything need not be evaluated.
  const mayRefuse = input && (input.type().kind !== 'any' || input.refusesNull() || use.mapped !== undefined);
  const value = mayRefuse && use.given(name);
  if (!value) return [];
  // Terragrunt passes its inputs as text, which Terraform reads by the variable's type.
  const isText = value.origin?.role !== 'argument';
  if (isText && (value.kind === 'string' || value.kind === 'null' || isPrimitive(input.type()))) return [];
  if (value.kind === 'null' && input.refusesNull())
    return [{ path: [name], value, problem: 'is null', wanted: 'a value' }];
  return [...misfitsIn(value, input.type(), [name]), ...misfitsPassedOn(use, name, value)];
}

export const wrongTypesOf = oncePer((use: ModuleUse): WrongType[] =>
  (use.isCertain ? use.names : [])
    .flatMap((name) => misfitsOf(use, name))
    .filter(({ value }) => 'items' in value || 'entries' in value || !restsOnUnset([value], use.site.deployment.root))
    .map(({ path, value, problem, wanted }) => ({ path: pathText(path), at: settingOf(value), problem, wanted })),
);

const refusalsIn = oncePer((site: Site) => {
  const refusals = moduleUsesIn(site).flatMap((use) => {
    const lacked = lackedInputsOf(use).filter(({ isSuspect }) => isSuspect);
    const inputs = [...lacked.map(({ name }) => name), ...wrongTypesOf(use).map(({ path }) => path)];
    return inputs.map((input) => [`${use.address} ${input}`, use.address] as const);
  });
  return new Map(refusals);
});

const refusedCalls = oncePer((site: Site): string[] => {
  if (!site.base) return [];
  const [now, before] = [refusalsIn(site), refusalsIn(site.base)];
  const changed = [...now, ...before].filter(([refusal]) => now.has(refusal) !== before.has(refusal));
  return [...new Set(changed.map(([, address]) => address))];
});

/** Whether the change makes Terraform refuse the call that an address lies in, or mends it. One side then has no plan. */
export const isInRefusedCall = (site: Site, address: string): boolean =>
  refusedCalls(site).some((call) => isWithin(address, call));
