import { expect, test } from 'vitest';
import { inProcessBrain } from './manager.js';

const turn = expect.stringMatching(/^move [A-S]{4}$/);

test('it opens on the centre, and answers a turn with a turn', async () => {
  expect(await inProcessBrain().send('name / depth 3 / vcf / new black / move KKLL')).toEqual([
    'name Tessera',
    'move JJ',
    turn,
  ]);
});

test('next moves for the side after the last one placed, and rows count from the bottom', async () => {
  const { send } = inProcessBrain();
  const game = 'black AAAA / white KKKM / black ABAC / white MKOM / black ADJA / white SSQS';
  const [, win] = await send(`name / new xxx / ${game} / next`);
  expect(['move AEAF', 'move AFAE']).toContain(win);
  expect(await send('new xxx / next / new xxx / black JJ / next')).toEqual(['move JJ', turn]);
});

test('a turn that wins with its first stone still has four letters', async () => {
  const game = 'black AA / white KKKM / black ABAC / white MKOM / black ADAE / white SSQS';
  const [, win] = await inProcessBrain().send(`name / new xxx / ${game} / next`);
  expect(win).toMatch(/^move (AF[A-S]{2}|[A-S]{2}AF)$/);
});

test('a bad line gets text that is no move, and the game goes on', async () => {
  expect(await inProcessBrain().send('name / new black / move JJKK / move ZZZZ / dance / move KKLL')).toEqual(
    [
      'name Tessera',
      'move JJ',
      'error: JJ: the point is taken',
      'error: "ZZZZ": a stone is two letters, A to S',
      expect.stringMatching(/^error: unknown command "dance"/),
      turn,
    ],
  );
});
