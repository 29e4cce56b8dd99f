// https://kubernetes.io/docs/reference/labels-annotations-taints/
// https://docs.cloud.google.com/kubernetes-engine/docs/how-to/deploying-windows-app

export const OS_LABEL = 'kubernetes.io/os';
export const OS_LABELS: readonly string[] = [OS_LABEL, `beta.${OS_LABEL}`];
export const BUILD_LABEL = 'node.kubernetes.io/windows-build';
export const GKE_RELEASE_LABEL = 'cloud.google.com/gke-windows-os-version';

/** Admission adds a toleration for it on many clusters. */
export const GPU_TAINT_KEY = 'nvidia.com/gpu';
