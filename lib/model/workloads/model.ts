import type { Fields, Setting, Subject } from '../../resources/index.js';
import type { Cluster, Os } from '../model.js';
import type { Spelling } from './spelling.js';

export interface Container {
  readonly fields: Fields;
  readonly image: Setting<string>;
  /** Absent when the image's name does not tell. */
  readonly os: Setting<Os>;
}

/** A Deployment, Job or the like, from a typed resource or a manifest. */
export interface Workload extends Subject {
  readonly kind: string;
  readonly name: Setting<string>;
  /** "Deployment `web`" */
  readonly title: string;
  /** A typed resource sends some fields whether they are written or not; a manifest does not. */
  readonly isTyped: boolean;
  readonly spell: Spelling;
  readonly pod: Fields;
  /** Init containers too. */
  readonly containers: readonly Container[];
  /** `os.name`, which the scheduler ignores. */
  readonly declaredOs: Setting<string>;
  /** `os.name`, else that of its images. Absent when neither tells. */
  readonly os: Setting<Os>;
  /** The one that its provider's `host` refers to. */
  readonly cluster: Cluster | undefined;
}
