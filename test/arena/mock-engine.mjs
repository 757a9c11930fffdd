// An engine with no search, for testing the manager: node mock-engine.mjs [key=value ...]
//   style=row    builds a row along the first free line    style=aimless  never makes a row
//   fault=KIND   misbehaves when it is asked to move        once=FILE      only while FILE does not exist
//   delay=MS     takes this long over each turn             swap=A/B/C     its answers to SWAP2BOARD, by stones
//   stones=2     places two stones a turn                   restart=no     refuses RESTART
//   refuses=RE   says ERROR to the lines that match         suggest=yes    waits for PLAY

import { existsSync, writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const options = Object.fromEntries(process.argv.slice(2).map((word) => word.split('=')));
const say = (line) => process.stdout.write(`${line}\r\n`);
const hoard = [];
let side = 19;
let taken = new Set();
let block;

const FAULTS = {
  hang: () => new Promise(() => {}),
  crash() {
    writeSync(2, 'out of cheese\n');
    process.exit(3);
  },
  async flood() {
    for (;;) await new Promise((resolve) => process.stdout.write('x'.repeat(1 << 16), resolve));
  },
  illegal: () => say('99,99'),
  refuse: () => say('ERROR not today'),
  hoard: () => hoard.push(Buffer.alloc(200 << 20, 1)),
};

function freePoint() {
  const all = Array.from({ length: side * side }, (_, index) => [index % side, Math.floor(index / side)]);
  const aimless = all.filter(([x, y]) => x % 2 === 0 && y % 2 === 0).reverse();
  const point = (options.style === 'row' ? all : aimless).find((each) => !taken.has(`${each}`));
  taken.add(`${point}`);
  return point;
}

async function turn(format) {
  if (options.fault && !(options.once && existsSync(options.once))) {
    if (options.once) writeFileSync(options.once, String(process.pid));
    await FAULTS[options.fault]();
  }
  if (options.delay) await sleep(Number(options.delay));
  say('MESSAGE 1,1 looks good | Eval -M7');
  const stones = format(Array.from({ length: Number(options.stones ?? 1) }, freePoint));
  say(options.suggest ? `SUGGEST ${stones}` : stones);
}

const asPairs = (points) => points.join(' ');
const letter = (index) => String.fromCharCode(65 + index);
const asLetters = (points) => `move ${points.map(([x, y]) => letter(x) + letter(18 - y)).join('')}`;

function answerSwap() {
  const answer = options.swap.split('/')[[0, 3, 5].includes(taken.size) ? taken.size >> 1 : 1];
  say(answer.replaceAll('+', ' '));
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(' ');
  if (['END', 'quit'].includes(command)) process.exit();
  if (['START', 'RECTSTART', 'RESTART', 'BOARD', 'SWAP2BOARD', 'new'].includes(command)) taken = new Set();

  if (options.refuses && RegExp(options.refuses).test(line)) say(`ERROR what is ${line}?`);
  else if (command === 'PLAY') say(words[0]);
  else if (command === 'RESTART' && options.restart === 'no') say('UNKNOWN RESTART');
  else if (command.endsWith('START')) {
    side = words.length > 0 ? Math.min(...words[0].split(',').map(Number)) : side;
    say('OK');
  } else if (command.endsWith('BOARD')) block = command;
  else if (/^\d/.test(command)) taken.add(`${command.split(',').slice(0, 2)}`);
  else if (command === 'DONE' && block === 'SWAP2BOARD') answerSwap();
  else if (['DONE', 'BEGIN', 'TURN'].includes(command)) {
    for (const word of words) taken.add(word);
    await turn(asPairs);
  } else if (command === 'name') say('name Mock');
  else if (line === 'new black') say('move JJ');
  else if (command === 'next') await turn(asLetters);
  else if (command === 'black' || command === 'white') {
    for (const stone of words[0].match(/../g))
      taken.add(`${stone.charCodeAt(0) - 65},${83 - stone.charCodeAt(1)}`);
  }
}
