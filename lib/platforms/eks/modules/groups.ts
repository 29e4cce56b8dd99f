// Which groups a call of the module has, and what the module decides for each.
import { behaves, knowsAmiType, eksModuleFacts, type GroupCollection } from '../../../knowledge/eks/module.js';
import { familyOfAmiType, type ImageFamily } from '../../../knowledge/eks/service.js';
import { oncePer } from '../../../lazy.js';
import { gapAmong, isEmpty, mapped, mappingAt, poolEntriesIn, Setting } from '../../../resources/index.js';
import type { Fields, ModuleCall, Resource } from '../../../resources/index.js';
import type { ModuleGroup } from '../model.js';
import { choicesOfCall, isSwitchedOff } from './calls.js';

const groupsByKeys = oncePer<ModuleCall, Map<Fields, ModuleGroup>>(() => new Map());

/** The group that a pool, launch template or access entry is made for. */
export const groupOf = ({ madeBy }: Resource): ModuleGroup | undefined =>
  madeBy && groupsByKeys(madeBy.call).get(madeBy.keys);

/** Those that are not certainly switched off. */
export const groupsOf = oncePer((call: ModuleCall): readonly ModuleGroup[] => {
  if (isSwitchedOff(call)) return [];
  const { inputs, folder, version } = call;
  const collections = eksModuleFacts().collections.filter(
    (one) => one.folder === folder && version.always(one.releases),
  );
  return collections.flatMap((collection) => {
    const entries = collection.input ? poolEntriesIn(call, collection.input) : [inputs];
    return entries.flatMap((own) => groupFrom(call, collection, own));
  });
});

function groupFrom(call: ModuleCall, collection: GroupCollection, own: Fields): ModuleGroup[] {
  const { inputs, owner, version } = call;
  const { kind, input, defaults } = collection;
  const tables = eksModuleFacts().groups[kind];
  const nullWins = behaves(call, 'groupsHaveDefaults');
  const keys = defaults && nullWins ? own.inheriting(inputs.block(defaults), { nullWins }) : own;
  const handedDown = input ? mapped(inputs, mappingAt(tables.handedDown, version)) : inputs;
  const passed = input ? keys.inheriting(handedDown, { nullWins }) : keys;
  const choices = mapped(passed, mappingAt(tables.choices, version));

  const switches = [choicesOfCall(call).bool('create'), choices.bool('create_autoscaling_group')];
  if (behaves(call, 'groupsHaveSwitch')) switches.push(own.bool('create'));
  if (switches.some(({ peek }) => peek === false)) return [];
  const undecided = gapAmong(switches);
  owner.root.notePartlyKnown(owner, input ?? 'create', undecided);

  const name = (kind === 'node-group' ? keys : own).string('name');
  const family = Setting.derived(() => familyOf(group));
  const group: ModuleGroup = {
    ...{ call, kind, collection, own, keys, passed, choices },
    isCertain: !undecided,
    name: own.key === undefined ? name : name.or(String(own.key)),
    clusterName: handedDown.string('cluster_name'),
    amiType: kind === 'worker' ? family.flatMap(() => amiTypeOfWorker(call, family)) : choices.string('ami_type'),
    family,
    templateOwner: Setting.derived(() => templateOwnerOf(group)),
  };
  groupsByKeys(call).set(keys, group);
  return [group];
}

function familyOf({ call, choices }: ModuleGroup): Setting<ImageFamily> {
  const families = new Map(Object.entries(eksModuleFacts().familyByPlatform));
  const byPlatform = choices.string('platform').map((platform) => families.get(platform));
  if (behaves(call, 'platformDecidesFamily')) return byPlatform;
  const amiType = choices.string('ami_type');
  if (!behaves(call, 'platformIsFallback')) return amiType.map(familyOfAmiType);
  if (amiType.isAbsent || amiType.value === 'CUSTOM') return byPlatform;
  return amiType.map((type) => (knowsAmiType(call, type) ? familyOfAmiType(type) : undefined));
}

function amiTypeOfWorker({ inputs }: ModuleCall, family: Setting<ImageFamily>): Setting<string> {
  const isWindows = family.value === 'Windows';
  const filter = inputs.string(isWindows ? 'worker_ami_name_filter_windows' : 'worker_ami_name_filter');
  if (!isEmpty(filter)) return Setting.unknown('the image is looked up by a filter of your own', filter);
  return Setting.fixed(isWindows ? 'WINDOWS_CORE_2019_x86_64' : 'AL2_x86_64', family);
}

function templateOwnerOf({ call, kind, choices }: ModuleGroup): ModuleGroup['templateOwner'] {
  const [uses, named] = [choices.bool('use_custom_launch_template').or(true), choices.string('launch_template_id')];
  if (!uses.value) return uses.map(() => 'nobody');
  if (kind === 'node-group' && !isEmpty(named)) return named.implying('caller');
  const mayHaveNone = kind === 'node-group' || (kind === 'managed' && behaves(call, 'templateIsNamed'));
  const other = mayHaveNone && isEmpty(named) ? 'nobody' : 'caller';
  return choices.bool('create_launch_template').map((creates) => (creates ? 'module' : other));
}

/** Up to 20, a key that is there and null is passed on as it is, in place of any default. */
export const isNulled = ({ call, keys }: ModuleGroup, key: string): boolean =>
  behaves(call, 'groupsHaveDefaults') && keys.value(key).isAbsent && keys.has(key);

/** A self-managed group of an older release, whose Linux image is Amazon Linux 2 for x86 whatever the type says. */
export const ignoresAmiType = (group: ModuleGroup | undefined): boolean =>
  group?.kind === 'self-managed' && behaves(group.call, 'platformDecidesFamily');
