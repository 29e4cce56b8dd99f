import { STRING } from '../values/type.js';
import { type Builtin, type Builtins, undecided } from './call.js';

const unknowable = (takes: Builtin['takes'], why: string): Builtin => ({
  takes,
  gives: STRING,
  run: (call) => undecided(`\`${call.name}\` ${why}`),
});

const CHANGES = 'gives another result on each run';
const LOCAL = 'depends on the machine that runs Terraform';

export const impureFunctions: Builtins = {
  abspath: unknowable(1, LOCAL),
  base64gzip: unknowable(1, 'depends on the compressor that Terraform was built with'),
  bcrypt: unknowable([1, 2], CHANGES),
  pathexpand: {
    takes: 1,
    gives: STRING,
    run: (call) => (call.string(0).startsWith('~') ? undecided(`\`pathexpand\` ${LOCAL}`) : call.string(0)),
  },
  plantimestamp: unknowable(0, CHANGES),
  timestamp: unknowable(0, CHANGES),
  uuid: unknowable(0, CHANGES),
};
