import { describe, expect, test } from 'vitest';
import { diagnosed, httpService, unwrapped } from '../support.ts';

describe.each([
  ['closed', ['--connections', '4']],
  ['paced', ['--rate', '100']],
])('the %s load', (_, pace) => {
  test('counts errors, resets and requests that never get a reply, and shows them', async () => {
    const service = httpService(`
      if (count === 23) return;
      if (count === 24) return request.socket.destroy();
      if (count === 25) response.statusCode = 503;
      setTimeout(() => response.end('ok'), 5);`);
    const { trial, stdout, code } = await diagnosed(service, [...pace, '--timeout', '1']);
    expect(trial.load).toMatchObject({ unfinished: 1, failed: 2, failures: { reset: 1, 503: 1 } });
    expect(trial.load.latencyMs.max).toBeGreaterThan(990);
    expect(unwrapped(stdout)).toMatch(/connection reset.*1 load requests? got no reply/);
    expect(code).toBe(0);
  });

  test('sends the method, headers and body that it was given', async () => {
    const service = httpService(`
      let body = '';
      request.setEncoding('utf8').on('data', (text) => { body += text; }).on('end', () => {
        const seen = [request.method, request.url, request.headers['x-key'], request.headers['content-type'], body];
        response.writeHead(seen.join() === 'PUT,/work,k: 1,application/json,{"é":1}' ? 200 : 400, { connection: 'close' }).end();
      });`);
    const { trial } = await diagnosed(service, [
      ...pace,
      '--method',
      'put',
      '--header',
      'X-Key: k: 1',
      '--body',
      '{"é":1}',
    ]);
    expect(trial.load.ok).toBeGreaterThan(10);
    expect(trial.load.failed).toBe(0);
  });
});

test('a stall delays every request that was due in it, though the server sees one slow reply', async () => {
  const { trial } = await diagnosed(httpService(`if (count === 5) block(400); response.end('ok');`), [
    '--rate',
    '100',
    '--duration',
    '0.5',
  ]);
  expect(trial.load.ok).toBe(50);
  expect(trial.load.latencyMs.p50).toBeGreaterThan(100);
  expect(trial.server.latencyMs.p50).toBeLessThan(20);
});
