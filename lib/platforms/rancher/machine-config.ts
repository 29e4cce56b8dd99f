import { oncePer } from '../../lazy.js';
import { Fields } from '../../pools/fields.js';
import { Setting } from '../../pools/setting.js';
import type { Instance } from '../../terraform/modules/instance.js';
import { referencesBehind, referencesOf } from '../../terraform/modules/references.js';
import { DRIVERS, THIRD_PARTY, VSPHERE, type Driver } from './data/drivers.js';
import type { MachineConfig } from './model.js';

export const MACHINE_CONFIG = 'rancher2_machine_config_v2';

export const machineConfigOf = oncePer((instance: Instance): MachineConfig => {
  const fields = Fields.ofBlock(instance.arguments);
  const driver = Setting.derived(() => driverIn(fields));
  const argument = (which: 'image' | 'size') =>
    Setting.derived(() => {
      const { block = '', [which]: name } = driver.value ?? {};
      if (name) return fields.block(block).string(name);
      return Setting.unknown(`no ${which} is known for its driver`, fields);
    });
  return {
    address: instance.address,
    origin: fields.declaration,
    instance,
    fields,
    driver,
    image: argument('image'),
    size: argument('size'),
    vsphere: fields.block(VSPHERE.block),
  };
});

function driverIn(fields: Fields): Setting<Driver> {
  const blocks = (fields.names ?? [])
    .filter((name) => name.endsWith('_config'))
    .map((name) => ({ name, presence: fields.block(name).presence }));
  // The driver blocks exclude each other, so one that is certainly there decides.
  const chosen =
    blocks.find(({ presence }) => presence.raw.kind === 'bool') ??
    blocks.find(({ presence }) => presence.raw.kind === 'unknown');
  if (!chosen) return Setting.unknown('its machine config has no driver block', fields);
  return chosen.presence.map(() => DRIVERS.find(({ block }) => block === chosen.name) ?? THIRD_PARTY);
}

export const driverOfKind = (kind: string): Driver => DRIVERS.find((driver) => driver.kind === kind) ?? THIRD_PARTY;

/** The resource of a type that a setting is an attribute of. */
export const targetOf = ({ raw }: Setting<unknown>, type: string): Instance | undefined =>
  referencesOf(raw).find(({ target }) => target.type === type)?.target;

/** The config that a pool's `machine_config` refers to. Some roots cut the name out of its `id`, which is `NAMESPACE/NAME`. */
export function configNamedBy(name: Setting<string>, kind: Setting<string>): MachineConfig | undefined {
  const named = targetOf(name, MACHINE_CONFIG);
  if (named) return machineConfigOf(named);
  const ofKind = targetOf(kind, MACHINE_CONFIG);
  const behind = ofKind ? referencesBehind(name.raw) : [];
  const isFromId =
    behind.some(({ attribute }) => attribute === 'id') && behind.every(({ target }) => target === ofKind);
  return ofKind && isFromId ? machineConfigOf(ofKind) : undefined;
}

/** The image and size of a pool, which are those of its config. */
export function machinesOf(config: MachineConfig | undefined, reference: Setting<string>) {
  const elsewhere = Setting.unknown('it is set outside this root', reference);
  return { image: config?.image ?? elsewhere, size: config?.size ?? elsewhere };
}
