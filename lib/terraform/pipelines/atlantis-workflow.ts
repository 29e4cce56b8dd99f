// The plan stage of an Atlantis workflow.
import { fileAssignment, GAP, type Word } from '../assignments.js';
import { absolute, inFolder } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { planWith, untoldPlan, type PlanInputs } from './plan.js';
import { Scripts } from './scripts.js';
import { commandsIn, expand, expandWord, splitWords, type ShellVariables } from './shell.js';
import { child, itemsInList, wordIn } from './yaml-words.js';

export interface ProjectPlace {
  readonly folder: string;
  readonly name: string | undefined;
  /** Nothing where the project names none. */
  readonly workspace: string | undefined;
}

const wordsFor = (variables: Record<string, string>): [string, Word][] =>
  Object.entries(variables).map(([name, text]) => [name, { text }]);

/** Older releases hand `extra_args` to a shell, and a file that is written for them relies on it. */
const NEEDS_SHELL = /^(["']|--?var(-file)?(\s|=["']))/;

const extraArgument = (word: Word, variables: ShellVariables): Word[] =>
  NEEDS_SHELL.test(word.text) ? splitWords(word, variables) : [{ ...word, text: expand(word.text, variables) }];

/** What an `env` step sets: its `value`, or what a plain `echo` prints. */
function valueOf(step: unknown, variables: ShellVariables): Word {
  const [value, command] = [wordIn(child(step, 'value')), wordIn(child(step, 'command'))];
  if (value || !command) return value ?? { text: '' };
  const [[program, ...args] = [], ...others] = commandsIn(command);
  const printed = args.flatMap((word) => expandWord(word, variables)).map(({ text }) => text);
  const isEcho = program?.text === 'echo' && others.length === 0 && !args[0]?.text.startsWith('-');
  return { text: isEcho ? printed.join(' ') : GAP, span: command.span };
}

/** The plan that a workflow makes for a project. */
export function planOf(workflow: unknown, project: ProjectPlace, revision: Revision): PlanInputs {
  const { folder, workspace = 'default', name = '' } = project;
  const given = wordsFor({ WORKSPACE: workspace, DIR: absolute(folder) });
  // Only a `run` or `env` step gets these.
  const givenToScripts = wordsFor({ PROJECT_NAME: name, REPO_REL_DIR: folder, PLANFILE: 'plan', COMMENT_ARGS: '' });
  const set = new Map<string, Word>();
  const scripts = new Scripts();
  const plans: PlanInputs[] = [];
  const here = { command: 'plan', folder, workspace: project.workspace } as const;

  const builtIn = (args: unknown): PlanInputs => {
    const variables = new Map([...given, ...set]);
    const words = itemsInList(args).flatMap((item) => wordIn(item) ?? []);
    const extra = words.flatMap((word) => extraArgument(word, variables));
    const plan = planWith({ ...here, args: extra, variables });
    const implied = [inFolder(folder, `env/${workspace}.tfvars`)].filter((path) => revision.hasFile(path));
    return { ...plan, assignments: [...plan.assignments, ...implied.map(fileAssignment)] };
  };

  const steps = child(child(workflow, 'plan'), 'steps');
  if (!Array.isArray(steps)) return builtIn([]);
  for (const step of itemsInList(steps)) {
    const variables = new Map([...given, ...givenToScripts, ...set]);
    const variable = wordIn(child(child(step, 'env'), 'name'));
    if (variable) set.set(variable.text, valueOf(child(step, 'env'), variables));
    const script = wordIn(child(step, 'run')) ?? wordIn(child(child(step, 'run'), 'command'));
    for (const invocation of script ? scripts.read(script, variables, folder) : []) {
      const plan = planWith(invocation);
      const isHere = invocation.isPlain && invocation.folder === folder;
      if (invocation.command === 'plan') plans.push(isHere ? plan : untoldPlan([plan, ...plans.slice(-1)]));
    }
    if (wordIn(step)?.text === 'plan' || child(step, 'plan'))
      plans.push(builtIn(child(child(step, 'plan'), 'extra_args')));
  }
  // Each plan overwrites the one before, and the last is applied.
  return plans.at(-1) ?? untoldPlan([planWith({ ...here, args: [], variables: set })]);
}
