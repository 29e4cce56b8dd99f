// AKS is written through azurerm or azapi. Either is read as azurerm's resources.
import { Versions, type Resource } from '../../../resources/index.js';

export const azurermOf = (resource: Resource): Versions | undefined =>
  resource.providerName === 'azurerm' ? resource.provider : undefined;

/** A constraint of our tables in words: `4.48.0 or later`. */
export const constraintText = (constraint: string): string =>
  (Versions.allowedBy(constraint)?.toString() ?? constraint).replace(/^0\.0\.0 to (.*)/, '$1 or earlier');
