// How a root lets node roles into its clusters: access entries, and the older `aws-auth` ConfigMap.
import { behaves } from '../../../knowledge/eks/module.js';
import { oncePer } from '../../../lazy.js';
import { manifestsIn, yamlIn } from '../../../resources/index.js';
import type { Many, ModuleCall, Resource, Resources } from '../../../resources/index.js';
import { eks } from '../index.js';
import type { EksCluster } from '../model.js';
import { FOLDERS, isSwitchedOff } from '../modules/calls.js';
import { EKS_MODULE } from '../modules/eks-module.js';
import { configMapsIn } from './config-maps.js';

/** The cluster that an access entry or an add-on certainly belongs to. */
export function clusterServedBy(resource: Resource): EksCluster | undefined {
  const { links } = eks.read(resource.root);
  return links.declaredWith(resource) ?? links.named(resource.fields.string('cluster_name'));
}

export function mayServe(resource: Resource, cluster: EksCluster): boolean {
  const own = clusterServedBy(resource);
  return own ? own === cluster : eks.read(resource.root).links.mayName(resource.fields.string('cluster_name'), cluster);
}

/** One list of roles for `aws-auth`. */
interface RoleMap extends Many {
  /** The call whose `aws_auth_roles` it is. The module adds the roles of its own groups to them. */
  readonly call?: ModuleCall;
}

export const roleMapsOf = oncePer((root: Resources): readonly RoleMap[] => {
  const written = configMapsIn(root)
    .filter(({ fields }) => fields.string('metadata.name').peek === 'aws-auth')
    .map((map) => yamlIn(map.fields.string('data.mapRoles'), map))
    .map((document) => document.asList());
  const byModule = root.callsOf(EKS_MODULE).flatMap((call) => {
    if (isSwitchedOff(call)) return [];
    if (call.folder === FOLDERS.awsAuth) return call.inputs.list('aws_auth_roles');
    return managesAwsAuth(call) ? { ...call.inputs.list('aws_auth_roles'), call } : [];
  });
  return [...written, ...byModule];
});

export const managesAwsAuth = (call: ModuleCall): boolean =>
  call.folder === FOLDERS.cluster &&
  behaves(call, 'managesAwsAuth') &&
  call.inputs.bool('manage_aws_auth_configmap').value === true;

/** Whether the root itself gives some group what `eks:kube-proxy-windows` is for. */
export const bindsNodeProxier = oncePer((root: Resources): boolean => {
  const bindings = root.ofType('kubernetes_cluster_role_binding', 'kubernetes_cluster_role_binding_v1');
  return [
    ...bindings.map(({ fields }) => fields.string('role_ref.name')),
    ...manifestsIn(root).map(({ fields }) => fields.string('roleRef.name')),
  ].some(({ peek }) => peek === 'system:node-proxier');
});
