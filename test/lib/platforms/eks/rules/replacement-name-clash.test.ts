import { eksReplacementNameClash } from '../../../../../lib/platforms/eks/rules/replacement-name-clash.js';
import { testRule } from '../../../../support/rule.js';
import { block, cluster, eks, managed, nodeGroup, nodeGroups, UNKNOWN, unreadModule } from '../fixtures.js';

const FIXED = 'use_name_prefix = false';
const CREATES_FIRST = block('lifecycle', 'create_before_destroy = true');
const change = (build) => ({
  base: build('instance_types = ["m6i.large"]', 'old'),
  files: build('instance_types = ["m7i.large"]', 'new'),
});

testRule(eksReplacementNameClash, {
  fails: {
    'a resource': {
      ...change((type) => cluster() + nodeGroup(type, CREATES_FIRST)),
      at: 'm7i',
      without: ['pool-replaced'],
      severity: 'warning',
    },
    'a group with a fixed name': {
      ...change((type) => eks('20.37.2', `cluster_name = ${UNKNOWN}`, managed(type, FIXED))),
      at: 'm7i',
      says: 'use_name_prefix',
      severity: 'warning',
    },
    'an old group with a name': {
      ...change((type) => eks('17.24.0', nodeGroups('name = "app"', type))),
      at: 'm7i',
      severity: 'warning',
    },
  },
  quiet: {
    'subnets from another output, which may be the same ones': change(
      (_, side) => unreadModule() + eks('20.37.2', managed(FIXED, `subnet_ids = module.other.${side}`)),
    ),
    'a pool that is destroyed first': change((type) => cluster() + nodeGroup(type)),
    'a prefix': change((type) => eks('20.37.2', managed(type))),
    'an unknown name': change((type) => eks('20.37.2', managed(type, FIXED, `name = ${UNKNOWN}`))),
    'a new name': change((type, side) => eks('20.37.2', managed(type, FIXED, `name = "${side}"`))),
    'another cluster': change((type, side) => eks('20.37.2', `cluster_name = "${side}"`, managed(type, FIXED))),
    'a change in place': change((_, side) => eks('20.37.2', managed(FIXED, `labels = { side = "${side}" }`))),
  },
});
