import { dropModule } from '../terraform/modules/module.js';
import { goneRoots } from './base/pairing.js';
import { judgeUnreadVarFiles } from './base/unread-var-files.js';
import { judgeFiles } from './files/judge-files.js';
import { listPipelineProblems } from './files/pipelines.js';
import { judgeUnpaired } from './files/unpaired.js';
import type { Inspection } from './inspection.js';
import type { Progress } from './options.js';
import { combine, type Results } from './results.js';
import { judgeGoneRoot, judgeRoot } from './roots/judge-root.js';
import { rootsToJudge } from './roots/select.js';
import { judgeYaml } from './yaml/judge-yaml.js';

/** A syntax tree that stays in the cache is costly to collect. A change keeps them, for its base and its next push. */
function letGoOf(folder: string, { head: { layout, revision }, change }: Inspection): void {
  if (!change && !layout.isCalled(folder)) dropModule({ revision, folder });
}

/** Judges the roots, then the files for themselves. Nothing when files or modules must be fetched first. */
export async function inspect(inspection: Inspection, onProgress?: Progress): Promise<Results | undefined> {
  const { store } = inspection.head.revision;
  const selected = store.needs ? [] : rootsToJudge(inspection);
  // The pipelines are fetched only for a root that is judged, and nothing is evaluated without them.
  for (const side of [inspection.head, inspection.change?.base])
    for (const root of selected) side?.environments.of(root);
  const roots = store.needs ? [] : selected;
  // Copies, since a name cut from a file would keep all of the file's text alive.
  const ofRoots = roots.map((root, index) => {
    onProgress?.(index, roots.length);
    const results = structuredClone(judgeRoot(inspection, root));
    letGoOf(root, inspection);
    return results;
  });
  const gone =
    store.needs || inspection.settings.plan ? [] : goneRoots(inspection).filter((root) => inspection.covers(root));
  const ofGoneRoots = gone.map((root) => structuredClone(judgeGoneRoot(inspection, root)));
  if (store.needs) return undefined;

  const ofTerraform = combine([...ofRoots, ...ofGoneRoots]);
  const judged = combine([ofTerraform, structuredClone(judgeYaml(inspection, ofTerraform))]);
  return combine([
    judged,
    await judgeFiles(inspection, judged),
    judgeUnpaired(inspection),
    judgeUnreadVarFiles(inspection),
    { unchecked: [...listPipelineProblems(inspection, roots)] },
  ]);
}
