import { customImageNoBootstrap } from '../../../../../lib/platforms/eks/rules/custom-image-no-bootstrap.js';
import { testRule } from '../../../../support/rule.js';
import {
  eks,
  IMAGES,
  LINUX_IMAGE,
  managed,
  nodeGroup,
  OUTSIDE_TEMPLATE,
  selfManaged,
  template,
  UNKNOWN,
  usesTemplate,
} from '../fixtures.js';

const IMAGE = 'ami_id = "ami-1"';

testRule(customImageNoBootstrap, {
  fails: {
    'a template': { files: IMAGES + template(`image_id = ${LINUX_IMAGE}`) + nodeGroup(usesTemplate()), at: 'image_id' },
    'a group': { files: eks('20.37.2', managed(IMAGE)), at: 'ami_id', says: 'enable_bootstrap_user_data' },
    'arguments for a script that is not written': {
      files: eks('19.21.0', managed(IMAGE, 'bootstrap_extra_args = "--x"')),
      at: 'ami_id',
    },
  },
  quiet: {
    'unknown user data': template('image_id = "ami-1"', `user_data = ${UNKNOWN}`) + nodeGroup(usesTemplate()),
    'an image that may be blank': eks('20.37.2', managed(`ami_id = ${UNKNOWN}`)),
    "the module's script": eks('20.37.2', managed(IMAGE, 'enable_bootstrap_user_data = true')),
    'parts for nodeadm': eks('21.1.0', managed(IMAGE, 'cloudinit_pre_nodeadm = [{ content = "x" }]')),
    "Bottlerocket's settings": eks(
      '19.21.0',
      managed(IMAGE, 'platform = "bottlerocket"', 'bootstrap_extra_args = "x"'),
    ),
    'a self-managed group': eks('20.37.2', selfManaged(IMAGE)),
    "a template of the caller's": template('image_id = "ami-1"') + eks('20.37.2', managed(IMAGE, OUTSIDE_TEMPLATE)),
  },
});
