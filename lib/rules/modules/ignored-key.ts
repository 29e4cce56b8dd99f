import { groupBy } from '../../grouping.js';
import type { Site } from '../../model/index.js';
import { ignoredKeysOf, keysForNoPoolOf, moduleUsesIn, pathText } from '../../model/modules/index.js';
import type { IgnoredKey, ModuleUse } from '../../model/modules/index.js';
import { capitalised } from '../../prose.js';
import { code, defineRule } from '../index.js';
import type { Fault } from '../rule.js';
import { poolModule } from './examples.js';
import { ignoredKeyFault } from './wording.js';

const example = (key: string) => poolModule(`{ size = "Standard_D4s_v5", ${key} = 10 }`, {});

/** `eks-ignored-key` reports those, for each group. */
const isOfEksGroup = ({ mapped }: ModuleUse, { path }: IgnoredKey): boolean =>
  mapped?.call.mapping.registry === 'terraform-aws-modules/eks/aws' && (path.length > 0 || mapped.call.folder !== '.');

/** A key is written once for all instances of a call, so one more instance brings nothing new. */
const callsIn = (site: Site) =>
  [...groupBy(moduleUsesIn(site), ({ address }) => address.replace(/\[(\d+|\*|"[^"]*")\]$/, ''))].map(
    ([address, uses]) => ({ uses, ...uses[0], address }),
  );

export const moduleIgnoredKey = defineRule({
  id: 'module-ignored-key',
  severity: 'warning',
  summary: "A pool's entry should not set a key that its module never reads.",
  why:
    'An object type drops the attributes that it lacks, and `lookup` and `try` fall back on their defaults, both ' +
    'without a word. The GKE module also ignores labels, taints and tags under a name that no pool has.',
  quiet:
    'For null and empty values, when the key that does the job is set as well, when other code of the root reads a ' +
    'key of that name, and when the module passes the entry on whole. When `terraform init` may pick a release ' +
    'newer than poolguard knows, only a key that is misspelt or known from elsewhere is reported.',
  sources: [
    'https://developer.hashicorp.com/terraform/language/expressions/type-constraints#conversion-of-complex-types',
    'https://github.com/terraform-google-modules/terraform-google-kubernetes-engine#node_pools-variable',
  ],
  examples: { bad: example('max_nodes'), good: example('max_count') },

  subjects: callsIn,
  check: ({ uses }) =>
    [
      ...groupBy(
        uses.flatMap((use) => [...faultsOf(use)]),
        ({ clause }) => clause,
      ).values(),
    ].map(([first]) => first),
});

function* faultsOf(use: ModuleUse): Iterable<Fault> {
  for (const ignored of ignoredKeysOf(use))
    if (!isOfEksGroup(use, ignored)) yield ignoredKeyFault(ignored, `${capitalised(use.title)} is given`);

  for (const { input, key, at, nearest } of keysForNoPoolOf(use)) {
    yield {
      clause: pathText([input, key]),
      at,
      message: `${code(input)} has an entry for ${code(key)}, and ${use.title} has no pool of that name.`,
      consequence: 'Neither the plan nor the apply complains, and no pool gets what the entry holds.',
      help: `Key it by ${nearest === undefined ? "a pool's `name`, or by `all`" : code(nearest)}.`,
    };
  }
}
