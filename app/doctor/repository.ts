// The App's installation in one repository, and the configuration in force there.
import { code, CONFIG_PATH, resolveConfiguration } from '../../lib/engine.js';
import type { GitHub } from '../github/client.js';
import { readConfigInForce } from '../github/config-files.js';
import { hasStatus } from '../github/errors.js';
import { fullName, type GithubRepository } from '../github/repository.js';
import { examineInstallationAccess, type Access } from './access.js';
import { failed, failedRequest, note, ok, type Diagnosis } from './diagnosis.js';

/** `id` is there if the installation can be used. */
export async function examineInstallation(
  { app, webUrl }: GitHub,
  name: Pick<GithubRepository, 'owner' | 'repo'>,
  asked: Access,
): Promise<{ readonly diagnoses: readonly Diagnosis[]; readonly id?: number }> {
  try {
    const { data } = await app.rest.apps.getRepoInstallation(name);
    if (data.suspended_at) return { diagnoses: [failed('It is suspended.', `Unsuspend it at ${data.html_url}.`)] };
    return { id: data.id, diagnoses: examineInstallationAccess(data, asked, data.html_url) };
  } catch (error) {
    if (!hasStatus(error, 404)) return { diagnoses: [failedRequest(error)] };
    const advice = `Check the name. Then choose "Install App" in the App's settings on ${webUrl}, and include this repository.`;
    return { diagnoses: [failed(`The App is not installed on ${code(fullName(name))}.`, advice)] };
  }
}

export async function examineConfig(repository: GithubRepository): Promise<Diagnosis[]> {
  const inForce = await readConfigInForce(repository);
  const { policy, problems } = resolveConfiguration(inForce);
  const advice = 'Correct that file on its default branch.';
  const faults = problems.map(({ file, line, message, blocks }) =>
    (blocks ? failed : note)(`${file}:${line}: ${message}`, advice),
  );
  if (problems.some(({ blocks }) => blocks)) return faults;

  const own = inForce.repository ? `${CONFIG_PATH} is valid.` : `The repository has no ${CONFIG_PATH}.`;
  const shared = inForce.organisation
    ? `${inForce.organisation.file} applies.`
    : `The App sees none in ${repository.owner}/.github.`;
  return [ok(`${own} ${shared} The mode is ${policy.mode}.`), ...faults];
}
