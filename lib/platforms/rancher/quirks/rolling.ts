// Rancher hashes a machine config's values into the name of the pool's machine template, so a change to any of them
// rolls the pool. Source: `createMachineTemplateHash` in
// https://github.com/rancher/rancher/blob/v2.12.0/pkg/controllers/provisioningv2/provisioningcluster/template.go
import { isSameObject, nameOf, replacementsByRows, type Conditions, type Disruption } from '../../../model/index.js';
import { code, listed } from '../../../prose.js';
import { printableName, viewOf } from '../../../resources/index.js';
import type { MachineConfig, RancherPool } from '../model.js';
import { THIRD_PARTY } from './machine-config.js';
import { hasMachines } from './machine-pools.js';

/** Their values stay out of messages even when the root does not mark them. */
const SECRET = /password|secret|token|key|_pass$|auth_|user_?data|custom_data|cloud_?(config|init)/;

/** At most one disruption, since the machines roll once however many values change. */
export function configRolls(before: RancherPool, now: RancherPool): Disruption[] {
  const change = hasMachines(before) && hasMachines(now) && configChange(before, now);
  if (!change) return [];
  const isUndrained = now.resource.fields.bool('drain_before_delete').or(false).value === false;
  return [
    {
      ...change,
      consequence: `The plan shows an update in place, but Rancher then replaces every machine of the pool in a rolling update${isUndrained ? ', without draining them' : ''}.`,
      help: `${isUndrained ? 'Set `drain_before_delete = true` on the pool first, or' : 'To choose when workloads move,'} add a second pool with a config of its own, and remove this one afterwards.`,
    },
  ];
}

function configChange(before: RancherPool, now: RancherPool): Disruption | undefined {
  const [old, config] = [before.config, now.config];
  if (!old || !config) return undefined;
  if (isSameObject(old, config.resource)) {
    const changes = changedValues(old, config);
    const [first, second] = changes;
    return first && second ? { ...first, message: `Changing ${namesOf(changes)} cycles pool ${nameOf(now)}.` } : first;
  }

  // Pools without a known name are matched by position, so these two may be different pools.
  if (printableName(now.name) === undefined || now.resource.ignores('machine_config.name')) return undefined;
  const changes = changedValues(old, { ...config, resource: viewOf(config.resource, { ignoredPaths: [] }) });
  if (changes.length === 0) return undefined;
  return {
    effect: 'cycles',
    argument: 'machine_config',
    at: now.resource.fields.string('machine_config.name'),
    message: `Switching to ${code(config.address)}, which differs in ${namesOf(changes)}, cycles pool ${nameOf(now)}.`,
  };
}

const namesOf = (changes: readonly Disruption[]): string => listed(changes.map(({ argument }) => code(argument)));

function changedValues(old: MachineConfig, config: MachineConfig): Disruption[] {
  const [oldDriver, driver] = [old.driver.value, config.driver.value];
  if (!oldDriver || !driver || driver === THIRD_PARTY) return [];
  const { block, defaults } = driver;
  if (oldDriver !== driver)
    return config.resource.ignores(block) ? [] : [{ effect: 'cycles', argument: block, at: config.driver }];

  const names = new Set([config, old].flatMap(({ resource }) => resource.fields.block(block).names ?? []));
  return [...names].flatMap((name) => {
    const usual = [Object.hasOwn(defaults, name) ? defaults[name] : [], 'false', '0'].flat();
    // An omitted argument may stand for any default that it has had.
    const conditions: Conditions = {
      isNoDefault: ({ was, is }) => (was !== '' && is !== '') || !usual.includes(was + is),
    };
    const row = { arguments: [`${block}.${name}`], effect: 'cycles', when: 'isNoDefault' } as const;
    const found = replacementsByRows(old.resource, config.resource, [row], conditions);
    return found.map((one) => (SECRET.test(name) ? { ...one, values: undefined } : one));
  });
}
