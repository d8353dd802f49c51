import { randomInt } from 'node:crypto';
import type { Exercise, Question } from '../exercise.ts';
import type { Totals } from '../exercises/meters/totals.ts';
import { equals, pick, refused } from '../grader/questions.ts';

/** Some chunk of a large upload is sure to end inside one of these characters. */
const DISTRICTS = ['Altstadt', 'Östra', 'Châtelet', 'Πλάκα', 'Harbour', '中央区'];
const UPLOAD = { path: '/readings', headers: { 'content-type': 'application/x-ndjson' } };

interface Block {
  bytes: Buffer;
  totals: Totals;
}

function block(readings: number): Block {
  const totals: Totals = { readings, wattHours: {} };
  const lines = Array.from({ length: readings }, () => {
    const [district, wattHours] = [pick(DISTRICTS), randomInt(5000)];
    totals.wattHours[district] = (totals.wattHours[district] ?? 0) + wattHours;
    return `${JSON.stringify({ meter: randomInt(1e9), district, wattHours, volts: 230.5, phase: 1 })}\n`;
  });
  return { bytes: Buffer.from(lines.join('')), totals };
}

/** Made of blocks whose totals are known, a large upload is quick to build and to check. */
function upload(blocks: Block[], lastNewline = true): Question {
  const sum: Totals = { readings: 0, wattHours: {} };
  for (const { totals } of blocks) {
    sum.readings += totals.readings;
    for (const [district, wattHours] of Object.entries(totals.wattHours))
      sum.wattHours[district] = (sum.wattHours[district] ?? 0) + wattHours;
  }
  const body = Buffer.concat(blocks.map(({ bytes }) => bytes));
  return { ...UPLOAD, body: lastNewline ? body : body.subarray(0, -1), fault: equals(() => sum) };
}

export const meters: Exercise = {
  name: 'meters',
  title: 'The portal hangs when a gateway reports in',
  cause: 'blocking',
  hints: [
    'Receiving the upload is asynchronous. What happens in the moment after its last byte has arrived?',
    'Each line can be added as soon as it is there. `for await` over the stream gives one chunk at a time.',
    "Call upload.setEncoding('utf8'), split each chunk on newlines, and carry the unfinished last line over to the next chunk. Do not forget it at the end. A worker that gets the bytes and returns only the totals passes too.",
  ],
  prepare() {
    const stock = Array.from({ length: 8 }, () => block(1000));
    const several = (count: number): Block[] => [block(20), ...Array.from({ length: count }, () => pick(stock))];
    return {
      variety: 1,
      // Even a streaming fix takes 2 MB from a socket in one turn, so the upload must be many times that.
      heavy: () => upload(several(480)),
      quiz: (client) =>
        client.ask(
          upload([block(3)], false),
          upload(several(30)),
          refused(400, { ...UPLOAD, body: `${block(2).bytes}{"meter":\n${block(2).bytes}` }),
        ),
    };
  },
};
