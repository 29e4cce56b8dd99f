import { behaves } from '../../../knowledge/eks/module.js';
import { familyOfImageName, osOfAmiType, osOfFamily } from '../../../knowledge/eks/service.js';
import { code, defineRule, imageOfOtherOs, isEmpty, nameOf, otherOsThanMeant, textsIn } from '../../../rules/index.js';
import type { Fault } from '../../../rules/index.js';
import { eksModule, managedGroups, WINDOWS } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool, ModuleGroup } from '../model.js';
import { moduleIssue, releaseChosen } from '../quirks/citations.js';
import { mistakesIn } from '../quirks/mistakes.js';

const example = (keys: string) => eksModule('~> 21.0', managedGroups(`iis = { ${keys} }`));

export const platformMismatch = defineRule({
  id: 'eks-platform-mismatch',
  severity: 'error',
  summary: 'A group of the EKS module must get the image and the bootstrap script of the OS that it asks for.',
  why:
    'The module picks the image and the script by different keys, and which ones has changed between releases. ' +
    '`platform = "windows"` never picks an image from release 18 on, and a self-managed group reads `ami_type` only ' +
    'from 20.9.0, where its default overrides `platform`. The group then comes up with another system without a ' +
    'word, or runs the script of another and never joins. Release 21 has no script for the type `CUSTOM`, and stops the plan.',
  quiet:
    "For a group with a launch template of the caller's, and for the script when the group brings its own. Only a " +
    'warning when a Linux `ami_type` is written beside `platform = "windows"`, which may be a leftover, and when ' +
    'a group gets another Linux than it asks for.',
  sources: [moduleIssue(2647), moduleIssue(717), moduleIssue(3509)],
  examples: { bad: example('platform = "windows"'), good: example(WINDOWS) },

  subjects: eks.pools,
  check(pool) {
    const { group } = pool;
    if (!group || group.kind === 'node-group') return [];
    const mistakes = mistakesIn(pool, 'eks-platform-mismatch');
    if (mistakes.length > 0) return mistakes;
    const fault = linuxImage(pool, group) ?? wrongScript(pool, group) ?? otherLinuxScript(pool, group);
    if (!fault || group.templateOwner.value === 'caller' || group.templateOwner.isUnknown) return [];
    return [{ ...fault, related: [...(fault.related ?? []), releaseChosen(group.call)] }];
  },
});

function linuxImage(pool: EksPool, { kind, call, keys }: ModuleGroup): Fault | undefined {
  if (kind === 'worker') return undefined;
  const [platform, amiType] = [keys.string('platform'), keys.string('ami_type')];
  const typeOs = amiType.map(osOfAmiType);
  const ignoresType = kind === 'self-managed' && behaves(call, 'platformDecidesFamily');
  const wish = platform.value === 'windows' ? platform : ignoresType && typeOs.value === 'windows' && amiType;
  if (!wish || !(ignoresType || amiType.isAbsent || typeOs.value === 'linux')) return undefined;
  if (!isEmpty(keys.string('ami_id'))) return undefined;

  const namesLinux = !ignoresType && !amiType.isAbsent;
  const needsPlatform = behaves(call, 'platformDecidesFamily');
  const type = '`ami_type` to a Windows type, such as `WINDOWS_CORE_2022_x86_64`';
  const sign = { at: wish, fact: `asks for Windows by ${code(wish.name ?? '')}` };
  const fact = 'that does not pick its image in this release of the module, so it gets a Linux one';
  return {
    ...otherOsThanMeant(pool, sign, { at: namesLinux ? amiType : call.version, fact }),
    clause: 'image',
    severity: namesLinux ? 'warning' : 'error',
    consequence: 'No Windows node ever joins the cluster, and neither the plan nor the apply says why.',
    help: ignoresType
      ? 'Set `platform = "windows"` and give a Windows image as `ami_id`, or move to release 20.9.0 or later and use `ami_type`.'
      : `Set ${type}${needsPlatform ? '' : ', and remove `platform`'}.`,
    supersedes: namesLinux ? [] : ['eks-ami-kubernetes-version', 'eks-ami-architecture'],
  };
}

function wrongScript(pool: EksPool, { kind, call, keys, choices, family }: ModuleGroup): Fault | undefined {
  if (kind === 'managed' && keys.bool('enable_bootstrap_user_data').value !== true) return undefined;
  if (!pool.customImage.value?.os) return undefined;
  const declared = family.map(osOfFamily);
  const imageOs = pool.customImage.map(({ os }) => os);
  const mismatch = imageOfOtherOs(pool, declared, imageOs);
  if (!mismatch || !isEmpty(choices.string('own_script'))) return undefined;
  const key = behaves(call, 'platformDecidesFamily') ? 'platform' : 'ami_type';
  return {
    ...mismatch,
    clause: 'script',
    consequence: "The module writes the other system's bootstrap script, so the nodes boot and never join the cluster.",
    help: `Set ${code(key)} to suit the image, since it picks the script, or give an image of the other OS.`,
    supersedes: ['eks-windows-node-auth', 'eks-windows-root-volume'],
  };
}

function otherLinuxScript(pool: EksPool, { kind, call, keys, choices, family }: ModuleGroup): Fault | undefined {
  const image = familyOfImageName(pool.customImage.peek?.name ?? '');
  if (!image || (kind === 'managed' && keys.bool('enable_bootstrap_user_data').value !== true)) return undefined;
  if (!family.value || family.value === image || !isEmpty(choices.string('own_script'))) return undefined;
  const before = ['pre_bootstrap_user_data', 'pre_userdata'].flatMap((key) => textsIn(keys.value(key)));
  if (before.some((text) => text?.includes('nodeadm'))) return undefined;
  const platform = keys.string('platform');
  const key = behaves(call, 'platformDecidesFamily') ? 'platform' : 'ami_type';
  return {
    clause: 'linux-script',
    at: platform.peek ? platform : pool.customImage,
    related: [{ at: family, note: 'This picks the script.' }],
    message: `Group ${nameOf(pool)} has an image of ${image}, and the module writes it the bootstrap script of ${family.value}.`,
    consequence: 'The machines boot and never join the cluster.',
    help: `Set ${code(key)} to suit the image, even beside an \`ami_id\`.${key === 'ami_type' && platform.peek ? ' It overrides `platform`.' : ''}`,
  };
}
