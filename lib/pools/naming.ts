import { code } from '../prose.js';
import type { Cluster, Pool } from './model.js';

/** Its name when that is known and may be printed, else its address. In backticks. */
export function nameOf({ name, address }: Pool | Cluster): string {
  const { raw } = name;
  return code(raw.kind === 'string' && raw.value !== '' && !raw.sensitive ? raw.value : address);
}

/** For the start of a sentence: "Windows pool `win22`", "Linux pool `app`", or "Pool `app`" when the OS is unknown. */
export function titleOf(pool: Pool): string {
  const { raw } = pool.os;
  const os = raw.kind === 'string' && !raw.sensitive ? raw.value : undefined;
  return `${os === 'windows' ? 'Windows pool' : os === 'linux' ? 'Linux pool' : 'Pool'} ${nameOf(pool)}`;
}
