export type * from './report/report.js';
