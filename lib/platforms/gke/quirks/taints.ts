// Before 5.0, the provider takes the declared taints for all that a pool has, although GKE adds some.
import { code, providerChosen, titleOf, type Fault, type Pool, type Taint } from '../../../rules/index.js';

export const tracksEveryTaint = ({ resource, lifetime }: Pool): boolean =>
  resource.provider.always('< 5') && lifetime !== 'passing' && !resource.ignores('node_config.taint');

export const undeclaredTaint = (pool: Pool, added: Omit<Taint, 'effect'>, related: Fault['related'] = []): Fault => ({
  at: pool.resource.fields.value('node_config.taint'),
  related: [...related, providerChosen(pool.resource)],
  message: `${titleOf(pool)} declares its taints without ${code(added.key)}, which GKE adds.`,
  consequence: `The first apply succeeds. Every later plan replaces the ${pool.lifetime === 'own' ? 'pool' : 'whole cluster'} to remove that taint.`,
  help: `Declare it too, with the value ${code(added.value)} and the effect \`NO_SCHEDULE\`, or move to provider 5, which tracks only the taints that you write.`,
});
