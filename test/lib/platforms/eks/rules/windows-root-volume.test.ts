import { windowsRootVolume } from '../../../../../lib/platforms/eks/rules/windows-root-volume.js';
import { testRule } from '../../../../support/rule.js';
import {
  block,
  cluster,
  eks,
  IMAGES,
  managed,
  nodeGroup,
  template,
  UNKNOWN,
  usesTemplate,
  WINDOWS,
  WINDOWS_IMAGE,
  workers,
} from '../fixtures.js';

const SMALL_WORKER = 'platform = "windows", root_volume_size = 30';
const MAPPING = 'block_device_mappings = { root = { device_name = "/dev/xvda", ebs = { volume_size = 80 } } }';
const disk = (device, size) =>
  block('block_device_mappings', `device_name = "${device}"`, block('ebs', `volume_size = ${size}`));
const pool = (...disks) => template(...disks) + nodeGroup(WINDOWS, usesTemplate());

testRule(windowsRootVolume, {
  fails: {
    'a small disk_size': { files: nodeGroup(WINDOWS, 'disk_size = 20'), at: 'disk_size' },
    'the same in a new pool, with a fix': {
      base: cluster(),
      files: cluster() + nodeGroup(WINDOWS, 'disk_size = 20'),
      at: 'disk_size',
      fixed: 'disk_size = 50',
    },
    'a small mapping': { files: pool(disk('/dev/sda1', 30)), at: 'volume_size' },
    'a small worker': { files: eks('17.24.0', workers('worker_groups', SMALL_WORKER)), at: 'root_volume_size' },
    "a small worker's template": {
      files: eks('17.24.0', workers('worker_groups_launch_template', SMALL_WORKER)),
      at: 'root_volume_size',
      says: '30 GiB',
    },
    "Linux's device": { files: pool(disk('/dev/xvda', 100)), at: 'xvda' },
    "Linux's device in a new group, with a fix": {
      base: eks('20.37.2'),
      files: eks('20.37.2', managed(WINDOWS, MAPPING)),
      at: 'xvda',
      fixed: '/dev/sda1',
    },
    "Linux's device from the defaults": {
      files: eks('20.37.2', block('eks_managed_node_group_defaults =', MAPPING), managed(WINDOWS)),
      at: 'xvda',
    },
    "the old module's device": {
      files: eks('16.2.0', workers('worker_groups_launch_template', SMALL_WORKER)),
      at: 'root_volume_size',
      says: 'root_block_device_name',
    },
  },
  quiet: {
    Linux: nodeGroup('disk_size = 20'),
    'no size': nodeGroup(WINDOWS),
    'both devices': pool(disk('/dev/xvda', 20), disk('/dev/sda1', 50)),
    'a device that may be the root': pool(
      disk('/dev/xvda', 20),
      block('block_device_mappings', `device_name = ${UNKNOWN}`),
    ),
    'a custom image':
      IMAGES + template(`image_id = ${WINDOWS_IMAGE}`, disk('/dev/sda1', 30)) + nodeGroup(usesTemplate()),
    'a disk_size that the module ignores': eks('20.37.2', managed(WINDOWS, 'disk_size = 20')),
    'an old worker without a size': eks('16.2.0', workers('worker_groups_launch_template', 'platform = "windows"')),
  },
});
