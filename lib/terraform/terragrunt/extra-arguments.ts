// What a unit's `extra_arguments` blocks pass to Terraform.
import { assignmentsIn, GAP, tfVarsIn, varFileNamed, type Assignment, type Word } from '../assignments.js';
import { isAutoLoaded } from '../files/relevance.js';
import { firstStepOf } from '../values/origin.js';
import { isMapping, isSequence, type Value } from '../values/value.js';
import type { BlockValues, TerragruntConfig } from './config.js';

export interface ExtraArguments {
  /** In the order of the command line. */
  readonly assignments: readonly Assignment[];
  readonly tfVars: readonly Assignment[];
}

/** A sensitive word counts as unknown, since an option has no way to stay marked. */
function wordOf(value: Value): Word {
  const span = firstStepOf(value.origin)?.span;
  if (value.sensitive) return { text: GAP, span };
  if ('value' in value) return { text: String(value.value), span };
  const parts = value.kind === 'unknown' ? value.parts : undefined;
  return { text: parts?.map((part) => part ?? GAP).join('') ?? GAP, span };
}

function wordsIn(list: Value | undefined): Word[] {
  if (!list || list.kind === 'null') return [];
  return isSequence(list) ? list.items.map(wordOf) : [{ text: GAP }];
}

function ofBlock(block: BlockValues, folder: string, exists: (path: string) => boolean): ExtraArguments | undefined {
  const commands = wordsIn(block('commands')).map(({ text }) => text);
  const isUsed = !block('commands') || commands.includes('plan') || commands.includes('apply');
  if (!isUsed && !commands.includes(GAP)) return { assignments: [], tfVars: [] };

  const variables = block('env_vars');
  if (variables && !isMapping(variables)) return undefined;
  const files = (list: string) => wordsIn(block(list)).map((word) => varFileNamed(word, folder));
  const assignments = [
    ...assignmentsIn(wordsIn(block('arguments')), folder),
    ...files('required_var_files'),
    ...files('optional_var_files').filter((file) => file.kind !== 'file' || exists(file.path)),
  ];
  const tfVars = tfVarsIn(new Map([...(variables?.entries ?? [])].map(([name, value]) => [name, wordOf(value)])));
  const isUndecided = !isUsed && assignments.length + tfVars.length > 0;
  return isUndecided || assignments.some(({ kind }) => kind === 'unseen') ? undefined : { assignments, tfVars };
}

/** Block by block, as Terragrunt passes them. Nothing when any variable may be set in a way that is not known. */
export function extraArgumentsOf(
  config: TerragruntConfig,
  folder: string,
  exists: (path: string) => boolean,
): ExtraArguments | undefined {
  const generatesVarFile = config.generateBlocks().some((block) => {
    const path = block('path');
    return path?.kind === 'string' && isAutoLoaded(path.value);
  });
  const blocks = config.extraArgumentsBlocks().map((block) => ofBlock(block, folder, exists));
  if (generatesVarFile || !blocks.every((block) => block !== undefined)) return undefined;
  return {
    assignments: blocks.flatMap(({ assignments }) => assignments),
    tfVars: blocks.flatMap(({ tfVars }) => tfVars),
  };
}
