// One page that needs nothing else, and that its own policy keeps from fetching anything.
import type * as Crypto from 'node:crypto';
import { lazyPackage } from '../../lazy.js';
import type { Audit } from './audit.js';
import { fleetOf } from './fleet.js';
import { tableSection } from './html-table.js';
import { Markup, markup, withCode } from './markup.js';
import { findingsTable, gapsTable, fleetTable, repositoriesTable, rulesTable } from './tables.js';
import { chartsOf, figure, remarksOn, fleetTitle, totalsOf, type Chart, type Total } from './totals.js';

const crypto = lazyPackage<typeof Crypto>('node:crypto');

/** What the build makes of the folder `page`. */
export interface PageAssets {
  readonly script: string;
  readonly style: string;
}

const tile = ({ count, label, table, severity }: Total): Markup =>
  markup`<li><a href="#${table}" class="${count > 0 && severity}"${severity && markup` data-filter="Severity" data-value="${severity}"`}><strong>${figure(count)}</strong> ${label}</a></li>`;

const toneOf = (label: string) => (label.includes('unknown') ? 'unknown' : label.startsWith('Windows') && 'windows');

function chart({ title, column, bars }: Chart): Markup {
  const most = Math.max(...bars.map(({ count }) => count));
  const items = bars.map(
    ({ label, count }) =>
      markup`<li><a href="#pools" data-filter="${column}" data-value="${label}"><span>${label}</span> <span class="track"><span class="bar ${toneOf(label)}" style="width:${((count / most) * 100).toFixed(1)}%"></span></span> <b>${figure(count)}</b></a></li>\n`,
  );
  return markup`<section class="chart"><h2>${title}</h2><ul>${items}</ul></section>\n`;
}

export function renderAuditHtml(audit: Audit, { script, style }: PageAssets): string {
  const fleet = fleetOf(audit);
  const hash = crypto().createHash('sha256').update(script).digest('base64');
  const ofFindings = [rulesTable, repositoriesTable, findingsTable];
  // Of a move, the first question is what breaks.
  const order = audit.kubernetes ? [...ofFindings, fleetTable, gapsTable] : [fleetTable, ...ofFindings, gapsTable];
  const tables = order.map((make) => make(fleet));
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>${fleetTitle(fleet)}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header>
<p class="brand">poolguard audit</p>
<h1>${fleetTitle(fleet)}</h1>
<ul class="totals">${totalsOf(fleet).map(tile)}</ul>
<p class="faint">${withCode(remarksOn(fleet).join(' '))}</p>
<nav aria-label="Tables">${tables.map(({ id, title }) => markup`<a href="#${id}">${title}</a>`)}</nav>
</header>
<main>
<div class="charts">${chartsOf(fleet).map(chart)}</div>
${tables.map(tableSection)}
</main>
<footer class="faint">Made from the Terraform files, not from the live clusters. A pool counts once for each environment. A value is unknown when the files do not tell it, mark it sensitive, or leave it to the platform.</footer>
<script>${new Markup(script)}</script>
</body>
</html>
`.text;
}
