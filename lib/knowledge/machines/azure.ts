import { once } from '../../lazy.js';
import { knowledge } from '../file.js';
import type { Architecture, Catalogue, Lineage, LocalDisk, Machine, MachineTable } from './machine.js';
import { traitsByName } from './naming.js';

export type AzureRow = readonly [
  architecture: Architecture | null,
  cpus: number | null,
  memoryGiB: number | null,
  gpuCount: number | null,
  hyperVGenerations: readonly (1 | 2)[] | null,
  takesEphemeralOsDisk: boolean | null,
  takesPremiumStorage: boolean | null,
];

interface Overlay {
  readonly withoutPremiumStorage: Pick<Machine, 'bootDiskTypes' | 'refusedBootDiskTypes'>;
  readonly localDisks: readonly {
    /** A name without `Standard_`, in which `#` stands for a key of `gib`. */
    readonly sizes: string;
    readonly kind: LocalDisk['kind'];
    readonly gib: Readonly<Record<string, number>>;
    readonly source: string;
  }[];
}

const table = knowledge<MachineTable<AzureRow>>('machines/azure');
const overlay = knowledge<Overlay>('machines/azure-overlay');

// Azure ignores the case of a size's name, so this is keyed in lower case.
const spellings = once(() => new Map(Object.keys(table().rows).map((name) => [name.toLowerCase(), name])));

// https://learn.microsoft.com/azure/virtual-machines/vm-naming-conventions
const CONVENTION = /^Standard_([a-z]+)\d+(?:-\d+)?([a-z]*)((?:_[a-z\d]+)*?)(?:_v(\d+))?$/i;
/** A constrained size, such as `E8-2s_v5`, has the storage of its parent. */
const SIZE_NUMBER = /(\d+)(?:-\d+)?/;
const ARM_LETTER = /(?<=\d)p/;

function lineageOf(name: string): Lineage | undefined {
  const [, letters, features = '', hardware = '', version] = CONVENTION.exec(name) ?? [];
  if (!letters) return undefined;
  const family = letters.toUpperCase();
  const series = `${family}${features.toLowerCase()}${hardware.toUpperCase()}${version ? `v${version}` : ''}`;
  return { series, family, generation: Number(version ?? 1) };
}

function localDiskOf(name: string): LocalDisk | undefined {
  const [, number = ''] = SIZE_NUMBER.exec(name) ?? [];
  const pattern = name.replace(SIZE_NUMBER, '#');
  const row = overlay().localDisks.find(({ sizes, gib }) => `Standard_${sizes}` === pattern && number in gib);
  return row && { kind: row.kind, size: row.gib[number] ?? 0 };
}

function describe(written: string): Machine {
  const name = spellings().get(written.toLowerCase()) ?? written;
  const row = table().rows[name];
  const [architecture, cpus, memoryGiB, gpuCount, generations, ephemeral, premium] = row ?? [];
  const byName = traitsByName('azure', name.toLowerCase());
  return {
    name,
    isListed: row !== undefined,
    series: lineageOf(name)?.series,
    architecture: architecture ?? byName.architecture,
    cpus: cpus ?? undefined,
    memoryGiB: memoryGiB ?? undefined,
    gpuCount: gpuCount ?? undefined,
    gpuModels: gpuCount === 0 ? [] : undefined,
    localDisk: row && localDiskOf(name),
    hyperVGenerations: generations ?? byName.hyperVGenerations,
    takesEphemeralOsDisk: ephemeral ?? undefined,
    ...(premium === false && overlay().withoutPremiumStorage),
    x86Twin: byName.architecture === 'Arm' ? spellings().get(name.toLowerCase().replace(ARM_LETTER, '')) : undefined,
  };
}

export const azure: Catalogue = { names: () => Object.keys(table().rows), lineageOf, describe };
