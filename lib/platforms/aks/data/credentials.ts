// https://learn.microsoft.com/rest/api/aks/managed-clusters/create-or-update#managedclusterwindowsprofile

export const PASSWORD_LENGTH = { least: 8, leastOnNewCluster: 14, most: 123 } as const;

export const LONGEST_USER_NAME = 20;

export const RESERVED_USER_NAMES: ReadonlySet<string> = new Set(
  `1 123 a actuser adm admin admin1 admin2 administrator aspnet backup console david guest john owner root server sql
  support support_388945a0 sys test test1 test2 test3 user user1 user2 user3 user4 user5`.split(/\s+/),
);
