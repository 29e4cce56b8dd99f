import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { aws } from '../../../lib/knowledge/machines/aws.js';
import { azure } from '../../../lib/knowledge/machines/azure.js';
import { gcp } from '../../../lib/knowledge/machines/gcp.js';
import {
  architectureOf,
  gcpTypesWithGpu,
  machineNamed,
  nearestMachine,
  whyMalformed,
} from '../../../lib/knowledge/machines/index.js';

const CLOUDS = [
  ['aws', aws],
  ['azure', azure],
  ['gcp', gcp],
] as const;

describe('machineNamed', () => {
  it.each([
    ['aws', 't3.medium', { cpus: 2, memoryGiB: 4, gpuModels: [] }],
    ['aws', 'g5.xlarge', { gpuCount: 1, gpuModels: ['a10g'], localDisk: { kind: 'NVMe', size: 250 } }],
    ['aws', 'g6f.large', { gpuCount: undefined, gpuModels: ['l4'] }],
    ['aws', 'm4.large', { windowsLimit: 'once unsupported' }],
    ['azure', 'STANDARD_ds2_V2', { name: 'Standard_DS2_v2', memoryGiB: 7, localDisk: { kind: 'cache', size: 86 } }],
    ['azure', 'Standard_DS1_v2', { cpus: 1, memoryGiB: 3.5 }],
    ['azure', 'Standard_D4s_v5', { series: 'Dsv5', takesEphemeralOsDisk: false, hyperVGenerations: [1, 2] }],
    ['azure', 'Standard_E8-2ds_v5', { cpus: 8, localDisk: { kind: 'temp', size: 300 } }],
    ['azure', 'Standard_D16ads_v6', { hyperVGenerations: [2], localDisk: { kind: 'NVMe', size: 880 } }],
    ['azure', 'Standard_D4pds_v5', { x86Twin: 'Standard_D4ds_v5' }],
    ['azure', 'Standard_NC4as_T4_v3', { gpuCount: 1, gpuModels: undefined }],
    ['gcp', 'e2-medium', { cpus: 2, memoryGiB: 4, gpuModels: [] }],
    ['gcp', 'F1-micro', { name: 'f1-micro', windowsLimit: 'too small' }],
    [
      'gcp',
      'n4-standard-8',
      {
        windowsLimit: 'unsupported',
        bootDiskTypes: ['hyperdisk-balanced'],
        refusedBootDiskTypes: ['pd-balanced', 'pd-ssd', 'pd-standard'],
      },
    ],
    ['gcp', 'a2-ultragpu-4g', { gpuCount: 4, gpuModels: ['nvidia-a100-80gb'] }],
    ['gcp', 'g2-standard-24', { gpuCount: 2 }],
    ['gcp', 'n2-custom-4-10240', { series: 'n2', cpus: 4, memoryGiB: 10 }],
    ['gcp', 'custom-1-8192-ext', { name: 'custom-1-8192-ext', series: 'n1', cpus: 1, memoryGiB: 8 }],
    ['gcp', 'e2-custom-small-3072', { cpus: 2, memoryGiB: 3 }],
  ] as const)('knows %s %s', (cloud, name, facts) => {
    expect(machineNamed(cloud, name)).toMatchObject({ isListed: true, ...facts });
  });

  it.each([
    ['aws', 'm99g.large', { architecture: 'Arm' }],
    ['azure', 'Standard_D4ds_v99', { architecture: 'x86', hyperVGenerations: [2] }],
    ['gcp', 'c99a-standard-4', { architecture: 'Arm' }],
    ['gcp', 'q99-custom-3-1000', {}],
  ] as const)('tells only what the name does of the newer %s %s', (cloud, name, facts) => {
    expect(machineNamed(cloud, name)).toEqual({ name, isListed: false, series: expect.any(String), ...facts });
  });

  it.each(CLOUDS)('finds every listed name of %s', (cloud, catalogue) => {
    expect(catalogue.names().length).toBeGreaterThan(400);
    expect(catalogue.names().filter((name) => !machineNamed(cloud, name)?.isListed)).toEqual([]);
  });

  it('excepts one size from the Windows limit of its series', () => {
    expect(machineNamed('aws', 'm4.16xlarge').windowsLimit).toBeUndefined();
  });

  it('gives a local disk only to Azure sizes that take an ephemeral OS disk', () => {
    const withDisk = azure
      .names()
      .map(azure.describe)
      .filter(({ localDisk }) => localDisk);
    expect(withDisk.length).toBeGreaterThan(100);
    expect(withDisk.filter((size) => size.takesEphemeralOsDisk === false)).toEqual([]);
  });

  it.each(CLOUDS)('answers for any text on %s', (cloud) => {
    const texts = fc.oneof(fc.string(), fc.constantFrom('constructor', '__proto__', 'constructor-1', 'a'.repeat(1e5)));
    fc.assert(
      fc.property(texts, (text) => {
        expect(machineNamed(cloud, text)?.isListed).toBe(whyMalformed(cloud, text) ? undefined : false);
        expect(nearestMachine(cloud, text)?.isListed).not.toBe(false);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});

describe('architectureOf', () => {
  it.each([
    ['aws', 'a1.large', 'Arm'],
    ['aws', 'g5g.xlarge', 'Arm'],
    ['aws', 'g4dn.xlarge', 'x86'],
    ['aws', 'c99i-flex.large', 'x86'],
    ['aws', 'mac2.metal', undefined],
    ['aws', 'p99e-gb900.36xlarge', undefined],
    ['azure', 'standard_e4pds_v99', 'Arm'],
    ['azure', 'Standard_NP10s', 'x86'],
    ['azure', 'Standard_ND128isr_GB300_v6', 'Arm'],
    ['azure', 'Standard_ND128isr_GB900_v99', undefined],
    ['gcp', 'a4x-highgpu-4g', 'Arm'],
    ['gcp', 't2d-standard-4', 'x86'],
    ['gcp', 'a99-highgpu-8g', undefined],
  ] as const)('%s %s is %s', (cloud, name, architecture) => {
    expect(architectureOf(cloud, name)).toBe(architecture);
  });
});

describe('whyMalformed', () => {
  it.each([
    ['aws', 'c6i.large, c5.large', 'several names'],
    ['aws', 'm5.large ', 'white space'],
    ['aws', 'm5large', 'a dot'],
    ['aws', 'Standard_D4s_v5', 'a dot'],
    ['azure', 'D4s_v5', 'a tier'],
    ['gcp', 'n2_standard_4', 'hyphens'],
    ['gcp', 'e2-custom-2-5000', '256 MiB'],
    ['gcp', 'n2-custom-1-4096', 'even number of CPUs'],
    ['gcp', 'custom-3-4096', 'one CPU or an even number'],
    ['gcp', 'n2-custom-4-16gb', 'memory in MiB'],
  ] as const)('refuses %s %j', (cloud, name, reason) => {
    expect(whyMalformed(cloud, name)).toContain(reason);
    expect(machineNamed(cloud, name)).toBeUndefined();
  });
});

describe('nearestMachine', () => {
  it.each([
    ['aws', 'm5.lrage', 'm5.large'],
    ['aws', 't3-medium', 't3.medium'],
    ['aws', 'M5.large', 'm5.large'],
    ['azure', 'D4s_v5', 'Standard_D4s_v5'],
    ['azure', 'Standard_D4sv5', 'Standard_D4s_v5'],
    ['azure', 'Standart_D2s_v3', 'Standard_D2s_v3'],
    ['gcp', 'e2-standrad-4', 'e2-standard-4'],
    ['gcp', 'nl-standard-1', 'n1-standard-1'],
  ] as const)('takes %s %s for %s', (cloud, name, nearest) => {
    expect(nearestMachine(cloud, name)?.name).toBe(nearest);
  });

  it.each([
    ['aws', 'm5.large'],
    ['aws', 'm19i.large'],
    ['aws', 'nothing.alike'],
    ['azure', 'standard_d4s_v5'],
    ['azure', 'Standard_NC6'],
    ['azure', 'Standard_D4s_v15'],
    ['gcp', 'n14-standard-4'],
    ['gcp', 'n2-custom-4-8192'],
  ] as const)('offers nothing for %s %s', (cloud, name) => {
    expect(nearestMachine(cloud, name)).toBeUndefined();
  });
});

it('tells which GCP types take a GPU', () => {
  expect(gcpTypesWithGpu('nvidia-tesla-t4')).toEqual(['n1']);
  expect(gcpTypesWithGpu('nvidia-z9000')).toEqual([]);
});
