// Where a cluster's network plug-in comes from, and where its permissions do.
import { behaves } from '../../../knowledge/eks/module.js';
import { isEmpty, mayBeSet, mayEqual, Setting, type Resource, type Resources } from '../../../resources/index.js';
import type { EksCluster } from '../model.js';
import { mayServe } from './access.js';
import { autoModeSwitch } from './auto-mode.js';

/** Signs that a root installs a plug-in by a chart, a manifest or another module. */
export const OTHER_CNI = /cilium|calico|tigera|flannel|antrea|weave-net|aws-vpc-cni|aws-k8s-cni/i;

/** Signs that the plug-in has a role of its own. */
export const CNI_ROLE = /vpc_cni_policy|vpc_cni_enable|(?<![\w-])aws-node(?![\w-])/;

/** Those that may be the VPC CNI, of this cluster if it is known. */
export const cniAddonsOf = (root: Resources, cluster: EksCluster | undefined): Resource[] =>
  root
    .ofType('aws_eks_addon')
    .filter((one) => mayEqual(one.fields.string('addon_name'), 'vpc-cni') && (!cluster || mayServe(one, cluster)));

export const mayHaveOwnRole = ({ fields }: Resource): boolean =>
  ['service_account_role_arn', 'pod_identity_association']
    .map((name) => fields.value(name))
    .some((setting) => mayBeSet(setting) && (setting.reason !== undefined || !isEmpty(setting)));

/** Whether EKS installs the VPC CNI by itself when it creates the cluster. */
export function bootstrapsAddons({ resource }: EksCluster): Setting<boolean> {
  const call = resource.madeBy?.call;
  if (!call) return resource.fields.bool('bootstrap_self_managed_addons').or(true);
  if (behaves(call, 'neverBootstrapsAddons')) return Setting.fixed(false, call.version);
  return call.inputs.bool('bootstrap_self_managed_addons').orElse(autoModeSwitch(resource).map((isOn) => !isOn));
}
