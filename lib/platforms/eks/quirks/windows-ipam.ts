// The places where a root can turn on IP addresses for Windows pods.
import { oncePer } from '../../../lazy.js';
import type { Site } from '../../../model/index.js';
import { jsonIn, certainStart, manifestsIn, mayEqual, Setting, textsIn, yamlIn } from '../../../resources/index.js';
import type { Resource, Resources } from '../../../resources/index.js';
import type { EksCluster } from '../model.js';
import { clusterServedBy } from './access.js';
import { cniAddonsOf } from './cni.js';
import { configMapsIn } from './config-maps.js';

/** The add-on's name for it, and the ConfigMap's. */
export const IPAM_SWITCH = /enableWindowsIpam|enable-windows-ipam/;

/** The cluster's `vpc-cni` add-on if that is certain, and the switch of each add-on or ConfigMap that may count. */
export function ipamSwitchesOf(cluster: EksCluster): { addon: Resource | undefined; switches: Setting<boolean>[] } {
  const { root } = cluster.resource;
  const possible = cniAddonsOf(root, cluster);
  const addon = possible.find((one) => one.fields.string('addon_name').peek && clusterServedBy(one) === cluster);
  // The entries of a module that are not known cannot hold its `vpc-cni` a second time.
  const addons = possible.filter(({ owner, madeBy, isCertain }) => isCertain || !madeBy || owner !== addon?.owner);
  const configMaps = configMapsIn(root).filter(({ fields }) =>
    mayEqual(fields.string('metadata.name'), 'amazon-vpc-cni'),
  );
  return {
    addon,
    switches: [...addons.map(switchIn), ...configMaps.map(({ fields }) => fields.bool('data.enable-windows-ipam'))],
  };
}

const switchIn = (addon: Resource): Setting<boolean> =>
  Setting.derived(() => {
    const values = addon.fields.string('configuration_values');
    const decode = certainStart(values).trimStart().startsWith('{') ? jsonIn : yamlIn;
    return decode(values, addon).bool('enableWindowsIpam');
  });

/** As many as one request brings, since every change to the root asks again. */
const MAX_YAML_FILES = 200;

/** Whether one of the likeliest YAML files of the repository turns it on, for a GitOps tool to apply. */
export function isSwitchedInYaml({ beside }: Site): boolean {
  const paths = beside?.yaml.paths() ?? [];
  const likeliest = new Set([...paths.filter((path) => /cni|windows|ipam|aws-node/i.test(path)), ...paths]);
  const sources = beside?.yaml.sources([...likeliest].slice(0, MAX_YAML_FILES)) ?? [];
  return sources.some(({ text }) => /^[^#\n]*enable-?windows-?ipam["']?: *["']?true/im.test(text));
}

/** Whether a manifest, Helm release or provisioner names the switch. We do not judge what they do with it. */
export const isSwitchedElsewhere = oncePer((root: Resources): boolean => {
  const textsOf = ({ fields }: Resource, ...names: string[]) => names.flatMap((name) => textsIn(fields.value(name)));
  const releases = root.ofType('helm_release');
  const texts = [
    ...manifestsIn(root).flatMap(({ fields }) => textsIn(fields)),
    ...releases.flatMap((release) => textsOf(release, 'values', 'set')),
    // A command often comes from a local or a file.
    ...root.ofType('null_resource', 'terraform_data').flatMap((one) => textsOf(one, 'provisioner', 'triggers')),
    ...root.provisionerTexts(),
  ];
  const cniReleases = releases.filter((release) => textsOf(release, 'chart').some((text) => text?.includes('vpc-cni')));
  return (
    texts.some((text) => IPAM_SWITCH.test(text ?? '')) ||
    cniReleases.some((release) => textsOf(release, 'values', 'set').includes(undefined))
  );
});
