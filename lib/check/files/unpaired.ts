import { CONFIG_PATH } from '../../config/resolve.js';
import { Source, type Span } from '../../hcl/source.js';
import { code, oneLine } from '../../prose.js';
import type { Change } from '../../terraform/change/change.js';
import { kindOf } from '../../terraform/files/relevance.js';
import { namesRoot } from '../../terraform/roots/configured.js';
import type { Repository } from '../../terraform/roots/repository.js';
import { mayBeSample } from '../../terraform/roots/samples.js';
import type { VarFile } from '../../terraform/roots/var-file.js';
import { editIn } from '../coverage/edits.js';
import { reportLoss, type CoverageLoss } from '../coverage/loss.js';
import type { Inspection } from '../inspection.js';
import { combine, type Results } from '../results.js';
import { rootEntry, yamlWord } from '../roots/remedy.js';
import { hasPools } from './stakes.js';

const yamlList = (words: readonly string[]): string => `[${words.join(', ')}]`;

/** `var-files` replaces what was found for a root, so the entry names that too. */
function remedyFor(file: VarFile, { environments }: Repository, root = environments.likeliestRootOf(file)): string {
  const own = yamlWord(file.path);
  if (root === undefined)
    return `No root is known to declare its variables. In ${code(CONFIG_PATH)}, add it to the \`var-files\` of its root, or leave it out: \`${oneLine(`ignore: [${own}]`)}\`.`;
  const found = environments
    .of(root)
    .filter(({ varFiles, doubt }) => varFiles.length > 0 && !doubt)
    .map(({ varFiles }) => varFiles.map(yamlWord))
    .map((layers) => (layers.length > 1 ? yamlList(layers) : layers.join()));
  return `If it is for ${code(root)}, say so in ${rootEntry(root, `var-files: ${yamlList([...new Set(found), own])}`)}.`;
}

/** The base used the file for a root with pools that is still there, or the change edits its pool values. */
function lossIn(varFile: VarFile, { base, head, difference }: Change): CoverageLoss | undefined {
  const { path, poolNames } = varFile;
  const file = head.revision.parse(path);
  const lines = 'body' in file ? file.body.attributes : [];
  const firstEdit = (spans: readonly Span[]) => spans.map((span) => editIn(span, difference)).find(Boolean);
  const usedIt = (root: string) => base.environments.of(root).some(({ varFiles }) => varFiles.includes(path));
  const root = base.layout.roots.find((one) => usedIt(one) && head.layout.isRoot(one) && hasPools(base, one));
  if (root !== undefined) {
    // A file that does not parse declares no variables, and has a finding of its own.
    if (head.revision.outlinesIn(root).some(({ failure }) => failure?.rejectedAtLine !== undefined)) return undefined;
    const span = firstEdit(lines) ?? lines[0] ?? { source: new Source(path, ''), start: 0, end: 0 };
    const message = `After this change, ${code(path)} no longer fits root ${code(root)}, whose pools were checked with it.`;
    return { clause: 'hidden', span, message, help: remedyFor(varFile, head, root) };
  }
  const span = mayBeSample(path, '.') ? undefined : firstEdit(lines.filter(({ name }) => poolNames.includes(name)));
  const message = 'This edit sets pool values, but could not be checked, because its var file is paired with no root.';
  return span && { clause: 'edited', span, message, help: remedyFor(varFile, head) };
}

const leavesVarFilesAlone = ({ keepsIndex, difference }: Change): boolean =>
  keepsIndex && ![...difference.paths].some((path) => kindOf(path) === 'variables');

/** Reports the var files that fit no root and matter to pools, and lists the configured roots that are not there. */
export function judgeUnpaired(inspection: Inspection): Results {
  const { head, change, settings } = inspection;
  const unpaired =
    settings.varFiles?.length || (change && leavesVarFilesAlone(change))
      ? []
      : head.environments.unpaired.filter(({ path }) => inspection.covers(path));
  const wasUnpaired = new Set(unpaired.length > 0 ? change?.base.environments.unpaired.map(({ path }) => path) : []);
  const affected = unpaired
    .filter(({ path }) => !wasUnpaired.has(path) || change?.difference.paths.has(path))
    .filter(({ path }) => !head.environments.automation.pipelines.names(path));

  const files = affected
    .filter(({ poolNames }) => poolNames.length > 0)
    .map((file) => ({
      file: file.path,
      line: 1,
      reason: `This var file sets pool values, but is paired with no root. ${remedyFor(file, head)}`,
    }));
  const roots = settings.policy.roots
    .filter((entry) => inspection.isInScope(entry.path) && !head.layout.roots.some((root) => namesRoot(entry, root)))
    .map(({ path }) => ({
      file: CONFIG_PATH,
      line: 1,
      reason: `The configured root ${code(path)} holds no Terraform.`,
    }));
  const losses = affected.flatMap((file) => {
    const loss = change && lossIn(file, change);
    return loss ? reportLoss(inspection, loss, file.folder) : [];
  });
  return combine([{ unchecked: [...files, ...roots] }, ...losses]);
}
