// The node drivers that `rancher2_machine_config_v2` has a block for, in every release up to 14.1.1.
// Source: schema_machine_config_v2_*.go and structure_machine_config_v2_*.go in
// https://github.com/rancher/terraform-provider-rancher2/tree/v14.1.1/rancher2

export interface Driver {
  readonly title: string;
  /** What `machine_config.kind` says for it. */
  readonly kind: string;
  readonly block: string;
  /** The provider releases that have the block, when not all do. */
  readonly versions?: string;
  readonly image?: string;
  /** The image is named in words that tell its OS, where other drivers take an id. */
  readonly namesImage?: boolean;
  readonly size?: string;
  /** Every default that an argument has had in some release, other than `false`, `0` and empty. */
  readonly defaults: Readonly<Record<string, string | readonly string[]>>;
}

/** The only one that Rancher gives an OS: `windowsDrivers` in https://github.com/rancher/rancher/blob/v2.12.0/pkg/capr/common.go */
export const VSPHERE: Driver = {
  title: 'vSphere',
  kind: 'VmwarevsphereConfig',
  block: 'vsphere_config',
  image: 'clone_from',
  namesImage: true,
  defaults: {
    boot2docker_url: 'https://releases.rancher.com/os/latest/rancheros-vmware.iso',
    cpu_count: '2',
    creation_type: 'template',
    disk_size: '20480',
    memory_size: '2048',
    os: 'linux',
    ssh_password: 'tcuser',
    ssh_port: '22',
    ssh_user: 'docker',
    ssh_user_group: 'staff',
    vcenter_port: '443',
  },
};

export const DRIVERS: readonly Driver[] = [
  VSPHERE,
  {
    title: 'Amazon EC2',
    kind: 'Amazonec2Config',
    block: 'amazonec2_config',
    image: 'ami',
    size: 'instance_type',
    defaults: {
      instance_type: ['t2.micro', 't3a.medium'],
      retries: '5',
      root_size: '16',
      spot_price: '0.50',
      ssh_user: 'ubuntu',
      volume_type: 'gp2',
    },
  },
  {
    title: 'Azure',
    kind: 'AzureConfig',
    block: 'azure_config',
    image: 'image',
    namesImage: true,
    size: 'size',
    defaults: {
      availability_set: 'docker-machine',
      disk_size: '30',
      docker_port: '2376',
      environment: 'AzurePublicCloud',
      fault_domain_count: '3',
      image: 'canonical:UbuntuServer:18.04-LTS:latest',
      location: 'westus',
      nsg: 'docker-machine-nsg',
      resource_group: 'docker-machine',
      size: 'Standard_D2_v2',
      ssh_user: 'docker-user',
      storage_type: 'Standard_LRS',
      subnet: 'docker-machine',
      subnet_prefix: '192.168.0.0/16',
      update_domain_count: '5',
      vnet: 'docker-machine-vnet',
    },
  },
  {
    title: 'DigitalOcean',
    kind: 'DigitaloceanConfig',
    block: 'digitalocean_config',
    image: 'image',
    size: 'size',
    defaults: {
      image: ['ubuntu-16-04-x64', 'ubuntu-22-04-x64'],
      region: 'nyc3',
      size: 's-1vcpu-1gb',
      ssh_port: '22',
      ssh_user: 'root',
      userdata: 'docker-user',
    },
  },
  {
    title: 'Google Compute Engine',
    kind: 'GoogleConfig',
    block: 'google_config',
    versions: '>= 8.0.0',
    image: 'machine_image',
    size: 'machine_type',
    defaults: {},
  },
  {
    title: 'Harvester',
    kind: 'HarvesterConfig',
    block: 'harvester_config',
    versions: '>= 1.23.0',
    image: 'image_name',
    namesImage: true,
    defaults: { cpu_count: '2', disk_bus: 'virtio', disk_size: '40', memory_size: '4', network_model: 'virtio' },
  },
  {
    title: 'Linode',
    kind: 'LinodeConfig',
    block: 'linode_config',
    image: 'image',
    size: 'instance_type',
    defaults: {
      docker_port: '2376',
      image: 'linode/ubuntu18.04',
      instance_type: 'g6-standard-4',
      region: 'us-east',
      ssh_port: '22',
      swap_size: '512',
    },
  },
  {
    title: 'Nutanix',
    kind: 'NutanixConfig',
    block: 'nutanix_config',
    versions: '>= 13.2.0',
    image: 'vm_image',
    defaults: { boot_type: 'legacy', port: '9440', timeout: '300', vm_cores: '1', vm_cpus: '2', vm_mem: '2048' },
  },
  {
    title: 'OpenStack',
    kind: 'OpenstackConfig',
    block: 'openstack_config',
    image: 'image_name',
    namesImage: true,
    size: 'flavor_name',
    defaults: { active_timeout: '200', ip_version: '4', ssh_port: '22', ssh_user: 'root' },
  },
];

/** Any driver that is not in the list. What it can boot is not known. */
export const THIRD_PARTY: Driver = { title: 'third-party', kind: '', block: '', defaults: {} };
