import { azurermFacts, type ArgumentReleases } from '../../../knowledge/aks/provider.js';
import { oncePer } from '../../../lazy.js';
import { argumentOf, code, defineRule, file, itemsOf, providerChosen, titleOf } from '../../../rules/index.js';
import type { Setting, Versions } from '../../../rules/index.js';
import { pool, requiring } from '../examples.js';
import { aks } from '../index.js';
import type { AksPool } from '../model.js';
import { constraintText } from '../quirks/providers.js';

function faultOf(pool: AksPool, azurerm: Versions, { path, releases, only, otherwise }: ArgumentReleases) {
  if (only === (pool.isDefault ? 'extra' : 'default')) return undefined;
  const { fields } = pool.resource;
  const failsValidation = azurerm.never(releases);
  const failsApply = () =>
    path === 'node_taints' && azurerm.always(azurermFacts().refusesDefaultPoolTaints) && hasItems(fields.value(path));
  const at = (failsValidation || failsApply()) && fields.has(path) && argumentOf(fields.value(path));
  if (!at) return undefined;
  const orMove = failsValidation ? `, or use azurerm ${constraintText(releases)}` : '';
  return {
    clause: path,
    at,
    related: [providerChosen(pool.resource)],
    message: `${titleOf(pool)} writes ${code(path)}, which azurerm ${azurerm.toString()} does not take${only === 'default' ? ' on the default pool' : ''}.`,
    consequence: failsValidation
      ? '`terraform validate` and every plan fail.'
      : 'The plan passes, and the provider stops the apply.',
    help: `${otherwise ? `Write ${code(otherwise)} in its place` : 'Remove it'}${orMove}.`,
  };
}

const hasItems = (list: Setting<unknown>): boolean => list.peek !== undefined && itemsOf(list).length > 0;

function faultsOf(pool: AksPool) {
  const { azurerm, resource } = pool;
  return azurerm && !resource.madeBy
    ? azurermFacts().poolArguments.flatMap((row) => faultOf(pool, azurerm, row) ?? [])
    : [];
}

/** All instances of a block share its arguments, so the first one that has a fault speaks for them. */
const speakers = oncePer((pools: readonly AksPool[]) => {
  const places = pools.flatMap((pool) => faultsOf(pool).map(({ at }) => [at.spot, pool] as const));
  return new Map(places.reverse());
});

const withSwitch = (name: string) => file(requiring('~> 4.0'), pool('app', `${name} = false`));

export const argumentVersion = defineRule({
  id: 'aks-argument-version',
  severity: 'error',
  summary: "A pool's resource writes only arguments that its release of azurerm has.",
  why: 'Each major release renamed or removed pool arguments, so a change that only moves the provider breaks pools that it never touches. Even `null` is refused. Taints on the default pool pass validation in 2.35.0 to 3.x, and fail at apply.',
  quiet:
    'When the root allows a release that has the argument. On keys of variables and locals, and on the inputs of registry modules.',
  sources: [
    'https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/4.0-upgrade-guide',
    'https://registry.terraform.io/providers/hashicorp/azurerm/latest/docs/guides/5.0-upgrade-guide',
  ],
  examples: { bad: withSwitch('enable_auto_scaling'), good: withSwitch('auto_scaling_enabled') },

  subjects: aks.pools,
  check: (pool, { site }) => faultsOf(pool).filter(({ at }) => speakers(aks.pools(site)).get(at.spot) === pool),
});
