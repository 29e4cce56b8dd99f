import { windowsSacImage } from '../../../../../lib/platforms/gke/rules/windows-sac-image.js';
import { testRule } from '../../../../support/rule.js';
import { cluster, nodes, pool, UNKNOWN, WINDOWS, withNodes } from '../fixtures.js';

testRule(windowsSacImage, {
  fails: {
    'the Docker image': {
      files: withNodes('image_type = "WINDOWS_SAC"'),
      at: 'WINDOWS_SAC',
      without: ['gke-docker-image-type', 'gke-windows-image-unknown'],
    },
    'the containerd image on an old version': {
      files: cluster('min_master_version = "1.21"') + pool('win', nodes('image_type = "windows_sac_containerd"')),
      at: 'windows_sac',
    },
  },
  quiet: {
    'the long-term channel': withNodes(WINDOWS),
    'an unknown image': UNKNOWN + withNodes('image_type = var.unknown'),
  },
});
