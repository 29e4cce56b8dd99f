import type { Role } from '../model.js';
import { roleOf, roleOfModule, roleOfProfile, UNKNOWN_ROLE } from '../roles.js';
import type { Entry } from './entries.js';
import { isSubmodule } from './source.js';

/** The role of a group of a release from 18: one that the module makes for it, or the caller's. */
export function roleOfGroup({ call, kind, keys, address }: Entry): Role {
  const isManaged = kind === 'managed';
  const creates = keys.bool(isManaged ? 'create_iam_role' : 'create_iam_instance_profile').or(true).raw;
  if (creates.kind !== 'bool') return UNKNOWN_ROLE;
  if (!creates.value) {
    const named = roleOf(keys.string('iam_role_arn'));
    return isManaged || named.aliases.length > 0 ? named : roleOfProfile(keys.string('iam_instance_profile_arn'));
  }
  return isSubmodule(call) ? roleOfModule(call.instance, ['iam_role']) : { aliases: [address], isDistinct: true };
}
