import type { Fields } from '../../pools/fields.js';
import { minorOf } from '../../pools/kubernetes.js';
import type { Cluster } from '../../pools/model.js';
import type { Setting } from '../../pools/setting.js';
import { knownStart } from '../../pools/text.js';
import type { Versions } from '../../terraform/versions.js';

/** An `rke_cluster`. Each of its `nodes` blocks is a pool of one machine. */
export interface RkeCluster extends Cluster {
  readonly fields: Fields;
  /** The keys of `cluster_yaml`. */
  readonly yaml: () => Fields;
  /** The argument. Its default depends on the provider's release, and is not filled in. */
  readonly version: Setting<string>;
  readonly provider: Versions;
}

/** Also of a version whose patch is unknown. */
export function minorIn(version: Setting<string>): number | undefined {
  const start = knownStart(version);
  return version.value !== undefined || /^v?1\.\d+\./.test(start) ? minorOf(start) : undefined;
}
