import { isAdapted, releasesMissed } from '../catalogue/site.js';
import type { Policy } from '../config/policy.js';
import type { Rule } from '../rules/rule.js';
import { Change } from '../terraform/change/change.js';
import type { Difference } from '../terraform/change/difference.js';
import { keepsIndex } from '../terraform/change/same-index.js';
import { folderOf, isUnder } from '../terraform/files/paths.js';
import { kindOf } from '../terraform/files/relevance.js';
import type { Revision } from '../terraform/files/revision.js';
import { Repository, type RepositoryOptions } from '../terraform/roots/repository.js';
import type { CheckOptions } from './options.js';

interface InspectionSettings extends CheckOptions {
  readonly policy: Policy;
  /** On or off. */
  readonly rules: readonly Rule[];
  readonly isOn: (rule: string) => boolean;
  /** Rules that no comment can suppress. */
  readonly locked: ReadonlySet<string>;
}

/** What every step of a check is given: a repository or a change to it, and the policy to judge it under. */
export class Inspection {
  readonly head: Repository;
  readonly change: Change | undefined;
  readonly activeRules: readonly Rule[];

  constructor(
    revision: Revision,
    difference: Difference | undefined,
    readonly settings: InspectionSettings,
  ) {
    const { policy, varFiles, vars, workspace, rules, isOn } = settings;
    const shared: RepositoryOptions = {
      isAdapted,
      releasesMissed,
      mappings: policy.modules,
      isUsedByBase: (name) => this.change?.base.layout.packages.has(name) ?? true,
      ignore: policy.ignore,
      roots: policy.roots,
      forced: { varFiles, vars, workspace, appliesTo: (root) => this.isInScope(root) },
    };
    this.head = new Repository(revision, shared);
    const alike = difference && keepsIndex(difference, this.head) ? this.head : undefined;
    this.change = difference && new Change(new Repository(difference.base, shared, alike), this.head, difference);
    this.activeRules = rules.filter(({ id }) => isOn(id));
  }

  isInScope(path: string): boolean {
    return isUnder(path, this.settings.scope ?? '.');
  }

  /** In scope, and not ignored. */
  covers(path: string): boolean {
    return this.isInScope(path) && !this.head.isIgnored(path);
  }

  /** Whether `ignore` hides what a root has in a file. It does not reach the modules that the root calls. */
  hides(path: string, root: string): boolean {
    return this.head.isIgnored(path) && (folderOf(path) === root || kindOf(path) === 'variables');
  }

  /** Whether the change adds or alters a line. Without a base, every line is new. */
  isNewLine(path: string, line: number): boolean {
    return this.change?.difference.touches(path, line) ?? true;
  }
}
