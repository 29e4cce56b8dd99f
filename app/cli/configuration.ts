import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  code,
  CONFIG_PATH,
  resolveConfiguration,
  type ConfigFile,
  type ConfigFiles,
  type Configuration,
  type FailOn,
  type Files,
  type Policy,
  type TreeEntry,
} from '../../lib/engine.js';
import type { CommandInputs } from './arguments/check.js';
import { reasonOf } from './files/disk.js';
import { Failure } from './result.js';

const MISNAMED_PATH = CONFIG_PATH.replace(/yml$/, 'yaml');

export function namedFile(file: string | undefined): ConfigFile | undefined {
  try {
    return file === undefined ? undefined : { file, content: readFileSync(file) };
  } catch (error) {
    throw new Failure(`Cannot read the configuration ${code(file ?? '')}: ${reasonOf(error)}.`);
  }
}

async function repositoryFile(files: Files, entry: TreeEntry | undefined): Promise<ConfigFile | undefined> {
  if (!entry) return undefined;
  if (entry.kind !== 'file') return { file: CONFIG_PATH, content: { unreadable: `it is a ${entry.kind}` } };
  if (files.snapshot.contents.get(entry.id) === undefined) await files.fetch({ contents: [entry.id], modules: [] });
  return { file: CONFIG_PATH, content: files.snapshot.contents.get(entry.id) ?? { unreadable: 'git lacks it' } };
}

/** The base's file is in force, so that a change cannot relax its own check. */
async function repositoryFiles(files: Files): Promise<ConfigFiles> {
  const { head, base = head } = files.snapshot;
  const [inForce, next] = [base.get(CONFIG_PATH), head.get(CONFIG_PATH)];
  return {
    repository: await repositoryFile(files, inForce),
    proposed: inForce?.id === next?.id ? undefined : ((await repositoryFile(files, next)) ?? 'deleted'),
  };
}

/** `--fail-on` decides the exit code by itself, whatever mode or lock the files set. */
const overrule = ({ locked, ...policy }: Policy, failOn: FailOn): Policy => ({
  ...policy,
  mode: 'enforce',
  failOn,
  locked: locked && { ...locked, policy: overrule(locked.policy, failOn) },
});

export function refuseMistakes({ problems }: Pick<Configuration, 'problems'>): void {
  const blocking = problems.filter(({ blocks }) => blocks);
  if (blocking.length > 0)
    throw new Failure(...blocking.map(({ file, line, message }) => `${file}:${line}: ${message}`));
}

export async function loadConfiguration(request: CommandInputs, files: Files): Promise<Configuration> {
  const named = namedFile(request.config);
  const { head, base } = files.snapshot;
  const { policy, problems } = resolveConfiguration({
    organisation: namedFile(request.orgConfig),
    ...(named ? { repository: named } : await repositoryFiles(files)),
  });
  // Whether a mistake that is older than a change holds it back depends on what the change affects.
  refuseMistakes({ problems: base ? problems.filter(({ isInChange }) => isInChange) : problems });

  const isMisnamed = !named && head.has(MISNAMED_PATH) && !head.has(CONFIG_PATH);
  const message = `This file is not read. Name it ${code(CONFIG_PATH)}.`;
  return {
    policy: request.failOn ? overrule(policy, request.failOn) : policy,
    problems: isMisnamed
      ? [...problems, { file: MISNAMED_PATH, line: 1, message, blocks: false, isInChange: true }]
      : problems,
  };
}

export function configFileIn(top: string): ConfigFile | undefined {
  const path = join(top, CONFIG_PATH);
  const isThere = lstatSync(path, { throwIfNoEntry: false })?.isFile();
  return isThere ? { file: CONFIG_PATH, content: readFileSync(path) } : undefined;
}

/** The config of a checkout as it is on disk, mistakes and all, for a command that judges nothing. */
export function configurationIn(top: string, named: Pick<CommandInputs, 'config' | 'orgConfig'>): Configuration {
  const repository = namedFile(named.config) ?? configFileIn(top);
  return resolveConfiguration({ organisation: namedFile(named.orgConfig), repository });
}
