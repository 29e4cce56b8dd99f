import { block, defineRule, madeWindows, nameOf, titleOf, unlessInDoubt, type Fault } from '../../../rules/index.js';
import { eksModule, MIXED_GROUPS } from '../examples.js';
import { eks } from '../index.js';
import { EKS_WINDOWS_GUIDE } from '../quirks/citations.js';
import { firstWindowsPool } from '../quirks/node-classes.js';
import { inRootWithoutCluster, whyPartlySeen } from '../quirks/unseen.js';
import { IPAM_SWITCH, ipamSwitchesOf, isSwitchedElsewhere, isSwitchedInYaml } from '../quirks/windows-ipam.js';

const SWITCH = 'configuration_values = jsonencode({ enableWindowsIpam = "true" })';

const example = (addon: string) => eksModule('~> 20.0', block('cluster_addons =', addon), MIXED_GROUPS);

const isSwitchedInOtherRoot = inRootWithoutCluster((root) => root.mentions(IPAM_SWITCH));

export const windowsIpam = defineRule({
  id: 'eks-windows-ipam',
  severity: 'warning',
  summary: 'A cluster with Windows nodes must turn on IP addresses for Windows pods.',
  why:
    'EKS gives Windows pods no address until `enable-windows-ipam` is set in the ConfigMap `amazon-vpc-cni`. The ' +
    "`vpc-cni` add-on owns that ConfigMap and undoes edits by hand. Karpenter's Windows node classes count too.",
  quiet:
    "When the add-on's values are unknown, and when a manifest, Helm release, YAML file or provisioner names the setting. Only " +
    'a note when the root does not manage the add-on. It is listed as not checked when a root without a cluster ' +
    'names the setting, or when the root does not manage the add-on and an unread module is given the cluster.',
  sources: [EKS_WINDOWS_GUIDE, 'https://github.com/aws/containers-roadmap/issues/2341'],
  examples: { bad: example('vpc-cni = {}'), good: example(block('vpc-cni =', SWITCH)) },

  subjects: eks.clusters,
  *check(cluster, { site, notChecked }) {
    const pool = firstWindowsPool(cluster, site);
    if (!pool) return;
    const { addon, switches } = ipamSwitchesOf(cluster);
    if (switches.some(({ value }) => value) || switches.some(({ isUnknown }) => isUnknown)) return;
    if (isSwitchedElsewhere(site.resources) || isSwitchedInYaml(site)) return;

    const isInOtherRoot = isSwitchedInOtherRoot(site);
    // The add-on undoes whatever an unread module may write into its ConfigMap.
    const unseen = addon ? undefined : whyPartlySeen(cluster);
    const written = switches.find(({ isWritten }) => isWritten);
    const fault: Fault = {
      severity: addon ? 'warning' : 'note',
      at: written ?? addon?.fields.string('configuration_values') ?? pool.os,
      related: [madeWindows(pool)],
      message: addon
        ? `${titleOf(pool)} needs \`enableWindowsIpam\`, which the \`vpc-cni\` add-on of cluster ${nameOf(cluster)} does not turn on.`
        : `${titleOf(pool)} needs Windows IP addresses, which nothing in this root turns on for cluster ${nameOf(cluster)}.`,
      consequence:
        'The nodes become ready, and Windows pods hang with `pod does not have label vpc.amazonaws.com/PrivateIPv4Address`.',
      help: `Give the \`vpc-cni\` add-on \`${SWITCH}\`. The key belongs at the top of the values, not under \`env\`.`,
    };
    yield* unlessInDoubt(isInOtherRoot ? 'another root names the setting' : unseen, fault, notChecked);
  },
});
