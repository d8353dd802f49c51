import { hash } from 'node:crypto';

/** The scanners at the gates work out the same code. It has no character that is easily misread. */
export function ticketCode(event: string, seat: number): string {
  for (let draw = 0; ; draw++) {
    const code = hash('sha256', `${event}/${seat}/${draw}`, 'base64').slice(0, 12);
    if (!/[+/0Oo1Il5S2Z8B]/.test(code)) return code;
  }
}
