// The projects of `atlantis.yaml`, as Atlantis reads them.
import { Source } from '../../hcl/source.js';
import { code } from '../../prose.js';
import { globMatcher } from '../files/glob.js';
import { follow } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { planOf, type ProjectPlace } from './atlantis-workflow.js';
import type { PlanInputs } from './plan.js';
import { child, itemsInList, readYaml, wordIn } from './yaml-words.js';

export const ATLANTIS_FILE = 'atlantis.yaml';
const MISSPELT_FILE = 'atlantis.yml';

export interface AtlantisProject extends ProjectPlace {
  readonly line: number;
  readonly isFromGlob: boolean;
  /** It names no workflow, and so gets the server's default one. */
  readonly hasDefaultWorkflow: boolean;
  /** Nothing when its workflow is on the server. */
  readonly plan: PlanInputs | undefined;
}

/** Something in a pipeline's file that could not be followed. */
export interface PipelineProblem {
  readonly file: string;
  readonly line: number;
  readonly reason: string;
  /** The one root that it concerns. */
  readonly root?: string | undefined;
}

export interface AtlantisConfig {
  readonly projects: readonly AtlantisProject[];
  readonly problems: readonly PipelineProblem[];
}

function unused(because: string, line = 1, file = ATLANTIS_FILE): AtlantisConfig {
  const reason = `This file was not used, because ${because}. Var files were paired with roots by their names and places.`;
  return { projects: [], problems: [{ file, line, reason }] };
}

const isGlob = (dir: string): boolean => /[*?[]/.test(dir);

function foldersOf(dir: string, revision: Revision): string[] {
  const cleaned = follow('.', `./${dir}`) ?? dir;
  const holdsTerraform = (folder: string) =>
    revision.folders.get(folder)?.some(({ kind }) => kind === 'configuration' || kind === 'terragrunt') === true;
  const named = isGlob(dir) ? [...revision.folders.keys()].filter(globMatcher(cleaned)) : [revision.resolve(cleaned)];
  return named.filter((folder) => folder !== undefined).filter(holdsTerraform);
}

function projectsIn(top: unknown, revision: Revision): AtlantisConfig {
  const projects: AtlantisProject[] = [];
  const problems: PipelineProblem[] = [];
  const [names, places] = [new Set<string>(), new Set<string>()];
  for (const written of itemsInList(child(top, 'projects'))) {
    const [dir, ...others] = ['dir', 'name', 'workspace', 'workflow'].map((key) => wordIn(child(written, key)));
    const [name, workspace, workflowName] = others.map((word) => word?.text);
    const { span } = dir ?? others.find(Boolean) ?? {};
    const line = span?.source.position(span.start).line ?? 1;
    const refused = (what: string) => unused(`Atlantis refuses ${what}`, line);
    if (!dir) return refused('a project without `dir`');
    if (dir.text.includes('..')) return refused('a `dir` with `..`');
    if (name !== undefined && isGlob(dir.text)) return refused('a `name` for a `dir` that is a pattern');
    if (name !== undefined && names.has(name)) return refused(`two projects named ${code(name)}`);
    if (name !== undefined) names.add(name);

    const folders = foldersOf(dir.text, revision);
    if (folders.length === 0)
      problems.push({
        file: ATLANTIS_FILE,
        line,
        reason: `The project in ${code(dir.text)} has no Terraform.`,
        root: dir.text,
      });
    const workflow = workflowName === undefined ? undefined : child(child(top, 'workflows'), workflowName);
    const hasDefaultWorkflow = workflowName === undefined || (workflowName === 'default' && !workflow);
    for (const folder of folders) {
      const place = JSON.stringify([folder, workspace ?? 'default']);
      if (name === undefined && places.has(place))
        return refused('a second unnamed project for a folder and workspace');
      places.add(place);
      const project = { folder, name, workspace };
      const plan = workflow || hasDefaultWorkflow ? planOf(workflow, project, revision) : undefined;
      projects.push({ ...project, line, isFromGlob: isGlob(dir.text), hasDefaultWorkflow, plan });
    }
  }
  return { projects, problems };
}

export function readAtlantisConfig(revision: Revision): AtlantisConfig {
  if (revision.tree.has(MISSPELT_FILE))
    return unused(`Atlantis refuses to run until it is named ${code(ATLANTIS_FILE)}`, 1, MISSPELT_FILE);
  if (!revision.tree.has(ATLANTIS_FILE)) return { projects: [], problems: [] };
  const source = revision.source(ATLANTIS_FILE);
  if (!(source instanceof Source)) return unused(source.unreadable);
  const document = readYaml(source);
  if ('invalidAtLine' in document) return unused('it is not valid YAML', document.invalidAtLine);
  const config = projectsIn(document.top, revision);
  if (/^[23]$/.test(wordIn(child(document.top, 'version'))?.text ?? '')) return config;
  const reason = 'Atlantis refuses this file until it says `version: 3`. Its projects were read as if it did.';
  return { ...config, problems: [{ file: ATLANTIS_FILE, line: 1, reason }, ...config.problems] };
}
