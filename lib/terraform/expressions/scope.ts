import type { Source, Span } from '../../hcl/source.js';
import type { Budget } from '../limits.js';
import type { UnknownValue, Value } from '../values/value.js';

/** The repository as `file` and its siblings see it. Paths are as written: the reader resolves and confines them. */
export interface FileReader {
  /** Unknown when the file is missing (it may be generated), unreadable or outside the repository. */
  read(path: string): Source | UnknownValue;
  /** The same file as it was saved, for hashes and `filebase64`. */
  bytes(path: string): Uint8Array | UnknownValue;
  exists(path: string): boolean | UnknownValue;
  /** Every file at any depth under a folder, relative to it. */
  list(folder: string): readonly string[] | UnknownValue;
}

/** What an expression can see. */
export interface Scope {
  /** The value of a leading name. `var`, `local`, `module` and resource types are unknowns with a `member`. */
  lookUp(name: string, at: Span): Value;
  /** Answers a function before the built-in ones are tried, as for Terragrunt's. */
  readonly call?: ((name: string, args: readonly Value[], at: Span) => Value | undefined) | undefined;
  readonly files: FileReader;
  readonly budget: Budget;
}
