// Waits for the lab to end, by whatever means, and clears up after it. The lab's end closes this process's stdin.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { killTree, type ProcessTree } from './process-tree.ts';

let trees: ProcessTree[] = [];
for await (const line of createInterface({ input: process.stdin })) trees = JSON.parse(line);
for (const tree of trees) killTree(tree);
rmSync(process.argv[2], { recursive: true, force: true, maxRetries: 5 });
