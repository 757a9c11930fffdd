/** The steps of Soosyrv-8. Each brings the stones so far, and none depends on the one before. */

import { InputError } from '../../game/errors.js';
import { Game } from '../../game/game.js';
import { type Action, Round } from '../../game/round.js';
import { parseRule } from '../../game/rules.js';
import type { Point } from '../../game/types.js';
import { keepOffer } from '../../play/opening/decide.js';
import type { Call, Command } from '../gomocup/commands.js';
import { parseCount } from '../gomocup/info.js';
import type { GomocupState } from '../gomocup/state.js';
import { StoneList } from '../stone-list.js';

export const SOOSYRV_COMMANDS: Readonly<Record<string, Command>> = {
  yxsoosorvstep1: { run: propose },
  yxsoosorvstep2: { takes: 'block', run: chooseFirst },
  yxsoosorvstep3: { takes: 'block', run: placeFourth },
  yxsoosorvstep4: { takes: 'text and block', run: chooseAgain },
  yxsoosorvstep5: { takes: 'text and block', run: offer },
  yxsoosorvstep6: { takes: 'block', run: keep },
};

const RULE_NAME = 'renju+soosyrv-8';

async function propose(state: GomocupState, call: Call): Promise<void> {
  const stones = (await decide(state, roundAfter(state, call, 0), call)) as Point[];
  tell(state, stones, ...stones.map((stone, index) => `MOVE${index + 1} ${named(state, stone)}`));
}

/** We hold White. */
async function chooseFirst(state: GomocupState, call: Call): Promise<void> {
  const [side] = await decide(state, roundAfter(state, call, 3), call);
  tell(state, stonesOf(state, call), `SWAP1 ${side === 'first' ? 'YES' : 'NO'}`);
}

async function placeFourth(state: GomocupState, call: Call): Promise<void> {
  const [stone, count] = (await decide(state, roundAfter(state, call, 3).choose('second'), call)) as [
    Point,
    number,
  ];
  tell(state, [...stonesOf(state, call), stone], `MOVE4 ${named(state, stone)} ${count}`);
}

/** We hold Black. */
async function chooseAgain(state: GomocupState, call: Call): Promise<void> {
  const [side] = await decide(state, declared(state, call), call);
  tell(state, stonesOf(state, call), `SWAP2 ${side === 'second' ? 'YES' : 'NO'}`);
}

async function offer(state: GomocupState, call: Call): Promise<void> {
  const offers = (await decide(state, declared(state, call).choose('first'), call)) as Point[];
  // A lone offer is the fifth move, and the window may go on from it without sending the board.
  const stones = [...stonesOf(state, call), ...(offers.length === 1 ? offers : [])];
  tell(
    state,
    stones,
    'MOVE5 REFRESH',
    ...offers.map((point) => `MOVE5 ${named(state, point)}`),
    'MOVE5 DONE',
  );
}

/** The window lets a person offer points that clash, so any are accepted. */
async function keep(state: GomocupState, call: Call): Promise<void> {
  const listed = stonesOf(state, call);
  if (listed.length <= 4) throw new InputError('this step needs 4 stones, and then the offers');
  const game = Game.start(parseRule(RULE_NAME), state.coordinates.size).playAll(listed.slice(0, 4));
  const offers = listed.slice(4);
  for (const point of offers) game.play(point);
  const { actions } = await state.brain.decide(game, call.request, (engine, limits) =>
    keepOffer(engine, game, offers, limits),
  );
  tell(state, [...listed.slice(0, 4), actions[0]], `MOVE5C ${named(state, actions[0])}`);
}

function stonesOf({ coordinates }: GomocupState, { lines }: Call): Point[] {
  return lines.map((line) => coordinates.point(line));
}

/** Who swapped before makes no difference to what comes next. */
function roundAfter(state: GomocupState, call: Call, count: number): Round {
  const stones = stonesOf(state, call);
  if (stones.length !== count) throw new InputError(`this step needs ${count} stones, not ${stones.length}`);
  const actions: Action[] = count === 4 ? [...stones.slice(0, 3), 'second', stones[3]] : stones;
  const start = Round.start(Game.start(parseRule(RULE_NAME), state.coordinates.size), 0);
  return actions.reduce((round: Round, action) => round.act(action), start);
}

function declared(state: GomocupState, call: Call): Round {
  return roundAfter(state, call, 4).declare(parseCount(call.text));
}

async function decide({ brain }: GomocupState, round: Round, { request }: Call): Promise<readonly Action[]> {
  return (await brain.decideOpening(round, request)).actions;
}

function named({ coordinates }: GomocupState, point: Point): string {
  return coordinates.numbers(point).join(' ');
}

function tell(state: GomocupState, stones: readonly Point[], ...replies: string[]): void {
  state.list = StoneList.inTurns(state.coordinates.size, stones);
  state.tell(replies.map((reply) => `SOOSORV ${reply}`));
}
