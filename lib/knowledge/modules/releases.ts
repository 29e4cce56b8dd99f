// The contract of a mapped module, at the release that `terraform init` would pick.
import { groupBy } from '../../grouping.js';
import { sourceText } from '../../hcl/source.js';
import { once, oncePer } from '../../lazy.js';
import type { ModuleCall } from '../../resources/index.js';
import type { Contract, InputContract } from '../../terraform/contracts/contract.js';
import { Usage } from '../../terraform/contracts/usage.js';
import { ANY, type Type } from '../../terraform/values/type.js';
import { knowledge } from '../file.js';
import type { ModuleFacts, PartFacts, PartRow } from './facts.js';

const FACTS: Readonly<Record<string, () => ModuleFacts>> = {
  'terraform-aws-modules/eks/aws': knowledge<ModuleFacts>('modules/terraform-aws-eks'),
  'Azure/aks/azurerm': knowledge<ModuleFacts>('modules/terraform-azurerm-aks'),
  'Azure/avm-res-containerservice-managedcluster/azurerm': knowledge<ModuleFacts>(
    'modules/terraform-azurerm-avm-res-containerservice-managedcluster',
  ),
  'terraform-google-modules/kubernetes-engine/google': knowledge<ModuleFacts>(
    'modules/terraform-google-kubernetes-engine',
  ),
};

/** An input or a part of one, with its own parts by key, and under `*` its elements. */
export interface InputPart extends PartFacts {
  readonly parts: Map<string, InputPart>;
}

/** One folder of a module in one release. */
interface FolderRelease {
  readonly number: string;
  readonly inputs: ReadonlyMap<string, InputPart>;
  readonly contract: Contract;
  /** For a dotted path that it lacks: the nearest release before it that has it, or else the nearest after it. */
  otherReleaseWith(path: string): { number: string; isEarlier: boolean } | undefined;
}

export interface ModuleRelease extends FolderRelease {
  /** `exact`: it is the one that is picked. `newest`: a later one may be picked. `outdated`: a later one is. */
  readonly match: 'exact' | 'newest' | 'outdated';
}

/** The type that it is declared with, or that it is passed on as. */
export function typeOfPart({ type = 'any', parts }: InputPart): Type {
  const inner = (part: InputPart | undefined) => (!part || part.isPassedOn ? ANY : typeOfPart(part));
  if (type === 'list' || type === 'set' || type === 'map') return { kind: type, element: inner(parts.get('*')) };
  if (type !== 'object') return type === 'any' ? ANY : { kind: type };
  const declared = [...parts].filter(([key, part]) => key !== '*' && part.type && !part.isPassedOn);
  const attributes = declared.map(([key, part]) => [key, { type: inner(part), isOptional: !part.isRequired }] as const);
  return { kind: type, attributes: new Map(attributes) };
}

function usageOf({ reads, parts }: InputPart, usage = new Usage()): Usage {
  usage.isWhole = reads === undefined;
  for (const [key, part] of reads === 'parts' ? parts : [])
    if (part.reads !== 'nothing') usageOf(part, key === '*' ? usage.each() : usage.at(key));
  return usage;
}

const inputContractOf = (input: InputPart): InputContract => ({
  type: once(() => typeOfPart(input)),
  refusesNull: () => input.refusesNull ?? false,
  usage: once(() => usageOf(input)),
});

function treeOf(rows: readonly PartRow[]): Map<string, InputPart> {
  const inputs = new Map<string, InputPart>();
  const byPath = new Map(rows.map(([path, , , facts]): [string, InputPart] => [path, { parts: new Map(), ...facts }]));
  for (const [path, part] of byPath) {
    const dot = path.lastIndexOf('.');
    (dot < 0 ? inputs : byPath.get(path.slice(0, dot))?.parts)?.set(path.slice(dot + 1), part);
  }
  return inputs;
}

function folderRelease({ releases, groups }: ModuleFacts, folder: string, number: string): FolderRelease | undefined {
  const positions = new Map(releases.map((release, position) => [release, position]));
  const from = (release: string | null) =>
    (release === null ? Infinity : (positions.get(release) ?? 0)) - (positions.get(number) ?? 0);
  const rows = groups.flatMap(({ folders, parts }) => (folders.includes(folder) ? parts : []));
  const inputs = treeOf(rows.filter(([, first, last]) => from(first) <= 0 && from(last) >= 0));
  if (inputs.size === 0) return undefined;

  const rowsByPath = once(() => groupBy(rows, ([path]) => path));
  return {
    number,
    inputs,
    contract: {
      inputs: new Map([...inputs].map(([name, input]) => [name, inputContractOf(input)])),
      isComplete: () => true,
    },
    otherReleaseWith(path) {
      const ends = (rowsByPath().get(path) ?? [])
        .filter(([, , , { reads }]) => reads !== 'nothing' || !path.includes('.'))
        .flatMap(([, first, last]) => [first, last ?? first])
        .sort((a, b) => from(a) - from(b));
      const other = ends.findLast((release) => from(release) < 0) ?? ends.at(0);
      return other === undefined ? undefined : { number: other, isEarlier: from(other) < 0 };
    },
  };
}

const folderReleases = new Map<string, FolderRelease | undefined>();

/** Nothing when the knowledge lacks the module, or that release lacks the folder. */
export const releaseCalled = oncePer(({ mapping, folder, version }: ModuleCall): ModuleRelease | undefined => {
  const facts = FACTS[mapping.registry]?.();
  const number = facts?.releases.findLast((release) => version.always(`>= ${release}`));
  const isPreRelease = version.origin && /\d\.\d+-\w/.test(sourceText(version.origin.span));
  if (!facts || number === undefined || isPreRelease) return undefined;

  const key = [mapping.registry, folder, number].join(' ');
  if (!folderReleases.has(key)) folderReleases.set(key, folderRelease(facts, folder, number));
  const release = folderReleases.get(key);
  const ofRange = number === facts.releases.at(-1) ? 'newest' : 'exact';
  const ofPin = version.exact === number ? 'exact' : 'outdated';
  return release && { ...release, match: version.exact === undefined ? ofRange : ofPin };
});
