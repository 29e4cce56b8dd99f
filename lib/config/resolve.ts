import { decodeText } from '../hcl/decode.js';
import type { Content } from '../terraform/files/snapshot.js';
import { DocumentError, nodeAt, readDocument, type Remark, type YamlNode } from './document.js';
import { layer, type ConfigLayer } from './layers.js';
import { policiesIn, policyIdsNamedIn } from './policies.js';
import type { ConfigProblem, Configuration } from './policy.js';
import { configSchema } from './schema.js';
import { MAX_FAULTS, validate } from './validate.js';

export const CONFIG_PATH = '.github/poolguard.yml';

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

/** A file with any fault sets nothing but its approvers, since what it was meant to say is not known. */
interface ReadFile {
  readonly file: string;
  readonly values: ConfigLayer;
  readonly top?: YamlNode;
  readonly faults: readonly Remark[];
}

const NO_FILE: ReadFile = { file: CONFIG_PATH, values: {}, faults: [] };

/** The top-level key, with the indented lines, comments and blank lines that follow it. */
const OVERRIDE_SECTION = /^override:.*(?:[\r\n]+[ \t#].*)*/m;

const byLine = (a: Remark, b: Remark): number => a.line - b.line;

function read({ file, content }: ConfigFile): ReadFile {
  const source = typeof content === 'object' && 'unreadable' in content ? content : decodeText(content);
  if (!('text' in source))
    return { file, values: {}, faults: [{ line: 1, message: `The file was not read because ${source.unreadable}.` }] };

  const whole = parse(file, source.text);
  // Approvers are needed most when a mistake blocks everybody, so their section is then read by itself.
  const section = whole.faults.length > 0 ? OVERRIDE_SECTION.exec(source.text)?.[0] : undefined;
  return section === undefined ? whole : { ...whole, values: { override: parse(file, section).values.override } };
}

function parse(file: string, text: string): ReadFile {
  try {
    const { top, repeatedKeys } = readDocument(text);
    const { values, faults } = validate(configSchema(policyIdsNamedIn(top)), top);
    const { policies, faults: mistakes } = policiesIn(values ?? {}, top, file);
    const all = [...repeatedKeys, ...faults, ...mistakes];
    if (values && all.length === 0) return { file, values: { ...values, policies }, top, faults: [] };
    return { file, values: {}, faults: all.sort(byLine).slice(0, MAX_FAULTS) };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    return { file, values: {}, faults: [{ line: error.line, message: error.message }] };
  }
}

const problemsOf = (file: string, remarks: readonly Remark[], how: Pick<ConfigProblem, 'blocks' | 'isInChange'>) =>
  remarks.map((remark): ConfigProblem => ({ file, ...remark, ...how }));

/** The policy in force, and all that is to be said about the files. */
export function resolveConfiguration(files: ConfigFiles): Configuration {
  const { organisation, repository, proposed, isOrganisationRepository = false } = files;
  const shared = organisation && !isOrganisationRepository ? read(organisation) : NO_FILE;
  const own = repository ? read(repository) : NO_FILE;
  const next = proposed === 'deleted' ? NO_FILE : proposed && read(proposed);
  function apply({ values, top }: ReadFile) {
    const { policy, overruled } = isOrganisationRepository ? layer(values, {}) : layer(shared.values, values);
    const remarks = overruled.map(({ keys, message }) => ({ line: top ? nodeAt(top, keys).keyLine : 1, message }));
    return { policy, remarks: remarks.sort(byLine) };
  }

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
