/** What JSON leaves raw, though a terminal or a CI runner would act on it. It can only stand inside a string. */
const ACTIVE = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]|#(?=#(vso)?\[)/gi;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const renderJson = (data: object): string => `${JSON.stringify(data, undefined, 2).replace(ACTIVE, escape)}\n`;
