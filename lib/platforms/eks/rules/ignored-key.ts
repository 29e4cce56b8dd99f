import { oncePer } from '../../../lazy.js';
import { ignoredKeysByCall } from '../../../model/modules/index.js';
import { defineRule, isFilled, placeOfKey, titleOf, type Fault, type Site } from '../../../rules/index.js';
import { ignoredKeyFault } from '../../../rules/modules/wording.js';
import { eksModule, managedGroups } from '../examples.js';
import { eks } from '../index.js';
import type { EksPool, ModuleGroup } from '../model.js';
import { moduleIssue } from '../quirks/citations.js';
import { mistakesIn } from '../quirks/mistakes.js';

const OWN_ROLE = 'Set `create_iam_role = false` beside it.';

const example = (key: string) => eksModule('~> 21.0', managedGroups(`app = { ${key} = 10 }`));

export const ignoredKey = defineRule({
  id: 'eks-ignored-key',
  severity: 'warning',
  summary: 'A group of the EKS module should not set a key that the module ignores.',
  why:
    'The module accepts any key in a group. A misspelt key, one of another release or of the other kind of group, ' +
    '`disk_size` beside its launch template, a template key without one, and the bootstrap keys of Amazon Linux 2 ' +
    'on Amazon Linux 2023 all pass without effect.',
  quiet:
    'When the key that does the job is set as well, for null and empty values, and when other code of the root ' +
    'reads a key of that name. When `terraform init` may pick a release newer than poolguard knows, only a key ' +
    'that is misspelt or known from elsewhere is reported.',
  sources: [moduleIssue(2094), moduleIssue(1845), moduleIssue(3076), moduleIssue(3175)],
  examples: { bad: example('max_capacity'), good: example('max_size') },

  subjects: eks.pools,
  *check(pool, { before, site }) {
    if (!pool.group) return;
    yield* neverRead(pool, pool.group, site);
    yield* besideOwnRole(pool, pool.group);
    for (const fault of faultsOf(pool)) {
      // A script's key that several groups share is reported for the first. Losing that one makes no new fault.
      const old = before && fault.spot ? faultsOf(before).find(({ clause }) => clause === fault.clause) : undefined;
      if (speaksFor(pool, fault) && (!before || !old || speaksFor(before, old))) yield fault;
    }
  },
});

/** The keys of the group's own entry, and those that it inherits from the defaults. */
function neverRead(pool: EksPool, { call, collection, own }: ModuleGroup, site: Site): Fault[] {
  const { input, defaults } = collection;
  const depthOf = ([first, second]: readonly (string | number)[], key: string) => {
    if (input === undefined) return 0;
    if (first === input) return second === own.key ? 2 : undefined;
    return first !== undefined && first === defaults && !own.has([String(second ?? key)]) ? 1 : undefined;
  };
  return ignoredKeysByCall(site, call).flatMap((ignored) => {
    const depth = depthOf(ignored.path, ignored.key);
    if (depth === undefined) return [];
    const fault = ignoredKeyFault(ignored, `${titleOf(pool)} sets`, depth);
    return ignored.instead === 'iam_role_arn' ? { ...fault, help: `${fault.help} ${OWN_ROLE}` } : fault;
  });
}

/** `spot` tells the place of a script's key. */
type KeyFault = Fault & { readonly spot?: string | undefined };

const faultsOf = (pool: EksPool): KeyFault[] =>
  mistakesIn(pool, 'eks-ignored-key').map((fault) => {
    const { clause: key = '' } = fault;
    // Nothing is wrong in the script itself, which may be another file.
    const place = /_user_data$|^bootstrap_extra_args$/.test(key) ? placeOfKey(fault.at, key) : undefined;
    return place ? { ...fault, at: place, spot: place.spot } : fault;
  });

const speakers = oncePer(
  (pools: readonly EksPool[]) =>
    new Map(pools.toReversed().flatMap((pool) => faultsOf(pool).map(({ spot }) => [spot, pool] as const))),
);

const speaksFor = (pool: EksPool, { spot }: KeyFault): boolean => !spot || speakers(pool.siblings).get(spot) === pool;

function besideOwnRole(pool: EksPool, { kind, keys }: ModuleGroup): Fault[] {
  const [arn, creates] = [keys.value('iam_role_arn'), keys.bool('create_iam_role').or(true)];
  if (kind !== 'managed' || !keys.has('iam_role_arn') || creates.peek !== true || !isFilled(arn)) return [];
  const message = `${titleOf(pool)} sets \`iam_role_arn\`, which the module ignores while it makes a role of its own.`;
  const consequence = 'Neither the plan nor the apply complains, and the pool gets the default instead.';
  return [{ clause: 'iam_role_arn', at: placeOfKey(arn, 'iam_role_arn') ?? arn, message, consequence, help: OWN_ROLE }];
}
