import type * as DoctorBundle from '../../doctor/main.js';
import type { DoctorInvocation } from '../arguments/doctor.js';
import type { Result } from '../result.js';

/** From the launcher, since a script that runs from the code cache cannot import by itself. */
declare const importBundle: (name: string) => Promise<unknown>;

export async function runDoctor(invocation: DoctorInvocation): Promise<Result> {
  return ((await importBundle('./doctor.js')) as typeof DoctorBundle).runDoctor(invocation);
}
