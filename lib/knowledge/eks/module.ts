// How terraform-aws-modules/eks/aws differs between releases.
import type file from '#knowledge/eks/module.json';
import type { InputRow, ModuleCall } from '../../resources/index.js';
import { knowledge } from '../file.js';
import type { ImageFamily } from './service.js';

/** Something that only some releases do. */
type Behaviour = keyof typeof file.facts.behaviours;

/** `worker` and `node-group` are the self-managed and managed groups of releases before 18. */
export type GroupKind = 'managed' | 'self-managed' | 'worker' | 'node-group';

/** Whose launch template a group uses: the module's, one that the caller names, or none. */
export type TemplateOwner = 'module' | 'caller' | 'nobody';

/** A map or list of groups, or without `input` a submodule that is one group. In an address, `[]` is the key. */
export interface GroupCollection {
  readonly kind: GroupKind;
  readonly releases: string;
  readonly folder: string;
  readonly input?: string;
  readonly defaults?: string;
  readonly address: string;
  readonly template: { readonly type: string; readonly address: string; readonly inputs?: InputRow[] };
}

/** `handedDown` maps the call's inputs to a group's keys. The other tables start from those keys. */
interface GroupTables extends Record<'handedDown' | 'choices' | 'pool' | 'template' | 'mixedInstances', InputRow[]> {
  readonly type: string;
  /** The module's own `ignore_changes`. */
  readonly ignores: readonly string[];
  /** The keys that go into its bootstrap script. */
  readonly scripts: readonly string[];
}

export const eksModuleFacts = knowledge<{
  behaviours: Record<Behaviour, string>;
  awsProvider: Record<string, string>;
  call: InputRow[];
  cluster: InputRow[];
  collections: GroupCollection[];
  groups: Record<GroupKind, GroupTables>;
  familyByPlatform: Record<string, ImageFamily>;
  /** Patterns of the types whose script only later releases of 20 know. The others fall back on `platform`. */
  lateAmiTypes: Record<string, string>;
}>('eks/module');

export const behaves = ({ version }: ModuleCall, behaviour: Behaviour): boolean =>
  version.always(eksModuleFacts().behaviours[behaviour]);

export const knowsAmiType = ({ version }: ModuleCall, amiType: string): boolean =>
  Object.entries(eksModuleFacts().lateAmiTypes).every(
    ([types, since]) => !amiType.match(types) || version.always(since),
  );

/** A setting that is wrong in a pool, its launch template, or its group in the module. */
export interface Mistake {
  /** Whose keys it names. A `group` has those of its own `entry` and the caller's defaults. */
  readonly of: 'pool' | 'template' | 'group' | 'entry';
  /** Each is a fault when it is not empty, or else when its value `matches` a pattern. */
  readonly keys: readonly string[];
  readonly matches?: string;
  /** None of these keys may be set. */
  readonly unless?: readonly string[];
  /** This keeps it to groups of the module, and the next four to some of those. */
  readonly kinds?: readonly GroupKind[];
  readonly releases?: string;
  readonly family?: ImageFamily;
  readonly templateOwners?: readonly TemplateOwner[];
  readonly onlyIfCertain?: true;
  /** The finding points at this block in place of the key. */
  readonly block?: string;
  /** Follows the pool's name. `{value}` is what the key holds, and `{key}` the key, as in `clause`. */
  readonly says: string;
  readonly consequence: string;
  readonly help: string;
  readonly clause?: string;
  readonly severity?: 'warning';
  readonly supersedes?: readonly string[];
}

export type RuleWithRows =
  'eks-ignored-key' | 'eks-launch-template-conflict' | 'eks-platform-mismatch' | 'eks-windows-edition-swapped';

export const mistakes = knowledge<Record<RuleWithRows, readonly Mistake[]>>('eks/mistakes');
