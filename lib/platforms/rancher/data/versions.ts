/**
 * The `rancher2` releases with and without `machine_os` and `vsphere_config.os`.
 * Source: https://github.com/rancher/terraform-provider-rancher2/pull/1447
 */
export const WITH_OS_ARGUMENTS = '>= 8.0.0';
export const WITHOUT_OS_ARGUMENTS = '< 8.0.0';

/** Later than the releases that the list of drivers was read from. */
export const WITH_UNREAD_DRIVERS = '>= 15.0.0';

/**
 * By Kubernetes minor, the first patch of RKE2 that has flannel. Earlier minors never have it, and later ones always.
 * Source: https://github.com/rancher/rke2/blob/v1.26.14%2Brke2r1/pkg/pebinaryexecutor/pebinary.go, and the same file
 * at the other tags.
 */
export const FIRST_PATCH_WITH_FLANNEL: ReadonlyMap<number, number> = new Map([
  [26, 14],
  [27, 11],
  [28, 7],
  [29, 2],
]);
export const FIRST_MINOR_ALWAYS_WITH_FLANNEL = 30;
