// What EKS's rules cite.
import type { ModuleCall } from '../../../resources/index.js';
import type { EksPool } from '../model.js';

export const moduleIssue = (number: number): string =>
  `https://github.com/terraform-aws-modules/terraform-aws-eks/issues/${number}`;

export const EKS_WINDOWS_GUIDE = 'https://docs.aws.amazon.com/eks/latest/userguide/windows-support.html';
export const TEMPLATE_GUIDE = 'https://docs.aws.amazon.com/eks/latest/userguide/launch-templates.html';
export const NODE_GROUP_API = 'https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateNodegroup.html';

/** For `related`, in a fault that holds only in some releases of the module. */
export const releaseChosen = ({ version }: ModuleCall) => ({ at: version, note: "This picks the module's release." });

/** For `related`, in a fault that is written in a launch template. */
export const templateUsed = ({ template }: EksPool) => ({ at: template, note: 'The pool uses that template here.' });

export const NODE_ROLE_GUIDE = 'https://docs.aws.amazon.com/eks/latest/userguide/create-node-role.html';
export const ACCESS_ENTRY_API = 'https://docs.aws.amazon.com/eks/latest/APIReference/API_CreateAccessEntry.html';
export const TROUBLESHOOTING_GUIDE = 'https://docs.aws.amazon.com/eks/latest/userguide/troubleshooting.html';
