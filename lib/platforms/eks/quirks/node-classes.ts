// Karpenter's Windows node classes: https://karpenter.sh/docs/concepts/nodeclasses/
import { windowsReleaseOf } from '../../../knowledge/eks/service.js';
import { isWindows, plainPool, type Cluster, type FactsOf, type Pool, type Site } from '../../../model/index.js';
import { manifestsIn, Setting, shown, textsIn } from '../../../resources/index.js';
import type { Fields, Resource, Resources } from '../../../resources/index.js';
import type { EksPool } from '../model.js';
import { aliasesOf } from './karpenter/manifests.js';

export const nodeClassesIn = (root: Resources): Resource[] =>
  manifestsIn(root).filter(({ fields }) => fields.string('kind').peek === 'EC2NodeClass' && windowsImageOf(fields));

/** `amiFamily: Windows2022`, or a term `alias: windows2022@latest`. */
const windowsImageOf = (fields: Fields): Setting<string> | undefined =>
  [fields.string('spec.amiFamily'), ...aliasesOf(fields)].find((image) => /^windows/i.test(textsIn(image)[0] ?? ''));

export function nodeClassFacts({ fields }: Resource): FactsOf<EksPool> {
  const [none, byNodePool] = [Setting.absent(fields), Setting.unknown("Karpenter's node pools decide it", fields)];
  const image = windowsImageOf(fields) ?? none;
  return {
    ...plainPool(fields),
    ...{ group: undefined, fixedName: none, amiType: none, customImage: none, template: none },
    kind: 'node-class',
    lifetime: 'passing',
    name: fields.string('metadata.name'),
    os: image.implying('windows'),
    windowsRelease: image.implying(shown(image)).map(windowsReleaseOf),
    image,
    labels: byNodePool,
    taints: byNodePool,
  };
}

/** The first of a cluster's pools and node classes that runs Windows. */
export const firstWindowsPool = (cluster: Cluster, { pools }: Site): Pool | undefined =>
  pools.find((pool) => pool.cluster === cluster && isWindows(pool));
