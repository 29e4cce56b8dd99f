import { aksFacts } from '../../../knowledge/aks/service.js';
import { code, defineRule, file, found, nameFlaw, nameRequirement, shown, titleOf } from '../../../rules/index.js';
import type { Fault } from '../../../rules/index.js';
import { pool } from '../examples.js';
import { aks } from '../index.js';
import type { AksPool } from '../model.js';
import { duplicateName, mayRotate, suffixChosen, suffixLength } from '../quirks/names.js';

function malformed(pool: AksPool, clause: 'name' | 'temporary-name'): Fault | undefined {
  const [name, generated] = clause === 'name' ? [pool.name, suffixLength(pool)] : [pool.rotationName, 0];
  const suffix = generated ? { generated, by: 'the module' } : undefined;
  const isWindows = pool.os.peek === 'windows';
  // `aks-windows-name-length` speaks for the length of a Windows name.
  const flaw = nameFlaw(name, 'aks pool', suffix, isWindows ? Infinity : undefined);
  if (!flaw) return undefined;
  return {
    clause,
    at: name,
    related: suffix ? suffixChosen(pool) : [],
    message:
      clause === 'name'
        ? `${titleOf(pool)} has a name that ${flaw}.`
        : `${titleOf(pool)} has the temporary name ${code(shown(name))}, which ${flaw}.`,
    consequence:
      suffix || !pool.azurerm
        ? 'The name is refused, at the latest at apply.'
        : 'The provider refuses the name at validate or plan.',
    help: `Use ${nameRequirement('aks pool', suffix, isWindows ? aksFacts().longestWindowsName : undefined)}.`,
  };
}

export const poolNameInvalid = defineRule({
  id: 'aks-pool-name-invalid',
  severity: 'error',
  summary: 'A pool name is up to 12 lower-case letters and digits, starts with a letter, and is unique in its cluster.',
  why: 'A malformed name fails at validate or plan, or only at apply when a random suffix hides its length. A name that is taken, be it by the default pool, fails at apply. `temporary_name_for_rotation` has the same form.',
  quiet:
    'On equal names in different clusters or with random suffixes, and on a Windows name that is only too long, which `aks-windows-name-length` reports.',
  sources: ['https://learn.microsoft.com/azure/aks/create-node-pools#limitations'],
  examples: { bad: file(pool('spot-pool')), good: file(pool('spot')) },

  subjects: aks.pools,
  check: (pool) =>
    found(
      malformed(pool, 'name') ?? duplicateName(pool, 'duplicate'),
      mayRotate(pool) ? malformed(pool, 'temporary-name') : undefined,
    ),
});
