// A program in any language is this loop: read a line of JSON, and print a column from 1.
// fourfold match "Random=node examples/bots/random.js" computer:easy

import { createInterface } from 'node:readline';

for await (const line of createInterface({ input: process.stdin })) {
  const { board } = JSON.parse(line);
  const open = [...board[0]].flatMap((cell, index) => (cell === '.' ? index + 1 : []));
  console.log(open[Math.floor(Math.random() * open.length)]);
}
