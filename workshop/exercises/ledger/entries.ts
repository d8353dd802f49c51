// Stands in for the database.
export interface Entry {
  id: number;
  memo: string;
  cents: number;
  bookedAt: Date;
  settledAt: Date;
}

const OPENED = Date.UTC(2020, 0, 1);
const MINUTE = 60_000;

export function book(entries: Entry[], memo: string, cents: number): Entry {
  const id = entries.length;
  const at = OPENED + id * MINUTE;
  entries.push({ id, memo, cents, bookedAt: new Date(at), settledAt: new Date(at + 90 * MINUTE) });
  return entries[id];
}

export function loadEntries(seed: number): Entry[] {
  const memos = ['Card payment', 'Refund', 'Transfer', 'Monthly fee'];
  const entries: Entry[] = [];
  for (let id = 0; id < 50_000; id++) book(entries, memos[id % memos.length], ((id + 1) * seed) % 99_991);
  return entries;
}
