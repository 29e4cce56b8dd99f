export const STALLS = 'The machines never register, and a first apply times out after 30 minutes.';

export const TEMPLATE_SOURCE =
  'https://github.com/rancher/rancher/blob/v2.12.0/pkg/controllers/provisioningv2/provisioningcluster/template.go';
export const PLANNER_SOURCE = 'https://github.com/rancher/rancher/blob/v2.12.0/pkg/capr/planner/planner.go';
export const RANCHER_WINDOWS_GUIDE =
  'https://ranchermanager.docs.rancher.com/how-to-guides/new-user-guides/kubernetes-clusters-in-rancher-setup/use-windows-clusters';
