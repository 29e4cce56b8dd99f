import type { Role } from '../model.js';
import { roleOf, roleOfModule, roleOfProfile } from '../roles.js';
import type { Entry } from './entries.js';

/** The role of a group of a release from 18: one that the module makes for it, or the caller's. */
export function roleOfGroup({ call, kind, input, own, keys }: Entry): Role {
  // The module has an output for each of its maps of groups, under the input's name.
  const exported = roleOfModule(call.instance, [input ? `${input}.${own.key ?? '*'}.iam_role` : 'iam_role']);
  const isManaged = kind === 'managed';
  const creates = keys.bool(isManaged ? 'create_iam_role' : 'create_iam_instance_profile').or(true).raw;
  if (creates.kind !== 'bool') return { ...exported, isDistinct: false };
  if (creates.value) return exported;
  const named = roleOf(keys.string('iam_role_arn'));
  const given = isManaged || named.aliases.length > 0 ? named : roleOfProfile(keys.string('iam_instance_profile_arn'));
  return { ...given, aliases: [...given.aliases, ...exported.aliases] };
}
