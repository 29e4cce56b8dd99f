// A plan or apply that a workflow or Makefile makes, and the parameters that whoever starts it fills in.
import { GAP, UNKNOWN_ARGUMENT, type Word } from '../assignments.js';
import { planWith, type PlanInputs } from './plan.js';
import type { TerraformCommand } from './scripts.js';

export interface PipelineRun extends TerraformCommand {
  /** What the pipeline calls it: a matrix's values, a job or a target. */
  readonly label: string;
  /** A Makefile's run starts in whichever workspace was selected before. */
  readonly keepsWorkspace?: boolean | undefined;
  /** The stage that its job's GitHub environment names, such as `prod`. */
  readonly stage?: string | undefined;
  /** Why it may never be made with these values. */
  readonly doubt?: string | undefined;
}

const FIRST_PARAMETER = 0xe000;
const MAX_PARAMETERS = 4000;
const PARAMETER = /[\ue000-\uefff]/g;

/**
 * Stands for each value that the file does not give, such as a workflow's input, by one private-use character.
 * Unlike a gap it is the same wherever it is used, so the name of a var file can tell what it is.
 */
export class Parameters {
  readonly #marks = new Map<string, string>();

  named(name: string): string {
    const { size } = this.#marks;
    if (!this.#marks.has(name) && size < MAX_PARAMETERS)
      this.#marks.set(name, String.fromCharCode(FIRST_PARAMETER + size));
    return this.#marks.get(name) ?? GAP;
  }
}

export const hasParameter = (text: string): boolean => text.search(PARAMETER) >= 0;

function withTexts(run: PipelineRun, change: (text: string) => string): PipelineRun {
  const changed = (word: Word) => ({ ...word, text: change(word.text) });
  return {
    ...run,
    folder: change(run.folder),
    args: run.args.map(changed),
    variables: new Map([...run.variables].map(([name, word]) => [name, changed(word)])),
    workspace: run.workspace && change(run.workspace),
  };
}

/** The run with the parameters that make a pattern into this path, if any do. Each stands for a part of one name. */
export function boundTo(run: PipelineRun, pattern: string, path: string): PipelineRun | undefined {
  const [wanted, names] = [pattern.split('/'), path.split('/')];
  const values = new Map<string, string>();
  const filled = (text: string) => text.replace(PARAMETER, (mark) => values.get(mark) ?? mark);
  const fits = (name: string, at: number) => {
    const open = filled(wanted[at] ?? '');
    const marks = open.match(PARAMETER) ?? [];
    const start = open.search(PARAMETER);
    const length = (name.length - open.length) / marks.length + 1;
    if (marks[0] && length > 0) values.set(marks[0], name.slice(start, start + length));
    return filled(open) === name;
  };
  return wanted.length === names.length && names.every(fits) ? withTexts(run, filled) : undefined;
}

/** The var files that it names, with their parameters. */
export const varFilePatternsOf = (run: PipelineRun): string[] =>
  planWith(run).assignments.flatMap((one) => (one.kind === 'file' ? [one.path] : []));

/** An argument that is wholly unknown is left out: in these files it is nearly always a switch such as `-auto-approve`. */
export function planOfRun(run: PipelineRun): PlanInputs {
  const plan = planWith(withTexts(run, (text) => text.replace(PARAMETER, GAP)));
  return { ...plan, assignments: plan.assignments.filter((one) => one !== UNKNOWN_ARGUMENT) };
}
