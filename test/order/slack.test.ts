import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Lab } from '../../lab/run/lab.ts';
import { prepareScript, prepareTracer } from '../../workshop/order/prepare.ts';
import { runOnce } from '../../workshop/order/run-once.ts';
import { folder } from '../support.ts';

const RACE = `
  setTimeout(() => console.log('timer'), 0);
  setImmediate(() => console.log('immediate'));
  for (const until = Date.now() + 5; Date.now() < until; );`;

test('a traced run with slack lets the timer lose a race that it would win', async () => {
  const lab = await Lab.open();
  onTestFinished(() => lab.close());
  const { dir } = lab.workspace;
  const script = await prepareScript(join(folder({ 'race.js': RACE }), 'race.js'), 'commonjs', dir);
  const spec = { script, tracer: await prepareTracer(dir), timeoutMs: 20_000 };
  const places = async (slackMs) => (await runOnce(lab, { ...spec, slackMs })).lines.map(({ place }) => place);
  expect([await places(0), await places(500)]).toEqual([
    ['timers', 'check'],
    ['check', 'timers'],
  ]);
});
