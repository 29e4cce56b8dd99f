import type { Severity } from './severity.js';

/** The text of `main.tf`, or several files by path. */
export type Example = string | Readonly<Record<string, string>>;

/** What is said about a rule, on its page and by `poolguard explain`. Names go in backticks. */
export interface RuleInfo {
  readonly id: string;
  /** The most severe that it reports. A finding may be milder. */
  readonly severity: Severity;
  /** One sentence: what must hold. */
  readonly summary: string;
  /** What goes wrong, and when. */
  readonly why: string;
  /** When it stays quiet, or only warns. */
  readonly quiet: string;
  /** The first is cited in comments. */
  readonly sources: readonly [string, ...string[]];
  /** Run by the tests. With `base`, both are judged as a change from it. */
  readonly examples: { readonly base?: Example; readonly bad: Example; readonly good: Example };
}
