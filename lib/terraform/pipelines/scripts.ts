// Finds the plans and applies in a script, by its words alone. No branch is decided, and no loop is run.
import { GAP, isKnown, TAKES_VALUE, type Word } from '../assignments.js';
import { follow } from '../files/paths.js';
import { expandWord, piecesIn, type ShellVariables } from './shell.js';

/** One `plan` or `apply`. Its texts may have gaps and parameters. */
export interface TerraformCommand {
  readonly command: 'plan' | 'apply';
  /** From the top of the repository. */
  readonly folder: string;
  readonly args: readonly Word[];
  readonly variables: ShellVariables;
  readonly workspace: string | undefined;
  /** No branch, loop or other program stands before it. */
  readonly isPlain: boolean;
}

const TERRAFORM = /(^|\/)(terraform|tofu|terragrunt)[\d.\0\p{Co}]*$|^[\0\p{Co}]+$/u;
/** After one of these, what a script does depends on more than its words. */
const DETOUR = /^(if|case|for|while|until|source|\.|eval|function|\{)$/;
/** What may stand before a command and leave it as it is. */
const PREFIX = /^(\w+=|(export|env|time|exec|if|then|elif|else|do|!|\{)$)/;
/** A command without one of these is not worth expanding. */
const TELLING_WORD = /^(\w+=|(cd|pushd|popd|plan|apply|workspace)$)/;
const OTHER_FOLDER = /^--?(?:chdir|(?:terragrunt-)?working-dir)(?:=(.*))?$/s;

/** Where a written path leads. From a folder that is not known, or out of the repository, that is not known. */
export const folderAfter = (folder: string, written = GAP): string =>
  (isKnown(folder + written) ? follow(folder, written) : undefined) ?? GAP;

/** The words that are neither an option nor its value. */
function operandsOf(args: readonly string[]): string[] {
  const takesValue = (text = '') =>
    (text.startsWith('-') && TAKES_VALUE.test(text.replace(/^--?/, ''))) || /^--.*working-dir$/.test(text);
  return args.filter((text, at) => !/^-|^run(-all)?$/.test(text) && !takesValue(args[at - 1]));
}

interface Shell {
  readonly variables: Map<string, Word>;
  folder: string;
  isPlain: boolean;
}

/** Follows the scripts of one job, each in a shell of its own. The workspace that one selects outlasts it. */
export class Scripts {
  readonly #workspaces = new Map<string, string | undefined>();
  #hasSavedPlan = false;

  read(script: Word, inherited: ShellVariables, folder: string): TerraformCommand[] {
    if (!/\b(plan|apply|workspace)\b/.test(script.text)) return [];
    const found: TerraformCommand[] = [];
    const outer: Shell[] = [];
    let shell: Shell = { variables: new Map(inherited), folder, isPlain: true };
    for (const piece of piecesIn(script)) {
      if (piece === '(') outer.push({ ...shell, variables: new Map(shell.variables) });
      else if (piece === ')') shell = outer.pop() ?? shell;
      else found.push(...this.#readCommand(piece, shell));
    }
    return found;
  }

  #readCommand(written: readonly Word[], shell: Shell): TerraformCommand[] {
    const [first = '', second = ''] = written.map(({ text }) => text);
    if (DETOUR.test(first)) shell.isPlain = false;
    if (first === 'for') shell.variables.set(second, { text: GAP });

    if (!written.some(({ text }) => TELLING_WORD.test(text))) return [];
    const words = written.flatMap((word) => expandWord(word, shell.variables));
    const start = words.findIndex(({ text }) => !PREFIX.test(text));
    // `NAME=value` before a command holds for that command alone.
    const variables = start < 0 ? shell.variables : new Map(shell.variables);
    for (const { text, span } of start < 0 ? words : words.slice(0, start)) {
      const [, name, value = ''] = /^(\w+)=(.*)$/s.exec(text) ?? [];
      if (name !== undefined) variables.set(name, { text: start < 0 && !shell.isPlain ? GAP : value, span });
    }
    const name = words[start]?.text ?? '';
    if (/^(cd|pushd|popd)$/.test(name))
      shell.folder = shell.isPlain ? folderAfter(shell.folder, words[start + 1]?.text) : GAP;
    const program = /^(echo|printf)$/.test(name) ? -1 : words.findIndex(({ text }) => TERRAFORM.test(text));
    const isPlain = shell.isPlain && program === start;
    return program < 0 ? [] : this.#readTerraform(words.slice(program + 1), { ...shell, variables, isPlain });
  }

  #readTerraform(args: readonly Word[], { variables, folder: from, isPlain }: Shell): TerraformCommand[] {
    const texts = args.map(({ text }) => text);
    const at = texts.findIndex((text) => OTHER_FOLDER.test(text));
    const folder = at < 0 ? from : folderAfter(from, OTHER_FOLDER.exec(texts[at] ?? '')?.[1] ?? texts[at + 1]);
    const [command, operand, name] = operandsOf(texts);
    if (command === 'workspace' && (operand === 'select' || operand === 'new')) {
      const isInDoubt = !isPlain && name !== this.#workspaces.get(folder);
      this.#workspaces.set(folder, isInDoubt ? GAP : name);
    }
    if ((command !== 'plan' && command !== 'apply') || texts.includes('-destroy')) return [];

    this.#hasSavedPlan ||= texts.some((text) => /^--?out(=|$)/.test(text));
    const mayBePlanFile = operand !== undefined && (this.#hasSavedPlan || /[a-z]/i.test(operand));
    if (command === 'apply' && mayBePlanFile && !texts.some((text) => /^--?var/.test(text))) return [];
    // Terragrunt then runs in every unit under the folder.
    const where = texts.includes('run-all') || texts.includes('--all') ? GAP : folder;
    return [{ command, folder: where, args, variables, workspace: this.#workspaces.get(folder), isPlain }];
  }
}
