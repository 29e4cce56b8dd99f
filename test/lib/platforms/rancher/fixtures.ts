import { lockFile } from '../../../support/check.js';

/** Two variables without a value, for whatever a test needs to be unknown. */
const UNSET = 'variable "unset" {}\nvariable "other" {}\n';

export const config = (label, body, driver = 'vsphere_config') => `
resource "rancher2_machine_config_v2" "${label}" {
  generate_name = "nc"
  ${driver} {
    ${body}
  }
}
`;

export const uses = (label) => `kind = rancher2_machine_config_v2.${label}.kind
  name = rancher2_machine_config_v2.${label}.name`;

export const elsewhere = (kind = 'VmwarevsphereConfig') => `kind = "${kind}"\nname = "nc-1"`;

export const pool = (name, body, reference = elsewhere()) => `
machine_pools { # ${name}
  name = "${name}"
  ${body}
  machine_config {
    ${reference}
  }
}
`;

export const dynamicPools = (forEach, body, reference = elsewhere()) => `
dynamic "machine_pools" {
  for_each = ${forEach}
  content {
    ${body}
    machine_config {
      ${reference}
    }
  }
}
`;

export const WORKER = 'worker_role = true';
export const SERVER = 'etcd_role = true\ncontrol_plane_role = true';
export const WINDOWS = `machine_os = "windows"\n${WORKER}`;

export const servers = pool('servers', `${SERVER}\n${WORKER}`);
export const windows = pool('iis', WINDOWS);

export const cluster = (body, { version = '"v1.32.7+rke2r1"', name = 'main', more = '' } = {}) => `${UNSET}
resource "rancher2_cluster_v2" "main" {
  name = "${name}"
  kubernetes_version = ${version}
  ${more}
  rke_config {
    ${body}
  }
}
`;

export const rke1 = (body, more = '') => `${UNSET}
resource "rancher2_cluster" "main" {
  name = "main"
  ${more}
  rke_config {
    ${body}
  }
}
`;

export const nodePool = (label, body, clusterId = 'rancher2_cluster.main.id') => `
resource "rancher2_node_pool" "${label}" {
  name = "${label}"
  cluster_id = ${clusterId}
  ${body}
}
`;

export const ignoring = (path) => `lifecycle {\nignore_changes = [${path}]\n}`;

export const locked = (version, text) => ({ files: { 'main.tf': text, ...lockFile('rancher/rancher2', version) } });

export const requiring = (constraint) => `
terraform {
  required_providers {
    rancher2 = { source = "rancher/rancher2", version = "${constraint}" }
  }
}
`;
