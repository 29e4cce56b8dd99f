export const CHECK_NAME = 'poolguard';
