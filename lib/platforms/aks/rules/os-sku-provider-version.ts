import { azurermFacts } from '../../../knowledge/aks/provider.js';
import { skuNamed, skuNames } from '../../../knowledge/aks/service.js';
import { code, defineRule, file, nameOf, providerChosen, titleOf, type Fault } from '../../../rules/index.js';
import { pool, requiring } from '../examples.js';
import { aks } from '../index.js';
import type { AksPool } from '../model.js';
import { DEFAULT_POOL_SOURCE, POOL_SOURCE } from '../quirks/citations.js';
import { constraintText } from '../quirks/providers.js';

const CONSEQUENCE = 'The provider rejects the value: at `terraform validate` for a literal, otherwise at plan.';

const inAnyCase = (written: string, accepted: Iterable<string>): string | undefined =>
  [...accepted].find((one) => one.toLowerCase() === written.toLowerCase());

function osTypeFault(pool: AksPool): Fault | undefined {
  const { osType } = pool;
  if (osType.value === undefined || ['Linux', 'Windows'].includes(osType.value)) return undefined;
  const meant = inAnyCase(osType.value, ['Linux', 'Windows']);
  return {
    clause: 'os-type',
    at: osType,
    message: `Pool ${nameOf(pool)} has the \`os_type\` ${code(osType.value)}, and azurerm takes only \`Linux\` or \`Windows\`, spelt just so.`,
    consequence: CONSEQUENCE,
    help: `Write ${meant ? code(meant) : '`Linux` or `Windows`'}.`,
    fix: meant ? { setting: osType, to: meant, disrupts: false } : undefined,
  };
}

function skuFault(pool: AksPool): Fault | undefined {
  const { image, azurerm: provider } = pool;
  const written = image.value;
  // `aks-argument-version` speaks where the argument itself is refused.
  if (written === undefined || !provider || provider.never('>= 2.76')) return undefined;
  const sku = skuNamed(written);
  if (sku?.provider ? !provider.never(sku.provider) : !provider.always(azurermFacts().knownReleases)) return undefined;

  const meant = sku ? sku.renamedTo : inAnyCase(written, skuNames());
  const accepting = meant && skuNamed(meant)?.provider;
  const replacement = accepting && provider.always(accepting) ? meant : undefined;
  const upgrade =
    sku?.provider && `Use azurerm ${constraintText(sku.provider)}, or choose a SKU that this release accepts.`;
  return {
    clause: 'os-sku',
    severity: (sku ?? meant) ? 'error' : 'warning',
    at: image,
    related: [providerChosen(pool.resource)],
    message: `${titleOf(pool)} has the SKU ${code(written)}, which azurerm ${provider.toString()} does not accept.`,
    consequence: CONSEQUENCE,
    help: replacement
      ? `Write ${code(replacement)}.`
      : (upgrade ?? 'Choose a SKU that the provider accepts, or make the pool through azapi.'),
    fix: replacement ? { setting: image, to: replacement, disrupts: true } : undefined,
  };
}

export const osSkuProviderVersion = defineRule({
  id: 'aks-os-sku-provider-version',
  severity: 'error',
  summary: 'The release of azurerm in use accepts the `os_sku` and `os_type` of each pool.',
  why: 'The provider keeps its own list of SKUs, which trails AKS and lost the Mariner names in 4.0.0. Both arguments are case-sensitive. A value that comes from a var file or a loop passes `terraform validate`, and fails only at plan.',
  quiet:
    'When some release that the root allows accepts the SKU, or is newer than poolguard knows. On pools made through azapi. A SKU that poolguard has never heard of is a warning.',
  sources: [POOL_SOURCE, DEFAULT_POOL_SOURCE],
  examples: {
    bad: file(requiring('~> 4.0'), pool('app', 'os_sku = "Mariner"')),
    good: file(requiring('~> 4.0'), pool('app', 'os_sku = "AzureLinux"')),
  },

  subjects: aks.pools,
  check: (pool) => (pool.azurerm ? [osTypeFault(pool), skuFault(pool)].filter((fault) => fault !== undefined) : []),
});
