// The fields that the API server refuses for a pod whose `os.name` is `windows`.
// https://kubernetes.io/docs/concepts/windows/intro/#compatibility-linux-similarities

/** Of the pod, when true. */
export const POD_SWITCHES = ['host_pid', 'host_ipc', 'share_process_namespace'];

const SHARED = ['run_as_user', 'run_as_group', 'se_linux_options', 'seccomp_profile'];

export const POD_SECURITY = [...SHARED, 'fs_group', 'fs_group_change_policy', 'supplemental_groups', 'sysctl'];

/** Refused even when false. The provider's typed resources send them with every container's `security_context`. */
const ALWAYS_SENT = ['privileged', 'allow_privilege_escalation', 'read_only_root_filesystem'];

export const CONTAINER_SECURITY = [...ALWAYS_SENT, ...SHARED, 'capabilities', 'proc_mount'];

/** They keep a Windows pod from starting even without `os.name`, when true. */
export const FATAL = ['privileged', 'host_pid', 'host_ipc'];
