import { diskSizeOutOfRange } from '../../../../lib/rules/machines/disk-size.js';
import { diskTypeUnsupported } from '../../../../lib/rules/machines/disk-type.js';
import { ephemeralDiskSize } from '../../../../lib/rules/machines/ephemeral-disk.js';
import { testRule } from '../../../support/rule.js';
import {
  aksPool,
  block,
  eksModule,
  eksPool,
  file,
  gkeModule,
  gkeNodes,
  managedGroup,
  rancherNodes,
} from '../fixtures.js';

const severity = 'warning';
const ephemeral = (machine, size = null) =>
  aksPool(`vm_size = "Standard_${machine}"`, 'os_disk_type = "Ephemeral"', `os_disk_size_gb = ${size}`);

testRule(ephemeralDiskSize, {
  fails: {
    'a temp disk that the kubelet needs': {
      files: aksPool(
        'vm_size = "Standard_D4ds_v5"',
        'os_disk_type = "Ephemeral"',
        'os_disk_size_gb = 150',
        'kubelet_disk_type = "Temporary"',
      ),
      at: 'kubelet_disk_type',
      severity,
    },
    'a disk above the cache': { files: ephemeral('E2s_v3', 51), at: '51', says: 'room for 50 GiB' },
    'a disk above the limit of all sizes': {
      files: ephemeral('D64ds_v5', 2048),
      at: '2048',
      says: 'room for 2040 GiB',
    },
    'a size without local storage': { files: ephemeral('D4s_v5'), at: 'Ephemeral', says: 'takes no ephemeral' },
  },
  quiet: {
    'room left for the kubelet': aksPool(
      'vm_size = "Standard_D4ds_v5"',
      'os_disk_type = "Ephemeral"',
      'os_disk_size_gb = 60',
      'kubelet_disk_type = "Temporary"',
    ),
    'an exact fit': ephemeral('D2lds_v5', 75),
    'a size that AKS picks': ephemeral('D2ds_v5'),
    'a managed disk': aksPool('vm_size = "Standard_D2ds_v5"', 'os_disk_size_gb = 128'),
    'a new size': { files: ephemeral('D2ds_v12', 500), notChecked: 'local storage' },
  },
});

const volume = (size) =>
  `block_device_mappings = { root = { device_name = "/dev/xvda", ebs = { volume_size = ${size} } } }`;
const inModule = (...lines) => eksModule('21.3.0', 'name = "main"', managedGroup(...lines));

testRule(diskSizeOutOfRange, {
  fails: {
    'a GKE disk with no room': {
      files: gkeNodes('disk_size_gb = 15'),
      at: 'disk_size_gb',
      severity,
      says: 'almost no room',
    },
    'a small disk on AKS': { files: aksPool('os_disk_size_gb = 29'), at: '29', says: '30 or more' },
    'a negative size on AKS, in place of the provider': {
      files: aksPool('os_disk_size_gb = -7'),
      at: '-7',
      says: '-7 GiB in `os_disk_size_gb`, below the least that it can have, 30 GiB. No disk has a negative size',
      without: ['provider-refusal'],
    },
    'a negative size on GKE': { files: gkeNodes('disk_size_gb = -7'), at: '-7', says: 'in `node_config.disk_size_gb`' },
    'a negative size on EKS': { files: eksPool('disk_size = -7'), at: '-7', says: 'in `disk_size`' },
    'a large disk on AKS': { files: aksPool('os_disk_size_gb = 2049'), at: '2049', says: '2048 or less' },
    'the default image of EKS': { files: eksPool('disk_size = 19'), at: '19' },
    'a volume of the EKS module': { files: inModule(volume(10)), at: 'volume_size' },
    'a disk that only old GKE images fit': { files: gkeNodes('disk_size_gb = 10'), at: '10', severity },
  },
  quiet: {
    'the limits': file(aksPool('os_disk_size_gb = 30'), eksPool('disk_size = 20'), gkeNodes('disk_size_gb = 20')),
    'zero, for the default': aksPool('os_disk_size_gb = 0'),
    Bottlerocket: inModule('ami_type = "BOTTLEROCKET_x86_64"', volume(4)),
    'a custom image': inModule('ami_id = "ami-0123456789abcdef0"', volume(10)),
  },
});

const boots = (machine, type) => gkeNodes(`machine_type = "${machine}"`, ...(type ? [`disk_type = "${type}"`] : []));
const azure = (size) => rancherNodes(block('azure_config', `size = "${size}"`, 'storage_type = "Premium_LRS"'));

testRule(diskTypeUnsupported, {
  fails: {
    'a persistent disk on N4': {
      files: boots('n4-standard-4', 'pd-balanced'),
      at: 'pd-balanced',
      says: '`hyperdisk-balanced`',
    },
    'Hyperdisk on E2': { files: boots('e2-standard-4', 'hyperdisk-balanced'), at: 'hyperdisk' },
    "the module's default": {
      files: gkeModule('44.0.0', 'machine_type = "c3-standard-4"'),
      at: 'c3-standard-4',
      says: 'defaults to a `pd-standard`',
    },
    'a type in doubt': { files: boots('n2d-standard-4', 'hyperdisk-balanced'), at: 'hyperdisk', severity },
    'a move that keeps the old disk': {
      base: boots('n2-standard-4'),
      files: boots('n4-standard-4'),
      at: 'n4-standard-4',
      severity,
    },
    'premium storage on a Rancher machine without it': { files: azure('Standard_D2_v2'), at: 'Premium_LRS' },
  },
  quiet: {
    'confidential storage on N2D': gkeModule(
      '44.0.0',
      'machine_type = "n2d-standard-2"\ndisk_type = "hyperdisk-balanced"\nenable_confidential_storage = true',
    ),
    'a standard disk on G2': boots('g2-standard-4', 'pd-standard'),
    'a type that GKE picks': boots('n4-standard-4'),
    'a move between Hyperdisk series': { base: boots('n4-standard-4'), files: boots('c4-standard-4') },
    'a move to a series that takes the default': { base: boots('n2-standard-4'), files: boots('c3-standard-4') },
    'a new series': boots('n9-standard-4', 'pd-standard'),
    'a size with premium storage': azure('Standard_DS2_v2'),
  },
});
