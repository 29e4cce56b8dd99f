// Words that many rules share.
import { platformFacts } from '../knowledge/platforms.js';
import type { Cluster, Pool } from '../model/index.js';
import type { Resource } from '../resources/index.js';

export const platformTitle = ({ platform }: Pool | Cluster): string => platformFacts()[platform].title;

/** For `consequence`. */
export const refusedAtApply = (subject: Pool | Cluster): string =>
  `The plan passes, and ${platformTitle(subject)} refuses the apply.`;

export const PROVIDER_STOPS = 'The plan passes, and the provider stops the apply.';

/** For `related`, in a fault that holds only because the pool runs Windows. */
export const madeWindows = ({ os }: Pool) => ({ at: os, note: 'This makes it a Windows pool.' });

/** For `related`, in a fault that holds only for some releases of the provider. */
export const providerChosen = ({ provider }: Resource) => ({
  at: provider,
  note: "The provider's version is set here.",
});
