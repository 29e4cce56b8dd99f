import { knowledge } from '../file.js';
import type { Catalogue, Lineage, Machine, MachineTable } from './machine.js';
import { traitsByName } from './naming.js';

export type GcpRow = readonly [cpus: number, memoryGiB: number];

export interface GcpTable extends MachineTable<GcpRow> {
  /** For data volumes, so a series refuses what is left out, but may not boot from all that is listed. */
  readonly diskTypesBySeries: Readonly<Record<string, readonly string[]>>;
}

/** Each entry holds for the types whose names start with one of `names`, up to a hyphen. */
type Entries<Facts> = readonly (Facts & { readonly names: readonly string[]; readonly source: string })[];

interface Overlay {
  readonly bootDiskTypes: readonly string[];
  /** `counts` is by the number of CPUs, for types whose names do not end in a count of GPUs. */
  readonly gpus: Entries<{
    readonly models: readonly string[];
    readonly areBuiltIn: boolean;
    readonly counts?: Readonly<Record<string, number>>;
  }>;
  /** Both overrule what the table lists for data volumes. */
  readonly refusedBootDisks: Entries<{ readonly types: readonly string[] }>;
  readonly doubtedBootDisks: Entries<{ readonly types: readonly string[] }>;
  /** Above `leastCpus`, the count must be even. */
  readonly customTypes: Entries<{ readonly leastCpus: number }>;
}

const table = knowledge<GcpTable>('machines/gcp');
const overlay = knowledge<Overlay>('machines/gcp-overlay');

const CUSTOM_MEMORY_STEP_MIB = 256;
const CUSTOM = /^[a-z\d]+-custom-(?:(\d+)|micro|small|medium)-(\d+)(?:-[a-z]+)*$/;

/** In lower case, and with the series that a bare `custom-` stands for. */
const fullName = (written: string): string => written.toLowerCase().replace(/^custom-/, 'n1-custom-');

const entryFor = <Facts>(entries: Entries<Facts>, name: string): Facts | undefined =>
  entries.find(({ names }) => names.some((start) => `${name}-`.startsWith(`${start}-`)));

function lineageOf(written: string): Lineage | undefined {
  const [, series, family, generation] = /^(([a-z]+)(\d+)[a-z]*)-/.exec(fullName(written)) ?? [];
  return series && family ? { series, family, generation: Number(generation) } : undefined;
}

function whyMalformed(written: string): string | undefined {
  const name = fullName(written);
  const limits = name.split('-')[1] === 'custom' ? entryFor(overlay().customTypes, name) : undefined;
  if (!limits) return undefined;

  const [, cpus, memory] = CUSTOM.exec(name) ?? [];
  if (!memory) return 'a custom type gives its CPUs and its memory in MiB, as in `n2-custom-4-8192`';
  if (Number(memory) % CUSTOM_MEMORY_STEP_MIB !== 0) {
    return `the memory of a custom type is a multiple of ${CUSTOM_MEMORY_STEP_MIB} MiB`;
  }
  const count = Number(cpus ?? limits.leastCpus);
  if (count === limits.leastCpus || (count > limits.leastCpus && count % 2 === 0)) return undefined;
  return `a custom type of this series has ${limits.leastCpus === 1 ? 'one CPU or an even number' : 'an even number of CPUs'}`;
}

/** A custom type carries its row in its name. The shared-core ones show two CPUs. */
function customRow(name: string): GcpRow | undefined {
  const [, cpus, memory] = CUSTOM.exec(name) ?? [];
  if (!memory || !entryFor(overlay().customTypes, name)) return undefined;
  return [Number(cpus ?? 2), Number(memory) / 1024];
}

function gpusOf(name: string, cpus: number | undefined): Pick<Machine, 'gpuCount' | 'gpuModels'> {
  const entry = entryFor(overlay().gpus, name);
  if (!entry) return {};
  if (!entry.areBuiltIn) return { gpuCount: 0, gpuModels: entry.models };
  const inName = /-(\d+)g(?:-|$)/.exec(name)?.[1];
  return { gpuCount: inName ? Number(inName) : entry.counts?.[String(cpus)], gpuModels: entry.models };
}

function bootDisksOf(name: string, series: string): Partial<Machine> {
  const { diskTypesBySeries } = table();
  const attachable = Object.hasOwn(diskTypesBySeries, series) ? diskTypesBySeries[series] : undefined;
  if (!attachable) return {};
  const doubted = entryFor(overlay().doubtedBootDisks, name)?.types ?? [];
  const refused = entryFor(overlay().refusedBootDisks, name)?.types ?? [];
  const isRefused = (type: string) => !doubted.includes(type) && (!attachable.includes(type) || refused.includes(type));
  return {
    bootDiskTypes: overlay().bootDiskTypes.filter((type) => !isRefused(type) && !doubted.includes(type)),
    refusedBootDiskTypes: overlay().bootDiskTypes.filter(isRefused),
    doubtedBootDiskTypes: doubted,
  };
}

function describe(written: string): Machine {
  const name = fullName(written);
  const row = table().rows[name] ?? customRow(name);
  const [cpus, memoryGiB] = row ?? [];
  const series = name.slice(0, name.indexOf('-'));
  return {
    name: row ? written.toLowerCase() : written,
    isListed: row !== undefined,
    series,
    cpus,
    memoryGiB,
    ...traitsByName('gcp', name),
    ...gpusOf(name, cpus),
    ...bootDisksOf(name, series),
  };
}

/** The starts of the names of the GCP types that take a model of GPU, such as `g2`. Empty for an unknown model. */
export const gcpTypesWithGpu = (model: string): readonly string[] =>
  overlay().gpus.flatMap(({ names, models }) => (models.includes(model) ? names : []));

export const gcp: Catalogue = { names: () => Object.keys(table().rows), whyMalformed, lineageOf, describe };
