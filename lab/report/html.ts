import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inPackage } from '../paths.ts';
import type { RunRecord } from '../run/record.ts';
import { saveFile } from '../run/store.ts';
import { cpuProfile, profiled } from './cpuprofile.ts';
import { html, Markup } from './page/markup.ts';
import { type Live, pageOf } from './page/page.ts';

export const REPORT_FILE = 'report.html';

/** The report: one file that needs nothing else. Its policy lets no other script run, and nothing load. */
export async function renderHtml(record: RunRecord, live?: Live): Promise<string> {
  const [script, style] = await Promise.all(
    ['page.js', 'page.css'].map((name) => readFile(inPackage('dist', name), 'utf8')),
  );
  const { title, body, drawings } = pageOf(record, live);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`,
    "style-src 'unsafe-inline'",
    'img-src data:',
    "base-uri 'none'",
    ...(live ? ["connect-src 'self'"] : []),
  ];
  return html`<!doctype html>
    <html lang="en" ${live && html`data-live`}>
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(style)}</style>
    </head>
    <body>
    <div id="page">${new Markup(body)}</div>
    <script type="application/json" id="drawings">${new Markup(JSON.stringify(drawings).replaceAll('<', '\\u003c'))}</script>
    <script>${new Markup(script)}</script>
    </body>
    </html>
  `.text;
}

/** Writes the stacks seen inside stalls, under the names that the report gives. */
export async function saveProfiles(dir: string, record: RunRecord): Promise<void> {
  await Promise.all(
    profiled(record).map(({ trial, file }) => saveFile(join(dir, file), JSON.stringify(cpuProfile(trial.profile)))),
  );
}

export async function saveReport(dir: string, record: RunRecord): Promise<void> {
  const text = await renderHtml(record);
  await Promise.all([saveFile(join(dir, REPORT_FILE), text), saveProfiles(dir, record)]);
}
