export type Cloud = 'aws' | 'azure' | 'gcp';

export type Architecture = 'x86' | 'Arm';

/** Why an x86 machine is unfit for Windows nodes. No cloud has Windows nodes on Arm. */
type WindowsLimit = 'too small' | 'unsupported' | 'once unsupported';

export interface LocalDisk {
  readonly kind: 'cache' | 'temp' | 'NVMe';
  /** In the cloud's own unit: GiB on Azure, GB on AWS. */
  readonly size: number;
}

/** What is known of a machine type. A fact that is undefined is not known, which is never the same as "no". */
export interface Machine {
  /** In the catalogue's letter case, if it is listed. */
  readonly name: string;
  /** False for a type that may be newer than the catalogue. It then has only what its name and series tell. */
  readonly isListed: boolean;
  /** Such as `m6i`, `Ddsv5` or `n2`. */
  readonly series?: string | undefined;
  readonly architecture?: Architecture | undefined;
  readonly cpus?: number | undefined;
  readonly memoryGiB?: number | undefined;
  /** The GPUs that are built in. Undefined for a share of one. */
  readonly gpuCount?: number | undefined;
  /** Every model that it has or can attach, as its cloud spells them. Empty if there is none. */
  readonly gpuModels?: readonly string[] | undefined;
  /** The largest kind of local storage, with its disks added up. On Azure it bounds an ephemeral OS disk. */
  readonly localDisk?: LocalDisk | undefined;
  readonly windowsLimit?: WindowsLimit | undefined;
  /** The types of disk that it boots from, that it does not, and that sources disagree on. */
  readonly bootDiskTypes?: readonly string[] | undefined;
  readonly refusedBootDiskTypes?: readonly string[] | undefined;
  readonly doubtedBootDiskTypes?: readonly string[] | undefined;

  /** Azure: the generations of image that it boots. */
  readonly hyperVGenerations?: readonly (1 | 2)[] | undefined;
  readonly takesEphemeralOsDisk?: boolean | undefined;
  /** Azure: the listed x86 size with the shape of this Arm size. */
  readonly x86Twin?: string | undefined;
}

/** Where a name stands in its cloud's line of products: `m6i.large` is generation 6 of family `m`. */
export interface Lineage {
  readonly series: string;
  readonly family: string;
  readonly generation: number;
}

/** One cloud's machine types. */
export interface Catalogue {
  names(): readonly string[];
  /** For a name of the right form. */
  whyMalformed?(name: string): string | undefined;
  /** Undefined for a name that does not follow the cloud's convention. */
  lineageOf(name: string): Lineage | undefined;
  /** For a well-formed name. */
  describe(name: string): Machine;
}

/** A generated file: each row holds a value for each column, and null for what its sources do not tell. */
export interface MachineTable<Row> {
  readonly columns: readonly string[];
  readonly rows: Readonly<Record<string, Row>>;
}
