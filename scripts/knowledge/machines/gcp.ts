import { parse } from 'yaml';
import type { GcpRow, GcpTable } from '../../../lib/knowledge/machines/gcp.js';
import type { Upstream } from './upstream.js';

const MACHINE_TYPES = 'tools/machinetypes.csv';
const DISK_COMPATIBILITY = 'deploy/kubernetes/overlays/node-labeler/configmap.yaml';
const HEADER = 'NAME;CPUS;SHARED_CPU;MEMORY_GB;';

function machineTypes(calculator: Upstream): GcpTable['rows'] {
  const [header, ...lines] = calculator.read(MACHINE_TYPES).trim().split('\n');
  if (!header?.startsWith(HEADER))
    throw new Error(`The upstream's format has changed: ${MACHINE_TYPES} lacks ${HEADER}`);
  return Object.fromEntries(
    lines.map((line): [string, GcpRow] => {
      const [name = '', cpus, , memory] = line.split(';');
      return [name, [Number(cpus), Number(memory)]];
    }),
  );
}

function diskTypes(driver: Upstream): GcpTable['diskTypesBySeries'] {
  const { data } = parse(driver.read(DISK_COMPATIBILITY)) as { data: { 'machine-pd-compatibility.json': string } };
  const bySeries = JSON.parse(data['machine-pd-compatibility.json']) as Record<string, Record<string, boolean>>;
  return Object.fromEntries(
    Object.entries(bySeries).map(([series, types]) => [series, Object.keys(types).filter((type) => types[type])]),
  );
}

export const gcpFacts = (calculator: Upstream, driver: Upstream): GcpTable => ({
  columns: ['cpus', 'memoryGiB'],
  rows: machineTypes(calculator),
  diskTypesBySeries: diskTypes(driver),
});
