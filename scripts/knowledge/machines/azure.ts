import { parse } from 'yaml';
import type { AzureRow } from '../../../lib/knowledge/machines/azure.js';
import type { Architecture, MachineTable } from '../../../lib/knowledge/machines/machine.js';
import { required, sections, type Upstream } from './upstream.js';

const KNOWN_SKUS = 'pkg/providers/instancetype/known_skus.yaml';
const INSTANCE_TYPES = 'cluster-autoscaler/cloudprovider/azure/azure_instance_types.go';
const REGION_FILE = /^data\/[a-z\d]+\.json$/;

/** A size as the SKU locator records it from Azure's Resource SKUs API. */
interface Sku {
  readonly name: string;
  readonly vCPUs?: number;
  readonly memoryGB?: number;
  readonly cpuArchitecture?: string;
  readonly hyperVGenerations?: string;
  readonly ephemeralOSDisk?: boolean;
  readonly premiumIO?: boolean;
}

/** What one source, or one region of it, says of a size. */
type Account = readonly [name: string, row: AzureRow];

const ARCHITECTURES: Readonly<Record<string, Architecture>> = { x64: 'x86', amd64: 'x86', arm64: 'Arm' };
const NAME_ONLY: AzureRow = [null, null, null, null, null, null, null];

const architectureNamed = (word = '') => ARCHITECTURES[word.toLowerCase()] ?? null;

const fromKarpenter = (karpenter: Upstream): Account[] =>
  (parse(karpenter.read(KNOWN_SKUS)) as { name: string }[]).map(({ name }) => [name, NAME_ONLY]);

/** Its memory is cut to whole GiB, and so is not read. */
const fromAutoscaler = (autoscaler: Upstream): Account[] =>
  [...sections(autoscaler.read(INSTANCE_TYPES), /^\t"(.+)": \{$/m)].map(([name, entry]) => {
    const number = (key: string) => Number(required(name, entry, new RegExp(`${key}: +(\\d+)`)));
    const architecture = architectureNamed(required(name, entry, /Architecture: +"(.*)"/));
    return [name, [architecture, number('VCPU'), null, number('GPU'), null, null, null]];
  });

function fromLocator(locator: Upstream): Account[] {
  const skus = locator
    .filesIn('data')
    .filter((path) => REGION_FILE.test(path))
    .flatMap((path) => (JSON.parse(locator.read(path)) as { skus?: Sku[] }).skus ?? []);
  if (skus.length === 0) throw new Error(`The upstream's format has changed: ${locator.repository} lists no sizes.`);
  return skus.map((sku) => {
    const generations = ([1, 2] as const).filter((generation) => sku.hyperVGenerations?.includes(`V${generation}`));
    return [
      sku.name,
      [
        architectureNamed(sku.cpuArchitecture),
        sku.vCPUs || null,
        sku.memoryGB || null,
        null,
        generations.length > 0 ? generations : null,
        sku.ephemeralOSDisk ?? null,
        sku.premiumIO ?? null,
      ],
    ];
  });
}

/** A value on which the accounts differ is not known. */
function agreed(rows: readonly AzureRow[]): AzureRow {
  function column<Index extends number>(index: Index): AzureRow[Index] | null {
    const values = rows.map((row) => row[index]).filter((value) => value !== null);
    return new Set(values.map(String)).size === 1 ? (values[0] ?? null) : null;
  }
  return [column(0), column(1), column(2), column(3), column(4), column(5), column(6)];
}

export function azureFacts(karpenter: Upstream, autoscaler: Upstream, locator: Upstream): MachineTable<AzureRow> {
  const sizes = new Map<string, { name: string; rows: AzureRow[] }>();
  for (const [name, row] of [...fromKarpenter(karpenter), ...fromAutoscaler(autoscaler), ...fromLocator(locator)]) {
    const size = sizes.get(name.toLowerCase()) ?? { name, rows: [] };
    size.rows.push(row);
    sizes.set(name.toLowerCase(), size);
  }
  return {
    columns: [
      'architecture',
      'cpus',
      'memoryGiB',
      'gpuCount',
      'hyperVGenerations',
      'takesEphemeralOsDisk',
      'takesPremiumStorage',
    ],
    rows: Object.fromEntries([...sizes.values()].map(({ name, rows }) => [name, agreed(rows)])),
  };
}
