import { code } from '../prose.js';
import { isPool, type Cluster, type Pool } from './model.js';
import { printableText } from '../resources/text.js';

/** Its name when that is known and may be printed, else its address. In backticks. */
export function nameOf({ name, address }: Pick<Pool | Cluster, 'name' | 'address'>): string {
  return code(printableText(name) || address);
}

/** For the start of a sentence: "Cluster `main`", "Linux pool `app`", or "Pool `app`" when the OS is unknown. */
export function titleOf(subject: Pool | Cluster): string {
  if (!isPool(subject)) return `Cluster ${nameOf(subject)}`;
  const os = printableText(subject.os);
  return `${os === 'windows' ? 'Windows pool' : os === 'linux' ? 'Linux pool' : 'Pool'} ${nameOf(subject)}`;
}
