import { linuxOnlyFields } from '../../knowledge/workloads.js';
import { knownSelector, windowsEntry, workloadsOf, type Workload } from '../../model/workloads/index.js';
import { block, code, defineRule, found, type Fault } from '../index.js';
import { exampleContainer, examplePod, exampleSelector, WINDOWS_2022_IMAGE } from './examples.js';
import { linuxFieldsOf, type LinuxField } from './linux-fields.js';

function about(workload: Workload, { name, at, isWritten }: LinuxField): Pick<Fault, 'at' | 'message' | 'help'> {
  const field = code(workload.spell(name));
  const instead = name === 'run_as_user' ? ` A user name goes in ${code(workload.spell('windows_options'))}.` : '';
  const opening = `${workload.title} runs on Windows, but`;
  if (isWritten) return { at, message: `${opening} sets the Linux-only ${field}.`, help: `Remove it.${instead}` };
  return {
    at,
    message: `${opening} the provider sends the Linux-only ${field} with every ${code('security_context')} of a container.`,
    help: `Remove the block, and put ${code('run_as_non_root')} or ${code('windows_options')} in the pod's own ${code('security_context')}.`,
  };
}

function declaredWindows(workload: Workload): Fault | undefined {
  const [field] = linuxFieldsOf(workload);
  const dropOs = `Drop the ${code('os')} block and keep the node selector, or use a manifest.`;
  if (field) {
    const fault = about(workload, field);
    return {
      ...fault,
      related: [{ at: workload.declaredOs, note: 'The OS is declared here.' }],
      consequence: 'The API server rejects the object at apply.',
      help: workload.isTyped ? `${fault.help} ${dropOs}` : fault.help,
    };
  }
  if (!workload.isTyped) return undefined;
  return {
    severity: 'warning',
    at: workload.declaredOs,
    message: `${workload.title} declares Windows as its OS, but the provider always sends the Linux-only ${code('share_process_namespace')}.`,
    consequence: 'The API server is likely to reject the object at apply.',
    help: dropOs,
  };
}

function undeclaredWindows(workload: Workload): Fault | undefined {
  const hasSelector = windowsEntry(knownSelector(workload)) !== undefined;
  // With Linux images, the selector is the fault.
  if ((workload.os.value ?? (hasSelector ? 'windows' : undefined)) !== 'windows') return undefined;
  const fields = linuxFieldsOf(workload);
  const isRefusedByGke = ({ name }: LinuxField) =>
    name === 'privileged' && hasSelector && workload.cluster?.platform === 'gke';
  const fatal = fields.find(
    (field) => (field.isTrue && linuxOnlyFields().fatal.includes(field.name)) || isRefusedByGke(field),
  );
  if (fatal)
    return { ...about(workload, fatal), severity: 'warning', consequence: 'The pod is refused, or does not start.' };
  const [idle] = fields;
  return (
    idle && { ...about(workload, idle), severity: 'note', consequence: 'Windows ignores it, so it protects nothing.' }
  );
}

const UNPRIVILEGED = block('security_context', 'privileged = false');

export const linuxSecurityContext = defineRule({
  id: 'workload-linux-security-context',
  severity: 'error',
  summary: 'A Windows pod must not set Linux-only security fields.',
  why:
    'With `os.name` set to `windows`, the API server rejects them at apply, some even when false. Without it, ' +
    '`privileged` and the host namespaces keep the pod from starting, and the rest silently protect nothing.',
  quiet:
    'For null values and empty lists, for `run_as_non_root` and `windows_options` on the pod, and for `host_network`. ' +
    'Only a warning or a note without `os.name`.',
  sources: ['https://kubernetes.io/docs/concepts/windows/intro/#compatibility-linux-similarities'],
  examples: {
    bad: examplePod(`${block('os', 'name = "windows"')}\n${exampleContainer(WINDOWS_2022_IMAGE, UNPRIVILEGED)}`),
    good: examplePod(exampleSelector('windows') + exampleContainer(WINDOWS_2022_IMAGE)),
  },

  subjects: workloadsOf,
  check(workload) {
    if (workload.declaredOs.value === 'windows') return found(declaredWindows(workload));
    return workload.declaredOs.isAbsent ? found(undeclaredWindows(workload)) : [];
  },
});
