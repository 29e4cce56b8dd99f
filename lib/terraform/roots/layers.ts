import { folderOf, isUnder, nameOf } from '../files/paths.js';
import { isCommonName, isSample, stagesIn, stemOf, type VarFile } from './var-file.js';

/** The folder whose environments a common file serves: its own, or the one above a folder such as `common/`. */
export function reachOf({ path }: VarFile): string {
  const folder = folderOf(path);
  return isCommonName(nameOf(folder)) ? folderOf(folder) : folder;
}

/** `common.tfvars`, or `global/values.tfvars`; but not `common/prod.tfvars`. */
export const isCommon = ({ path }: VarFile): boolean =>
  isCommonName(stemOf(path)) || (isCommonName(nameOf(folderOf(path))) && stagesIn(stemOf(path)).length === 0);

const overlap = (a: VarFile, b: VarFile): boolean => [...a.names].some((name) => b.names.has(name));
const stageOf = ({ path }: VarFile): string => [...new Set(stagesIn(path))].sort().join();

/** Whether `lower` is a part of the environment that `upper` stands for, rather than an environment of its own. */
function liesUnder(lower: VarFile, upper: VarFile, root: string): boolean {
  if (lower === upper || isSample(lower.path, root) || !lower.isReadable) return false;
  if (stageOf(lower) !== '' && stageOf(upper) !== '' && stageOf(lower) !== stageOf(upper)) return false;
  const [folder, upperFolder] = [folderOf(lower.path), folderOf(upper.path)];
  if (isCommon(lower)) {
    const isAbove = isUnder(upperFolder, reachOf(lower)) || folder === root;
    return (
      isAbove &&
      (!isCommon(upper) ||
        (upperFolder !== folder && reachOf(upper) !== reachOf(lower) && isUnder(upperFolder, reachOf(lower))))
    );
  }
  // `terraform.tfvars` above the environments' folders is their common file.
  if (stemOf(lower.path) === 'terraform' && upperFolder !== folder && isUnder(upperFolder, folder)) return true;
  // Otherwise only files that set different variables can be parts of one whole, and only within one stage.
  if (isCommon(upper) || overlap(lower, upper) || lower.names.size === 0 || stageOf(upper) === '') return false;
  if (stageOf(lower) === '') return isUnder(upperFolder, folder) && /secret|credential/i.test(stemOf(lower.path));
  const isSameStageFolder = folder === upperFolder && stagesIn(nameOf(folder)).length > 0;
  const isCompanion = folder === upperFolder && stemOf(lower.path).includes(stemOf(upper.path));
  return isSameStageFolder ? rank(lower, upper) < 0 : isCompanion;
}

/** Of the parts of one environment, the one with the pools names it. */
const rank = (a: VarFile, b: VarFile): number => a.poolNames.length - b.poolNames.length || (a.path < b.path ? 1 : -1);

/**
 * Sorts a root's var files into environments, each as its files from the lowest layer up. A file joins another
 * only when names and places say so: two environments must never be merged.
 */
export function stackLayers(root: string, own: readonly VarFile[], common: readonly VarFile[]): VarFile[][] {
  const byFolder = new Map<string, VarFile[]>();
  for (const file of own) if (!byFolder.get(folderOf(file.path))?.push(file)) byFolder.set(folderOf(file.path), [file]);
  const wide = [
    ...new Set([
      ...common,
      ...own.filter(
        (file) => isCommon(file) || (stageOf(file) === '' && /^terraform$|secret|credential/i.test(stemOf(file.path))),
      ),
    ]),
  ];

  const layers = new Set<VarFile>();
  const stacks = own.map((top) => {
    const siblings = byFolder.get(folderOf(top.path)) ?? [];
    const nearby = siblings.length <= MAX_PARTS ? siblings : [];
    const under = [...new Set([...wide, ...nearby])].filter((lower) => liesUnder(lower, top, root));
    // Parts that set the same variable are alternatives, and we cannot tell which one belongs here.
    const fitting = under.filter(
      (lower) =>
        wide.includes(lower) ||
        !under.some((other) => other !== lower && !wide.includes(other) && overlap(lower, other)),
    );
    for (const lower of fitting) layers.add(lower);
    return { top, under: fitting.sort((a, b) => depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1)) };
  });
  return stacks.filter(({ top }) => !layers.has(top)).map(({ top, under }) => [...under, top]);
}

/** A folder with more var files than this holds environments, not the parts of one. */
const MAX_PARTS = 24;

const depthOf = (file: VarFile): number =>
  (reachOf(file) === '.' ? 0 : reachOf(file).split('/').length) + (isCommon(file) ? 0 : 0.5);
