import { behaves } from '../../../knowledge/eks/module.js';
import { familyOfAmiType } from '../../../knowledge/eks/service.js';
import {
  certainlyIncludes,
  defineRule,
  file,
  isEmpty,
  isFilled,
  certainStart,
  madeWindows,
  textsIn,
  titleOf,
} from '../../../rules/index.js';
import type { Fault, Setting } from '../../../rules/index.js';
import { launchTemplate, nodeGroup, USES_TEMPLATE, WINDOWS } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool } from '../model.js';
import { moduleIssue, releaseChosen, TEMPLATE_GUIDE, templateUsed } from '../quirks/citations.js';
import { userDataOf } from '../quirks/user-data.js';

const LINUX_START = /^\s*(#!|#cloud-config|MIME-Version|Content-Type: multipart)/i;
const BARE_SCRIPT_START = /^\s*(#!|<powershell>)/;

type Flaw = Omit<Fault, 'consequence'>;

const example = (script: string) =>
  file(launchTemplate(`user_data = base64encode("${script}")`), nodeGroup(WINDOWS, USES_TEMPLATE));

export const userDataFormat = defineRule({
  id: 'eks-user-data-format',
  severity: 'error',
  summary: "A managed pool's user data must be PowerShell on Windows, and MIME multipart on Amazon Linux.",
  why:
    'On a stock image EKS merges its own bootstrap script into the user data, and refuses the node group when it ' +
    'cannot. The EKS module writes such user data itself when `platform` is left at Linux for a Windows group, and ' +
    'when `enable_bootstrap_user_data` is on without an `ami_id`.',
  quiet:
    'With a custom image, on Bottlerocket, when the start of the user data is unknown, and for a group of the module that brings its own script.',
  sources: [TEMPLATE_GUIDE, moduleIssue(1875)],
  examples: { bad: example('#!/bin/bash\\necho ready'), good: example('<powershell>echo ready</powershell>') },

  subjects: eks.pools,
  *check(pool) {
    const template = pool.kind === 'managed' ? pool.template.value : undefined;
    if (!template || !pool.customImage.isAbsent) return;
    const family = pool.amiType.map(familyOfAmiType).or('AL2').value;
    if (family === undefined || family === 'Bottlerocket') return;
    const isWindows = family === 'Windows';
    const flaw = template.madeBy ? byModule(pool, isWindows) : inTemplate(pool, userDataOf(template), isWindows);
    const format = isWindows ? 'valid PowerShell' : 'in MIME multipart format';
    const consequence = `The plan passes, and apply fails with \`Ec2LaunchTemplateInvalidConfiguration\`, since the user data is not ${format}.`;
    if (flaw) yield { ...flaw, consequence };
  },
});

function inTemplate(pool: EksPool, userData: Setting<string>, isWindows: boolean): Flaw | undefined {
  // A known start decides, so the unknown rest is not read, which would list it as not checked.
  const start = (userData.reason !== undefined && textsIn(userData)[0]?.trim()) || certainStart(userData);
  if (isWindows && LINUX_START.test(start) && !certainlyIncludes(userData, '<powershell>')) {
    return {
      at: userData,
      related: [madeWindows(pool), templateUsed(pool)],
      message: `${titleOf(pool)} has user data that is written for Linux.`,
      help: 'Give the pool a launch template of its own, with PowerShell between `<powershell>` tags or without user data.',
    };
  }
  if (isWindows || !BARE_SCRIPT_START.test(start)) return undefined;
  const isPowerShell = start.includes('<powershell>');
  return {
    at: userData,
    related: [{ at: pool.amiType, note: 'This gives the pool a stock Amazon Linux image.' }, templateUsed(pool)],
    message: `${titleOf(pool)} has a bare ${isPowerShell ? 'PowerShell' : 'shell'} script as its user data.`,
    help: isPowerShell
      ? 'Set a Windows `ami_type`, or give this pool a launch template without that script.'
      : 'Wrap a shell script in a MIME multipart document, as the data source `cloudinit_config` does with `gzip = false`.',
  };
}

function byModule(pool: EksPool, isWindows: boolean): Flaw | undefined {
  if (pool.group?.kind !== 'managed') return undefined;
  const { call, keys, family } = pool.group;
  const [bootstraps, script] = [keys.bool('enable_bootstrap_user_data'), keys.string('pre_bootstrap_user_data')];
  const cause = bootstraps.value ? bootstraps : isWindows && isFilled(script) && script;
  if (!cause || family.value !== 'AL2' || !isEmpty(keys.string('user_data_template_path'))) return undefined;
  if (isWindows) {
    return {
      at: cause,
      related: [madeWindows(pool), { at: family, note: '`platform` is left at Linux here.' }, releaseChosen(call)],
      message: `${titleOf(pool)} gets Linux user data from the module, because its \`platform\` is not \`windows\`.`,
      help: 'Set `platform = "windows"` in the group.',
      supersedes: behaves(call, 'listsManagedGroupsAsLinux') ? [] : ['eks-windows-node-auth'],
    };
  }
  return {
    at: bootstraps,
    related: [{ at: pool.customImage, note: 'The group has no `ami_id`.' }, releaseChosen(call)],
    message: `${titleOf(pool)} sets \`enable_bootstrap_user_data\` without an \`ami_id\`, so the module gives it a bare shell script as user data.`,
    help: 'Remove `enable_bootstrap_user_data`: EKS bootstraps a stock image by itself.',
    fix: { setting: bootstraps, to: false, disrupts: true },
  };
}
