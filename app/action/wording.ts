// The Action runs the command line's check, whose messages name flags. A workflow's author knows them as inputs.
import { code } from '../../lib/engine.js';
import { INPUT_OF_OPTION } from './inputs.js';

/** The only flag that a report names. Others there are quoted from the repository, such as the kubelet's. */
export const reportForAction = (text: string): string =>
  text.replaceAll(code('--fetch-modules'), code('fetch-modules: true'));

export const failureForAction = (line: string): string =>
  reportForAction(line).replace(/`--([a-z-]+)(?: ([^`]+))?`/g, (span, option: string, value?: string) => {
    const input = INPUT_OF_OPTION.get(option);
    if (input === undefined) return span;
    return code(value === undefined ? input : `${input}: ${value}`);
  });
