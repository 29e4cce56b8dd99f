// Prose is plain text in which backticks pair up around names; no backtick or control character from a repository is in it.
import type { ConfigProblem, Mode } from '../config/policy.js';
import type { Alteration } from '../model/changes.js';
import type { Severity } from '../rules/severity.js';

/** A line of a file. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

/** Another line that has a part in a finding. */
export interface RelatedPlace extends Place {
  readonly note: string;
}

/** An edit that is certainly right and replaces no pool. It stands for the whole lines `line` to `endLine`. */
export interface Fix extends Place {
  readonly endLine: number;
  /** Empty to delete the lines. */
  readonly lines: readonly string[];
}

/** An environment's name, and the last of its var files. */
export interface EnvironmentName {
  readonly name: string;
  readonly varFile: string | null;
}

/** One fault, at the place to edit, however many environments have it. */
export interface Finding extends Place {
  readonly rule: string;
  readonly severity: Severity;
  /** Which pool, and what is wrong. */
  readonly message: string;
  /** What would have happened, and when. */
  readonly consequence: string;
  /** What to write instead. */
  readonly help: string;
  /** Where the rule's facts come from. Empty for poolguard's own housekeeping rules. */
  readonly source: string;
  /** The Terraform address of the pool or cluster. For a fault of a whole file, its path. */
  readonly address: string;
  /** The root's folder. */
  readonly root: string;
  /** The var files of the environments that have the fault. Empty for a root without environments. */
  readonly environments: readonly string[];
  /** The same environments by name, with those that have no var file. */
  readonly foundIn?: readonly EnvironmentName[] | undefined;
  readonly endLine: number;
  /** `endColumn` is exclusive. */
  readonly column: number;
  readonly endColumn: number;
  /** The lines `line` to `endLine`, unless they may hold a secret. Raw text from the repository. */
  readonly excerpt?: readonly string[] | undefined;
  readonly related: readonly RelatedPlace[];
  readonly fix?: Fix | undefined;
  /** What the change does to a live pool or cluster, if that is what the finding is about. */
  readonly disruption?: 'replaces' | 'cycles' | 'destroys' | undefined;
  /** The names of the live clusters that it replaces or destroys. */
  readonly clusters?: readonly string[] | undefined;
  /** It only repeats what the author wrote: the change deletes the pool's or cluster's own block or entry. */
  readonly deliberate?: boolean | undefined;
  /** Whether a `poolguard:ignore` comment can accept it. Nothing for the rules about files, which take none. */
  readonly suppression?: 'allowed' | 'locked' | undefined;
  /** Its identity across pushes: made of the rule, clause, root and subject, never of a line or wording. */
  readonly fingerprint: string;
  /** The base does not have it. Always true without a base. */
  readonly new: boolean;
  /** It makes the check fail, under the mode and `fail-on` in force. */
  readonly blocks: boolean;
}

/** One cluster in one environment. `null` is unknown, sensitive or not applicable. */
export interface ClusterSummary {
  readonly root: string;
  /** The last of the environment's var files. */
  readonly varFile: string | null;
  /** Its name in the config, else its workspace, its var file's name or its root's. */
  readonly environment: string;
  readonly address: string;
  readonly platform: 'aks' | 'eks' | 'gke' | 'rancher' | 'rke';
  readonly name: string | null;
  /** The minor, such as `1.33`. For a pool: its own, else its cluster's. */
  readonly kubernetesVersion: string | null;
}

/** One pool in one environment. */
export interface PoolSummary extends ClusterSummary {
  /** Its block, or its entry in a map or list. Not among a report's changes. */
  readonly declaredAt?: Place | undefined;
  /** Why there may be no such environment, where it is a guess. Not among a report's changes. */
  readonly guess?: string | undefined;
  readonly os: 'linux' | 'windows' | null;
  /** Also where it is the platform's default. */
  readonly windowsRelease: number | null;
  readonly cluster: string | null;
  /** `default` when it is left to the platform. */
  readonly image: string | null;
  /** `sizes` as one text, or `default`. */
  readonly size: string | null;
  readonly sizes: readonly string[] | null;
  /** `3`, or `1-5` with bounds. */
  readonly count: string | null;
  /** As the platform takes them, so for each zone on GKE unless totals are written. */
  readonly minCount: number | null;
  readonly maxCount: number | null;
  readonly autoscaling: boolean | null;
  readonly spot: boolean | null;
  readonly zones: readonly string[] | null;
  readonly maxPods: number | null;
  /** Those that the nodes get from the pool. */
  readonly labels: Readonly<Record<string, string | null>> | null;
  readonly taints: readonly { readonly key: string; readonly value: string; readonly effect: string }[] | null;
}

export type { Alteration };

/** What a change does to one pool. */
export interface PoolChange {
  /** `replaced` is also a pool whose nodes are cycled. */
  readonly kind: 'added' | 'altered' | 'replaced' | 'removed';
  /** Nothing for a pool that only leaves the configuration, and goes on running. */
  readonly disruption?: 'replaces' | 'cycles' | 'destroys' | undefined;
  readonly alterations: readonly Alteration[];
  readonly pool: PoolSummary;
}

/** What a change does to a cluster itself. */
export interface ClusterChange extends Omit<PoolChange, 'pool'> {
  readonly cluster: ClusterSummary;
}

/** Something that a passing check does not vouch for. */
export interface Unchecked extends Place {
  /** What was not checked, why, and what would make it checkable. */
  readonly reason: string;
  /** Nothing suggests that it holds or feeds a pool, so it is listed but not counted. */
  readonly minor?: boolean | undefined;
}

/** A comment that silenced at least one finding. */
export interface Suppression extends Place {
  readonly rule: string;
  /** Raw text from the repository. */
  readonly reason: string;
  /** This change adds it. Always true without a base. */
  readonly new: boolean;
}

/** What a check returns: plain data that is safe to print. Paths are from the top of the repository, lines from 1. */
export interface Report {
  /** `failed` when a finding or a config problem blocks. */
  readonly verdict: 'passed' | 'failed';
  readonly mode: Mode;
  /** A base was given: only the roots that the change affects were judged. */
  readonly isChange: boolean;
  /** The folders of the roots that were judged, with pools or without. */
  readonly roots: readonly string[];
  /** New before old, then errors first, then by place. */
  readonly findings: readonly Finding[];
  readonly pools: readonly PoolSummary[];
  /** Karpenter's and Auto Mode's. */
  readonly elasticPools: readonly PoolSummary[];
  readonly changes: readonly PoolChange[];
  readonly clusterChanges: readonly ClusterChange[];
  readonly unchecked: readonly Unchecked[];
  readonly suppressions: readonly Suppression[];
  readonly configProblems: readonly ConfigProblem[];
}
