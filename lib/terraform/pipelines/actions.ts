// The plans and applies of GitHub Actions workflows, also through the repository's own reusable workflows and actions.
import { GAP, type Word } from '../assignments.js';
import { absolute, follow, isUnder } from '../files/paths.js';
import type { Revision } from '../files/revision.js';
import { namesStage, plainWords } from '../roots/names.js';
import { WorkflowContext } from './actions-context.js';
import { combinationsOf, product, type Combination } from './actions-matrix.js';
import { Parameters, type PipelineRun } from './run.js';
import { folderAfter, Scripts, type TerraformCommand } from './scripts.js';
import { child, entriesOf, itemsInList, scalarIn, wordIn, yamlAt } from './yaml-words.js';

/** GitHub nests no more workflows than this. */
const MAX_NESTING = 10;
/** For one workflow in all its combinations. Past this, the rest of it is not read. */
const MAX_STEPS = 20_000;

/** What a step's script or action must have to be worth reading. */
const MATTERS = /\b(plan|apply|workspace|GITHUB_ENV|terraform|tofu|terragrunt)\b|^\.\//;
const TERRAFORM_ACTION = /^dflook\/(?:terraform|tofu)-(plan|apply)@/;
const CHECKOUT: Combination = new Map(
  ['github.workspace', 'env.GITHUB_WORKSPACE'].map((name) => [name, { text: absolute('.') }]),
);

/** One job in one combination, while its steps are read. */
interface Job {
  readonly label: string;
  readonly stage: string | undefined;
  readonly scripts: Scripts;
  /** What steps have written to `$GITHUB_ENV`. */
  readonly exported: Map<string, Word>;
  /** Where the repository is checked out. */
  readonly checkout: string;
}

const inputsOf = (node: unknown, pick: (input: unknown) => unknown[]): Combination[][] =>
  entriesOf(child(node, 'inputs')).map(([name, input]) =>
    pick(input)
      .flatMap((value) => scalarIn(value) ?? [])
      .map((word) => new Map([[`inputs.${name}`, word]])),
  );

const defaultsOf = (node: unknown): Combination =>
  product(inputsOf(node, (one) => [child(one, 'default')]))[0] ?? new Map();

function labelOf(id: string, environment: string | undefined, { values }: WorkflowContext): string {
  const chosen = [...values].flatMap(([name, { text }]) => (/^(matrix|inputs)\./.test(name) ? [text] : []));
  const names = [environment ?? '', ...chosen].filter((text) => /^[\w.-]{1,60}$/.test(text));
  const ofMatrix = names.filter((text) =>
    [...values].some(([name, word]) => /^matrix\./.test(name) && word.text === text),
  );
  const telling = ofMatrix.length > 0 ? [...new Set(ofMatrix)].join('-') : names.find(namesStage);
  return telling ?? id;
}

/** Nothing for a job that works in another repository. */
function checkoutOf(job: unknown): string | undefined {
  const all = itemsInList(child(job, 'steps'))
    .filter((step) => wordIn(child(step, 'uses'))?.text.startsWith('actions/checkout@'))
    .map((step) => child(step, 'with'));
  const own = all.findIndex((given) => /^$|github\./.test(wordIn(child(given, 'repository'))?.text ?? ''));
  return all.length > 0 && own < 0 ? undefined : follow('.', wordIn(child(all[own], 'path'))?.text ?? '.');
}

function inRepository(folder: string, { checkout }: Job): string {
  if (checkout === '.') return folder;
  return isUnder(folder, checkout) ? folder.slice(checkout.length + 1) || '.' : GAP;
}

/** These actions take the options as inputs, with paths from the top. */
function invocationOfAction(command: 'plan' | 'apply', given: unknown, context: WorkflowContext): TerraformCommand {
  const [path, workspace, files, variables] = ['path', 'workspace', 'var_file', 'variables'].map((name) =>
    context.word(child(given, name)),
  );
  const args = [
    ...(files?.text.match(/[^\s,]+/g) ?? []).map((file) => `-var-file=${absolute(file)}`),
    ...(variables?.text.match(/^[\w-]+(?= *=)/gm) ?? []).map((name) => `-var=${name}=${GAP}`),
  ];
  return {
    command,
    folder: folderAfter('.', path?.text ?? '.'),
    args: args.map((text) => ({ text })),
    variables: context.variables,
    workspace: workspace?.text,
    isPlain: true,
  };
}

class WorkflowReader {
  readonly runs: PipelineRun[] = [];
  readonly #blank = new WorkflowContext(new Parameters(), CHECKOUT);
  #steps = 0;

  constructor(private readonly revision: Revision) {}

