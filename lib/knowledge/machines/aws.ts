import { knowledge } from '../file.js';
import type { Architecture, Catalogue, Lineage, Machine, MachineTable } from './machine.js';
import { traitsByName } from './naming.js';

export type AwsRow = readonly [
  architecture: Architecture | null,
  cpus: number | null,
  memoryGiB: number | null,
  nvmeGB: number | null,
  gpuCount: number | null,
  gpuModel: string | null,
];

const table = knowledge<MachineTable<AwsRow>>('machines/aws');

// https://docs.aws.amazon.com/ec2/latest/instancetypes/instance-type-names.html
const CONVENTION = /^(([a-z]+)(\d+)[a-z]*(?:-[a-z\d]+)?)\.(?:nano|micro|small|medium|\d*x?large|metal[a-z\d-]*)$/;

function lineageOf(name: string): Lineage | undefined {
  const [, series, family, generation] = CONVENTION.exec(name) ?? [];
  return series && family ? { series, family, generation: Number(generation) } : undefined;
}

function describe(name: string): Machine {
  const row = table().rows[name];
  const [architecture, cpus, memoryGiB, nvmeGB, gpuCount, gpuModel] = row ?? [];
  const byName = traitsByName('aws', name);
  const withoutModel = gpuCount === 0 ? [] : undefined;
  return {
    ...byName,
    name,
    isListed: row !== undefined,
    series: name.slice(0, name.indexOf('.')),
    architecture: architecture ?? byName.architecture,
    cpus: cpus ?? undefined,
    memoryGiB: memoryGiB ?? undefined,
    gpuCount: gpuCount ?? undefined,
    gpuModels: gpuModel ? [gpuModel] : withoutModel,
    localDisk: nvmeGB ? { kind: 'NVMe', size: nvmeGB } : undefined,
  };
}

export const aws: Catalogue = { names: () => Object.keys(table().rows), lineageOf, describe };
