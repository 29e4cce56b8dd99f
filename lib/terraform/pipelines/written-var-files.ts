// Var files that a pipeline downloads or writes under a name that Terraform loads by itself.
import { isSecretsName } from '../roots/names.js';

const AUTO_LOADED = /(?<![\w.*-])(?:terraform|[\w${}()-]{1,80}\.auto)\.tfvars(?:\.json)?(?![\w.-])/g;
const WRITES = />|\b(cp|mv|tee|curl|wget|download|copy|decrypt|sops|gpg|envsubst|Out-File|Set-Content)\b|--(out|file)/;
/** Pairing finds the var file that is copied, so nothing is unseen. */
const COPIES_OWN = /^[^\w]*(?:run: *)?(?:cp|mv|ln|cat) +(?:-\w+ +)*[^\s:]+\.tfvars\b/;
const PASSED = /-var-file[= ]+\S+/g;

/** A file that is named before the command that writes, or that is passed as an option, is only read. */
const writingPartOf = (line: string): string => line.slice(line.search(WRITES)).replace(PASSED, '');

/** Their names. Secrets shape no pool, and are left out. */
export function varFilesWrittenIn(script: string): string[] {
  if (!script.includes('.tfvars')) return [];
  return script
    .split('\n')
    .filter((line) => !/^\s*#/.test(line) && WRITES.test(line) && !COPIES_OWN.test(line))
    .flatMap((line) => writingPartOf(line).match(AUTO_LOADED)?.at(-1) ?? [])
    .filter((name) => !isSecretsName(name));
}
