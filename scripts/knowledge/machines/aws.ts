import type { AwsRow } from '../../../lib/knowledge/machines/aws.js';
import type { MachineTable } from '../../../lib/knowledge/machines/machine.js';
import { required, sections, type Upstream } from './upstream.js';

const REFERENCE = 'website/content/en/preview/reference/instance-types.md';
const VPC_LIMITS = 'pkg/providers/instancetype/zz_generated.vpclimits.go';
const INSTANCE_INFO = 'nodeadm/internal/kubelet/instance-info.jsonl';

const gibOf = (mib: number): number => Math.round((mib / 1024) * 1000) / 1000;

function hardware(name: string, entry: string | undefined): AwsRow {
  if (entry === undefined) return [null, null, null, null, null, null];
  const label = (key: string) => new RegExp(`/instance-${key}\\|([^|]+)\\|`);
  const optional = (key: string) => label(key).exec(entry)?.[1] ?? null;
  const gpuModel = optional('gpu-name');
  return [
    required(name, entry, /kubernetes\.io\/arch\|(arm64|amd64)\|/) === 'arm64' ? 'Arm' : 'x86',
    Number(required(name, entry, label('cpu'))),
    gibOf(Number(required(name, entry, label('memory')))),
    Number(optional('local-nvme')) || null,
    // A share of a GPU is given as a model with a count of 0.
    gpuModel === null ? 0 : Number(optional('gpu-count')) || null,
    gpuModel,
  ];
}

const namesInImage = (image: Upstream): string[] =>
  image
    .read(INSTANCE_INFO)
    .trim()
    .split('\n')
    .map((line) => (JSON.parse(line) as { instanceType: string }).instanceType);

export function awsFacts(karpenter: Upstream, image: Upstream): MachineTable<AwsRow> {
  const reference = sections(karpenter.read(REFERENCE), /^### `(.+)`$/m);
  const limits = sections(karpenter.read(VPC_LIMITS), /^\t"(.+)": \{$/m);
  const names = [...reference.keys(), ...limits.keys(), ...namesInImage(image)];
  return {
    columns: ['architecture', 'cpus', 'memoryGiB', 'nvmeGB', 'gpuCount', 'gpuModel'],
    rows: Object.fromEntries(names.map((name) => [name, hardware(name, reference.get(name))])),
  };
}