  readWorkflow(workflow: unknown, inputs: Combination, doubt: string | undefined, depth: number): void {
    const given = this.#blank.with(inputs);
    const outer = given.with(given.entries('env', child(workflow, 'env')));
    for (const [id, job] of entriesOf(child(workflow, 'jobs'))) {
      if (++this.#steps > MAX_STEPS) return;
      for (const combination of combinationsOf(child(child(job, 'strategy'), 'matrix'))) {
        const context = outer.with(combination);
        const isAdmitted = context.admits(child(job, 'if'));
        if (isAdmitted === false || ++this.#steps > MAX_STEPS) continue;
        this.#readJob(id, job, workflow, context, doubt ?? doubtUnless(isAdmitted), depth);
      }
    }
  }

  #readJob(
    id: string,
    written: unknown,
    workflow: unknown,
    outer: WorkflowContext,
    doubt: string | undefined,
    depth: number,
  ) {
    const called = this.#local(written, [''], depth);
    if (called) {
      const defaults = defaultsOf(child(child(called, 'on'), 'workflow_call'));
      this.readWorkflow(
        called,
        new Map([...defaults, ...outer.entries('inputs', child(written, 'with'))]),
        doubt,
        depth + 1,
      );
    }
    const checkout = checkoutOf(written);
    if (checkout === undefined) return;
    const context = outer.with(outer.entries('env', child(written, 'env')));
    const environment = context.word(child(child(written, 'environment'), 'name') ?? child(written, 'environment'));
    const job = {
      label: labelOf(id, environment?.text, context),
      stage: plainWords(environment?.text ?? '').find(namesStage),
      scripts: new Scripts(),
      exported: new Map(),
      checkout,
    };
    const [folder] = [written, workflow].flatMap(
      (one) => child(child(child(one, 'defaults'), 'run'), 'working-directory') ?? [],
    );
    for (const step of itemsInList(child(written, 'steps'))) this.#readStep(step, folder, job, context, doubt, depth);
  }

  #readStep(
    step: unknown,
    folder: unknown,
    job: Job,
    outer: WorkflowContext,
    doubted: string | undefined,
    depth: number,
  ): void {
    if (!MATTERS.test(wordIn(child(step, 'run') ?? child(step, 'uses'))?.text ?? '')) return;
    const isAdmitted = outer.admits(child(step, 'if'));
    if (isAdmitted === false || ++this.#steps > MAX_STEPS) return;
    const doubt = doubted ?? doubtUnless(isAdmitted);
    const inJob = outer.with(job.exported);
    const context = inJob.with(inJob.entries('env', child(step, 'env')));
    const add = (one: TerraformCommand) =>
      this.runs.push({ ...one, folder: inRepository(one.folder, job), label: job.label, stage: job.stage, doubt });

    const script = context.word(child(step, 'run'));
    if (script) {
      const written = context.word(child(step, 'working-directory') ?? folder)?.text ?? '.';
      job.scripts.read(script, context.variables, folderAfter('.', written)).forEach(add);
      const exported = script.text.includes('GITHUB_ENV') ? script.text.match(/\b\w+(?==|<<)/g) : undefined;
      for (const name of exported ?? []) job.exported.set(`env.${name}`, { text: GAP, span: script.span });
    }
    const [, command] = TERRAFORM_ACTION.exec(wordIn(child(step, 'uses'))?.text ?? '') ?? [];
    if (command === 'plan' || command === 'apply') add(invocationOfAction(command, child(step, 'with'), context));

    const action = this.#local(step, ['/action.yml', '/action.yaml'], depth);
    if (!action) return;
    const inherited = [...context.values].filter(([name]) => !name.startsWith('inputs.'));
    const inner = this.#blank.with(
      new Map([...inherited, ...defaultsOf(action), ...context.entries('inputs', child(step, 'with'))]),
    );
    for (const one of itemsInList(child(child(action, 'runs'), 'steps')))
      this.#readStep(one, undefined, job, inner, doubt, depth + 1);
  }

  /** The file of the repository that a job or step `uses`. */
  #local(user: unknown, endings: readonly string[], depth: number): unknown {
    const uses = wordIn(child(user, 'uses'))?.text;
    if (!uses?.startsWith('./') || depth >= MAX_NESTING) return undefined;
    const path = endings.flatMap((end) => follow('.', uses + end) ?? []).find((one) => this.revision.hasFile(one));
    return path === undefined ? undefined : yamlAt(this.revision, path);
  }
}

const doubtUnless = (isAdmitted: true | undefined): string | undefined =>
  isAdmitted ? undefined : 'the workflow may skip the step for these values';

/** `isCalled` says that another workflow gives its inputs. Without that, they are parameters. */
export function runsOfWorkflow(revision: Revision, path: string, isCalled: boolean): PipelineRun[] {
  const workflow = yamlAt(revision, path);
  const events = child(workflow, 'on');
  if (isCalled && entriesOf(events).every(([event]) => event === 'workflow_call')) return [];
  const reader = new WorkflowReader(revision);
  const choices = inputsOf(child(events, 'workflow_dispatch'), (input) => itemsInList(child(input, 'options')));
  // Nobody need ever pick every choice with every other.
  const doubt =
    choices.filter(({ length }) => length > 1).length > 1
      ? 'nobody may start the workflow with these inputs'
      : undefined;
  for (const inputs of product(choices)) reader.readWorkflow(workflow, inputs, doubt, 0);
  return reader.runs;
}
