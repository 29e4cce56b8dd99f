import type { Site, Subject } from '../model/model.js';
import type { Located, Setting } from '../resources/setting.js';
import type { RuleInfo } from './info.js';
import type { Severity } from './severity.js';

/** One edit of a literal. The engine offers it only where the literal is this subject's alone. */
export interface LiteralEdit {
  readonly setting: Setting<unknown>;
  readonly to: string | number | boolean | null;
  /** Changing this argument would replace or cycle a live pool, so it is offered only for a pool that the change adds. */
  readonly disrupts: boolean;
}

/**
 * What a fault needs to be true, besides the files. The engine keeps such a fault to a warning.
 * - `base`: the base is what is live. A team that knows its pipeline may raise it to an error, and a plan does.
 * - `guess`: a guess at which root, environment or var file is meant.
 * - `advice`: advice, sources that disagree, or the absence of what another repository could supply.
 */
export type Assumption = 'base' | 'guess' | 'advice';

/** What a rule reports. Text from the repository goes through `code`. */
export interface Fault {
  /** Tells apart the faults that one subject can have under one rule. Part of the identity: never a value or a line. */
  readonly clause?: string | undefined;
  /** The rule's, unless this clause is less certain. */
  readonly severity?: Severity | undefined;
  /** The engine adds `base` by itself to an error that the rule does not give without the base. */
  readonly restsOn?: Assumption | undefined;
  /** What the change does to the live pool or cluster. */
  readonly disruption?: 'replaces' | 'cycles' | 'destroys' | undefined;
  /** The name of the live cluster that it replaces or destroys. A finding for several environments names each. */
  readonly lostCluster?: Setting<string> | undefined;
  /** What the base had in the place of `at`. If the change only deletes that, the finding lands where it was. */
  readonly formerly?: Located | undefined;
  /** The pool or cluster of the base that goes, with nothing new that may be meant to take its place. */
  readonly abandoned?: Subject | undefined;
  /** The offending value. The engine follows it back to where it is written, and prefers a line that the change touches. */
  readonly at: Located;
  /** Only an edit at `at` mends it, so it is shown there even when another line brought it about. */
  readonly staysInPlace?: boolean | undefined;
  /** What else makes it a fault. A change to one of these alone puts the comment there. */
  readonly related?: readonly { readonly at: Located; readonly note: string }[] | undefined;
  /** One sentence: which pool, and what is wrong. */
  readonly message: string;
  /** What would have happened, and when. */
  readonly consequence: string;
  /** What to write instead. */
  readonly help: string;
  readonly fix?: LiteralEdit | undefined;
  /** Rules whose findings on the same subject have this fault as their cause, and are dropped for it. */
  readonly supersedes?: readonly string[] | undefined;
  /** It is dropped where another rule, which has more to say, reports the same value at least as severely. */
  readonly givesWay?: boolean | undefined;
  /**
   * It is about a secret, and its words hold nothing of it. The line is then never shown. Without this, the words
   * of a fault that rests on a sensitive value are replaced by the rule's own.
   */
  readonly concernsSecret?: boolean | undefined;
}

export interface RuleContext<S> {
  readonly site: Site;
  /** The same subject before the change, after `moved` blocks. */
  readonly before: S | undefined;
  /** A base is given and certainly lacks the subject, which is not imported either. */
  readonly isAdded: boolean;
  /**
   * For a rule that holds back because something unread might make up for the fault. `reason` is whole sentences:
   * what was not checked, and why.
   */
  readonly notChecked: (at: Located, reason: string) => void;
}

/**
 * A rule has no I/O, HCL or GitHub in it. The engine owns identity, placement and suppression. It also watches which
 * settings `check` looks at: each unknown one is listed as not checked, so look only at what matters for the subject.
 */
export interface Rule<S extends Subject = Subject> extends RuleInfo {
  subjects(site: Site): readonly S[];
  check(subject: S, context: RuleContext<S>): Iterable<Fault>;
}

export const defineRule = <S extends Subject>(rule: Rule<S>): Rule<S> => rule;

/** For a `check` that is made of smaller ones, each of which gives a fault or nothing. */
export const found = (...faults: (Fault | undefined)[]): Fault[] => faults.filter((fault) => fault !== undefined);
