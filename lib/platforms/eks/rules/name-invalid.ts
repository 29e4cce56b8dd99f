import { UNIQUE_ID_LENGTH } from '../../../knowledge/names.js';
import {
  code,
  defineRule,
  found,
  isPool,
  mayBeSet,
  nameFlaw,
  nameRequirement,
  poolNames,
  titleOf,
  type Fault,
  type NameSuffix,
  type Setting,
} from '../../../rules/index.js';
import { eksModule, managedGroups } from '../examples.js';
import { eks } from '../index.js';
import type { EksCluster, EksPool } from '../model.js';
import { moduleIssue } from '../quirks/citations.js';
import { namesMadeForCluster, namesMadeForGroup, type MadeName } from '../quirks/derived-names.js';

const { duplicateName } = poolNames<EksPool>(
  ({ kind, isCertain, fixedName, cluster }) =>
    kind === 'managed' && isCertain && fixedName.peek !== undefined && cluster?.isCertain !== false,
);

/** The name of a managed group as it is written. Nothing when it is not known whether that is a prefix. */
function writtenName({ resource, group, fixedName }: EksPool): [Setting<string>, NameSuffix?] | undefined {
  const usesPrefix = group?.choices.bool('use_name_prefix').peek;
  if (group && usesPrefix) return [group.name, { text: '-', generated: UNIQUE_ID_LENGTH, by: 'the module' }];
  if (mayBeSet(fixedName) && fixedName.peek !== '') return [fixedName];
  const prefix = resource.fields.string('node_group_name_prefix');
  return group ? undefined : [prefix, { generated: UNIQUE_ID_LENGTH, by: 'the provider' }];
}

function malformedGroup(pool: EksPool): Fault | undefined {
  const [name, suffix] = (pool.kind === 'managed' ? writtenName(pool) : undefined) ?? [];
  const flaw = name && nameFlaw(name, 'node group', suffix);
  if (!flaw) return undefined;
  const otherWay = pool.group && suffix ? ' With `use_name_prefix = false` nothing is added.' : '';
  return {
    clause: 'name',
    at: name,
    message: `${titleOf(pool)} has a name that ${flaw}.`,
    consequence: 'The name is refused, at the latest at apply.',
    help: `Use ${nameRequirement('node group', suffix)}.${otherWay}`,
  };
}

function malformedMadeName(title: string, { row, name, suffix }: MadeName, isInList: boolean): Fault | undefined {
  const flaw = nameFlaw(name, row.kind, suffix);
  if (!flaw) return undefined;
  const ownName = `Set ${code(row.input)} to ${nameRequirement(row.kind, { ...suffix, text: suffix.generated ? '-' : '' })}`;
  const help =
    flaw.startsWith('is longer') && suffix.generated
      ? `${ownName}, or set ${code(`${row.prefixSwitch} = false`)}.`
      : `${ownName}.`;
  return {
    clause: row.clause,
    at: name,
    message: `${title} gives its ${row.kind} a name that ${flaw}.`,
    consequence: 'The plan fails.',
    help:
      isInList && row.prefersKey ? `Give the groups as a map: in a list, their keys are 0, 1 and so on. ${help}` : help,
  };
}

function faultsOfPool(pool: EksPool): Fault[] {
  const duplicate = duplicateName(pool);
  const isInList = typeof pool.group?.own.key === 'number';
  return found(
    malformedGroup(pool) ?? (duplicate && { ...duplicate, clause: 'duplicate' }),
    ...namesMadeForGroup(pool).map((made) => malformedMadeName(titleOf(pool), made, isInList)),
  );
}

const faultsOfCluster = (cluster: EksCluster): Fault[] =>
  found(...namesMadeForCluster(cluster).map((made) => malformedMadeName(titleOf(cluster), made, false)));

const example = (...lines: string[]) =>
  eksModule('~> 20.0', managedGroups(`general-purpose-on-demand = { ${lines.join(', ')} }`));

export const eksNameInvalid = defineRule<EksCluster | EksPool>({
  id: 'eks-name-invalid',
  severity: 'error',
  summary: 'The names of a node group, and of the roles and launch templates that the module makes, must fit.',
  why: "A prefix gets 26 more characters. The module names a group's role `NAME-eks-node-group-`, which leaves 22 characters for the name, or 26 in a self-managed group. Its cluster's role leaves 29. A launch template is named after the group's key, so the keys of a list are too short. Two managed groups of one cluster cannot have the same name.",
  quiet:
    'On a partly unknown name whose known parts fit, and on a role or template that the module does not make or that has a name of its own.',
  sources: [moduleIssue(1990), moduleIssue(2852), moduleIssue(2555)],
  examples: { bad: example(), good: example('iam_role_use_name_prefix = false') },

  subjects: (site) => [...eks.clusters(site), ...eks.pools(site)],
  check: (subject) => (isPool(subject) ? faultsOfPool(subject) : faultsOfCluster(subject)),
});
