import { ticketCode } from './code.ts';
import { letOthersRun } from './pause.ts';

export async function issueTickets(event: string, seats: number): Promise<string[]> {
  const codes: string[] = [];
  for (let seat = 0; seat < seats; seat++) {
    codes.push(ticketCode(event, seat));
    if (seat % 25 === 0) await letOthersRun();
  }
  return codes;
}
