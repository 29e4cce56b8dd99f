import { decodeText } from '../hcl/decode.js';
import type { Content } from '../terraform/files/snapshot.js';
import { DocumentError, readDocument } from './document.js';
import { layer, type Remark } from './layers.js';
import type { ConfigProblem, Configuration } from './policy.js';
import { settingsShape, type Settings } from './settings.js';

export const CONFIG_PATH = '.github/poolguard.yml';

const MAX_FAULTS = 20;

/** A `poolguard.yml`, unparsed. */
export interface ConfigFile {
  /** How problems name it. */
  readonly file: string;
  readonly content: Content;
}

export interface ConfigFiles {
  readonly organisation?: ConfigFile | undefined;
  /** The repository's file in force. */
  readonly repository?: ConfigFile | undefined;
  /** What the change makes of the repository's file, if it touches it. Validated, never applied. */
  readonly proposed?: ConfigFile | 'deleted' | undefined;
  /** This is the organisation's `.github` repository: its own file is the organisation's, which a change can repair. */
  readonly isOrganisationRepository?: boolean | undefined;
}

/** A file with any fault sets nothing, since what it was meant to say is not known. */
interface ReadFile {
  readonly file: string;
  readonly settings: Settings;
  readonly faults: readonly Remark[];
}

const NO_FILE: ReadFile = { file: CONFIG_PATH, settings: {}, faults: [] };

function read({ file, content }: ConfigFile): ReadFile {
  const faults: Remark[] = [];
  const complain = (line: number, message: string): void => {
    if (faults.length < MAX_FAULTS) faults.push({ line, message });
  };
  try {
    const settings = settingsShape().read(readDocument(textOf(content)), { subject: 'The file', complain });
    if (settings && faults.length === 0) return { file, settings, faults };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    complain(error.line, error.message);
  }
  return { file, settings: {}, faults: faults.sort((a, b) => a.line - b.line) };
}

function textOf(content: Content): string {
  const decoded = typeof content === 'object' && 'unreadable' in content ? content : decodeText(content);
  if ('text' in decoded) return decoded.text;
  throw new DocumentError(1, `The file was not read because ${decoded.unreadable}.`);
}

const problemsOf = (file: string, remarks: readonly Remark[], how: Pick<ConfigProblem, 'blocks' | 'isInChange'>) =>
  remarks.map((remark): ConfigProblem => ({ file, ...remark, ...how }));

/** The policy in force, and all that is to be said about the files. */
export function resolveConfiguration(files: ConfigFiles): Configuration {
  const { organisation, repository, proposed, isOrganisationRepository = false } = files;
  const shared = organisation && !isOrganisationRepository ? read(organisation) : NO_FILE;
  const own = repository ? read(repository) : NO_FILE;
  const next = proposed === 'deleted' ? NO_FILE : proposed && read(proposed);
  const apply = ({ settings }: ReadFile) =>
    isOrganisationRepository ? layer(settings, {}) : layer(shared.settings, settings);

  const { policy, remarks } = apply(own);
  const problems = problemsOf(shared.file, shared.faults, { blocks: true, isInChange: false });
  if (!next) {
    problems.push(
      ...problemsOf(own.file, own.faults, { blocks: true, isInChange: false }),
      ...problemsOf(own.file, remarks, { blocks: false, isInChange: false }),
    );
  } else if (next.faults.length > 0) {
    // Repairing these is all that the change has to do, whatever was wrong before it.
    problems.push(...problemsOf(next.file, next.faults, { blocks: true, isInChange: true }));
  } else {
    const repaired = own.faults.map(({ line, message }) => ({ line, message: `${message} This change repairs it.` }));
    problems.push(
      ...problemsOf(own.file, repaired, { blocks: false, isInChange: false }),
      ...problemsOf(next.file, apply(next).remarks, { blocks: false, isInChange: true }),
    );
  }
  return { policy, problems };
}
