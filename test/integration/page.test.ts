import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../bench/programs.ts';
import { renderHtml } from '../../lab/report/html.ts';
import { freePort } from '../../lab/target/free-port.ts';
import { blaming, HOSTILE, longRecord, packed, record, slices, sweepRecord, trial } from '../report/made-up.ts';
import { eventually, folder, looplab, runFolders, start } from '../support.ts';

let browser = null;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Opens an address. A script error, a breach of the page's policy or a request for anything else fails the test. */
async function visit(address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  return page;
}

async function open(made, options) {
  const file = join(folder(), 'report.html');
  writeFileSync(file, await renderHtml(made));
  return visit(pathToFileURL(file).href, options);
}

const reading = (page, label) => page.locator('#timeline .key', { hasText: label }).locator('b').textContent();
const drawn = (page) => page.$$eval('canvas', (all) => all.map((canvas) => canvas.toDataURL()));
const withStall = (name = 'slow') =>
  record([
    trial('before', {
      buckets: slices(20, { 2: { loopDelay: packed(90), poolWait: packed(44) } }),
      stalls: [{ atMs: 205, durationMs: 90 }],
      ...blaming(name),
    }),
    trial(name),
  ]);

test.each([
  ['sync-crypto', 'sync', (ratio) => ratio < 4],
  ['thread-pool', 'threads-1', (ratio) => ratio > 10],
])('in a real run of %s, the scatter has %s where its cause belongs', async (name, variant, belongs) => {
  const { cwd } = await looplab(['scenario', name, '--variant', variant, '--duration', '2']);
  const page = await visit(pathToFileURL(join(runFolders(cwd)[0], 'report.html')).href);
  const [{ points }] = JSON.parse(await page.locator('#drawings').textContent()).groups[0].plots[0].series;
  const [delayMs, latencyMs] = points.toSorted((a, b) => b[1] - a[1])[0];
  expect(latencyMs).toBeGreaterThan(100);
  expect(latencyMs / delayMs).toSatisfy(belongs);
  expect(await page.locator('.source').first().textContent()).toContain('pbkdf2');
  expect(await page.locator('canvas').count()).toBe(10);
});

test('the keyboard moves one cursor through all panels, zooms and resets', async () => {
  const page = await open(withStall());
  await page.locator('#timeline').focus();
  for (let i = 0; i < 3; i++) await page.keyboard.press('ArrowRight');
  expect(await page.locator('.where').textContent()).toBe('before, at 0.25 s');
  expect([await reading(page, 'loop delay'), await reading(page, 'pool wait')]).toEqual(['90 ms', '44 ms']);

  const whole = await drawn(page);
  await page.keyboard.press('+');
  expect((await drawn(page)).filter((picture, i) => picture !== whole[i])).toHaveLength(7);
  expect(await reading(page, 'loop delay')).toBe('90 ms');
  await page.keyboard.press('0');
  expect(await drawn(page)).toEqual(whole);
});

test('a drag in any panel zooms them all, and a double click resets', async () => {
  const page = await open(withStall());
  const area = page.locator('#timeline .u-over').nth(2);
  const { x, y, width } = await area.boundingBox();
  await page.mouse.move(x + width * 0.6, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.9, y + 10, { steps: 3 });
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await expect.poll(() => reading(page, 'loop delay')).toBe('1.7 ms');
  await area.dblclick();
  await page.mouse.move(0, 0);
  await expect.poll(() => reading(page, 'loop delay')).toBe('90 ms');
});

test('plots and the flame graph answer the keyboard, and names stay text in them', async () => {
  const page = await open(withStall(HOSTILE));
  const curves = page.locator('figure.curves').first();
  await curves.getByRole('button', { name: 'before' }).press('Enter');
  await curves.locator('.chart').press('Shift+ArrowRight');
  await page.keyboard.press('ArrowRight');
  expect(await curves.locator('.readout').textContent()).toBe(`${HOSTILE}: 6.0 ms at p90`);

  await page.locator('.flame').press('ArrowDown');
  expect(await page.locator('[data-flame] .readout').textContent()).toContain(`${HOSTILE}.js:7: 300 ms, 100%`);
  await expect.poll(() => page.locator('.d3-flame-graph-label').allTextContents()).toContain('parse');
  expect(await page.locator('img').count()).toBe(0);
});

test("the theme follows the system's, and the button redraws every chart in the other", async () => {
  const page = await open(withStall(), { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const dark = await drawn(page);
  expect(await background()).toBe('rgb(15, 18, 23)');
  await page.locator('#theme').click();
  expect(await background()).toBe('rgb(245, 246, 248)');
  expect((await drawn(page)).filter((picture, i) => picture === dark[i])).toEqual([]);
});

test.each([
  ['a sweep', () => sweepRecord(20, 3), 14],
  ['a ten-minute run', longRecord, 10],
  ['a run with no trial', () => record([]), 0],
])('%s fits a phone', async (_, make, charts) => {
  const page = await open(make(), { viewport: { width: 375, height: 700 } });
  expect(await page.locator('canvas').count()).toBe(charts);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});

test("a study's other rounds can be chosen", async () => {
  const made = sweepRecord(2, 2);
  made.trials[3] = trial('N=2', { round: 2, buckets: slices(20, { 4: { loopDelay: packed(77) } }) });
  const page = await open(made);
  expect(await reading(page, 'loop delay')).toBe('1.7 ms');
  await page.locator('#group').selectOption('Round 2');
  expect(await reading(page, 'loop delay')).toBe('77 ms');
});

test('the live page shows stalls as they happen, and the finding once the service stops', async () => {
  const service = `
    function rebuild() { for (const end = Date.now() + 150; Date.now() < end; ); }
    setInterval(rebuild, 600);
    require('node:http').createServer((request, response) => response.end()).listen(process.env.PORT);`;
  const cwd = folder({ 'server.cjs': service });
  const run = start(['watch', '--live-port', `${await freePort()}`, '--duration', '30', '--', 'node', 'server.cjs'], {
    cwd,
  });
  const [, address] = await eventually(() => /Live page: (\S+)/.exec(run.output.stderr));
  const page = await visit(address);
  await page.locator('#stalls tr', { hasText: 'rebuild' }).nth(4).waitFor();
  expect(Number.parseFloat(await reading(page, 'loop delay'))).toBeGreaterThan(100);
  run.child.kill('SIGINT');
  await run.done;
  await page.locator('#live').waitFor({ state: 'detached' });
  expect(await page.locator('h1').textContent()).toMatch(/^Blocking/);
  expect(await page.locator('.source').first().textContent()).toContain('function rebuild()');
});
