import { defineRule } from '../../../rules/index.js';
import { eksModule, selfManagedGroups, WINDOWS } from '../examples.js';
import { eks } from '../index.js';
import { moduleIssue } from '../quirks/citations.js';
import { mistakesIn } from '../quirks/mistakes.js';

const example = (version: string) => eksModule(version, selfManagedGroups('system = {}', `iis = { ${WINDOWS} }`));

export const windowsEditionSwapped = defineRule({
  id: 'eks-windows-edition-swapped',
  severity: 'warning',
  summary: 'Releases 20.9.0 to 21.24.0 of the EKS module swap Windows Core and Full for self-managed groups.',
  why: "The module's table of images has the two editions of Windows Server 2019 and 2022 the wrong way round.",
  quiet: 'With an `ami_id`, for Windows Server 2025, and for managed groups, whose image EKS picks.',
  sources: [moduleIssue(3736), moduleIssue(3737)],
  examples: { bad: example('21.19.0'), good: example('21.24.1') },

  subjects: eks.pools,
  check: (pool) => mistakesIn(pool, 'eks-windows-edition-swapped'),
});
