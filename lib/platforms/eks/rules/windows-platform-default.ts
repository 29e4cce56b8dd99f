import { behaves } from '../../../knowledge/eks/module.js';
import { block, defineRule, isEmpty, listed, nameOf, type Fault } from '../../../rules/index.js';
import { eksModule } from '../examples.js';
import { eks } from '../index.js';
import type { EksCluster, EksPool } from '../model.js';
import { moduleIssue, releaseChosen } from '../quirks/citations.js';

const example = (entry: string) =>
  eksModule(
    '17.0.2',
    block('workers_group_defaults =', 'platform = "windows"'),
    `worker_groups = [\n  { name = "system", platform = "linux" },\n  { ${entry} },\n]`,
  );

export const windowsPlatformDefault = defineRule({
  id: 'eks-windows-platform-default',
  severity: 'error',
  summary: 'In releases 16.1.0 to 17.0.2 of the EKS module, some worker group must itself say that it is Windows.',
  why:
    'These releases look up the Windows image only when an entry of `worker_groups` or ' +
    '`worker_groups_launch_template` says `platform = "windows"`. An entry that only inherits Windows from ' +
    '`workers_group_defaults` gets an empty image id. The plan passes, and apply fails once the cluster is built.',
  quiet:
    'When any entry of either list names Windows, when the defaults give `ami_id_windows`, and when the lists are ' +
    'not wholly known.',
  sources: [moduleIssue(1410)],
  examples: { bad: example('name = "iis"'), good: example('name = "iis", platform = "windows"') },

  subjects: eks.clusters,
  *check(cluster, { before }) {
    const blank = blankGroupsOf(cluster);
    // One edit cures them all, so they share a finding; but a group that a change adds to them is a new fault.
    const old = new Set(before ? blankGroupsOf(before).map(nameOf) : []);
    const added = old.size > 0 && blank.length > old.size ? blank.filter((pool) => !old.has(nameOf(pool))) : [];
    const kept = blank.filter((pool) => !added.includes(pool));
    yield* faultOf(kept);
    yield* faultOf(added, 'added');
  },
});

function blankGroupsOf({ resource, pools }: EksCluster): EksPool[] {
  const call = resource.madeBy?.call;
  if (!call || !behaves(call, 'windowsLookupIgnoresDefaults')) return [];
  const defaults = call.inputs.block('workers_group_defaults');
  if (defaults.string('platform').value !== 'windows' || !isEmpty(defaults.string('ami_id_windows'))) return [];

  const lists = [call.inputs.list('worker_groups'), call.inputs.list('worker_groups_launch_template')];
  const platforms = lists.flatMap(({ items }) => items).map((entry) => entry.string('platform'));
  if (lists.some(({ gap }) => gap) || platforms.some((own) => own.isUnknown || own.value === 'windows')) return [];
  return pools.filter(
    ({ group }) => group?.kind === 'worker' && group.family.value === 'Windows' && group.own.string('ami_id').isAbsent,
  );
}

function* faultOf(blank: readonly EksPool[], clause?: string): Generator<Fault> {
  if (!blank[0]?.group) return;
  const { call } = blank[0].group;
  const inherited = call.inputs.string('workers_group_defaults.platform');
  const who = blank.length === 1 ? 'Worker group' : 'Each of the worker groups';
  yield {
    clause,
    at: blank[0],
    related: [{ at: inherited, note: 'Windows is inherited from here.' }, releaseChosen(call)],
    message: `${who} ${listed(blank.map(nameOf))} only inherits \`platform = "windows"\`, so release ${call.version.toString()} of the module gives it an empty image id.`,
    consequence:
      'The plan passes. Apply builds the cluster and then fails on the group, as with `Cannot fetch root device name for blank AMI ID`.',
    help: 'Write `platform = "windows"` in the entry itself, or move to release 17.0.3 or later.',
  };
}
