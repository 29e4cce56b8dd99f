import { dockerImageType } from '../../../../../lib/platforms/gke/rules/docker-image-type.js';
import { testRule } from '../../../../support/rule.js';
import { classic, cluster, entry, ignore, linuxList, nodes, pool, REMOVED, UNKNOWN, withNodes } from '../fixtures.js';

const docker = (...lines) => pool('app', nodes('image_type = "COS"'), ...lines);

testRule(dockerImageType, {
  fails: {
    'a Docker image': {
      files: withNodes('image_type = "WINDOWS_LTSC"'),
      at: 'WINDOWS_LTSC',
      fixed: '"WINDOWS_LTSC_CONTAINERD"',
    },
    'lower case': { files: withNodes('image_type = "ubuntu"'), at: 'ubuntu', fixed: '"ubuntu_containerd"' },
    'an unknown version': {
      files: UNKNOWN + cluster() + docker('version = var.unknown'),
      at: 'COS',
      fixed: 'COS_CONTAINERD',
    },
    'a default pool that is removed': {
      files: cluster(REMOVED, nodes('image_type = "COS"')),
      at: 'COS',
      fixed: 'COS_CONTAINERD',
    },
    'the first entry of the module, once': {
      files: classic(linuxList(entry('app', 'image_type = "COS"'))),
      at: 'COS',
      fixed: 'COS_CONTAINERD',
    },
    '1.23, where a live pool may run Docker': {
      files: cluster('min_master_version = "1.23.8-gke.1900"') + docker(),
      at: 'COS',
      severity: 'warning',
    },
    'an ignored image': {
      files: cluster() + docker(ignore('node_config[0].image_type')),
      at: 'COS',
      severity: 'warning',
      fixed: 'COS_CONTAINERD',
    },
  },
  quiet: {
    containerd: withNodes('image_type = "COS_CONTAINERD"'),
    'a pool on 1.22': cluster('min_master_version = "1.30"') + docker('version = "1.22.17"'),
    'a cluster on 1.21': cluster('min_master_version = "1.21"') + docker(),
    'an unknown image': UNKNOWN + withNodes('image_type = var.unknown'),
  },
});
