import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Loan } from './risk-model.ts';

// Started once: a thread takes tens of milliseconds to start. More threads than cores would add no throughput.
const threads = Math.min(availableParallelism(), 4);
const pool = new Piscina({
  // Without this, a queued task can be passed over for as long as the load lasts.
  stricterFIFO: true,
  filename: new URL('./worker.ts', import.meta.url).href,
  minThreads: threads,
  maxThreads: threads,
});

export async function quote(loan: Loan): Promise<Loan & { riskCents: number }> {
  return { ...loan, riskCents: await pool.run(loan) };
}
