// A message on the socket: two lengths, its JSON, and a batch's events as raw bytes. At 30,000 requests a second,
// turning those into text and back would cost more than timing the requests does.
import type { Message } from './protocol.ts';

const HEADER_BYTES = 8;

export function encode(message: Message): Buffer {
  const events = new Uint8Array(message.type === 'batch' ? message.events.buffer : new ArrayBuffer(0));
  const json = Buffer.from(JSON.stringify({ ...message, events: undefined }));
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt32LE(json.length, 0);
  header.writeUInt32LE(events.length, 4);
  return Buffer.concat([header, json, events]);
}

/** Returns the function that takes the socket's chunks. A message cut short by a process's death is never delivered. */
export function decoder(deliver: (message: Message) => void): (chunk: Buffer) => void {
  let held: Buffer = Buffer.alloc(0);
  return (chunk) => {
    held = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    while (held.length >= HEADER_BYTES) {
      const jsonEnd = HEADER_BYTES + held.readUInt32LE(0);
      const end = jsonEnd + held.readUInt32LE(4);
      if (held.length < end) return;
      const message: Message = JSON.parse(held.toString('utf8', HEADER_BYTES, jsonEnd));
      if (message.type === 'batch')
        message.events = new Float64Array(new Uint8Array(held.subarray(jsonEnd, end)).buffer);
      held = held.subarray(end);
      deliver(message);
    }
  };
}
