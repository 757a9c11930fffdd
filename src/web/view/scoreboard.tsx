/** Who plays, what they have taken and scored, and their clocks. */

import type { JSX } from 'preact';
import { formatClock, gameLeftMs } from '../../game/clocks.js';
import type { Game } from '../../game/game.js';
import type { Player } from '../../game/players.js';
import { roundPoints } from '../../game/scoring.js';
import { colourName, SIDES } from '../../game/sides.js';
import type { Side } from '../../game/types.js';
import type { LiveGame } from '../../play/live-game.js';
import { Coach } from './coach.js';
import { type AppProps, Disc } from './controls.js';
import { Choices, Remarks, Status, Troubles } from './status.js';

const SHORT_OF_TIME_MS = 10_000;

export function Scoreboard({ app }: AppProps): JSX.Element {
  const { here, record } = app.mode.tree;
  const { game } = here;
  const live = app.state.tab.value === 'play' ? app.state.live : undefined;
  return (
    <section class="card scoreboard">
      <div class="seats">
        {live
          ? ([0, 1] as const).map((player) => <PlayerSeat key={player} live={live} player={player} />)
          : SIDES.map((side) => (
              <SeatBox
                key={side}
                game={game}
                side={side}
                name={record.info.players?.[side] || colourName(game.rule, side)}
                isActive={!game.result && side === game.toMove}
                points={game.rule.points ? roundPoints(game)[side] : 0}
              />
            ))}
      </div>
      <Status app={app} />
      <Troubles app={app} />
      {live && !app.play.isLookingBack && <Choices app={app} live={live} />}
      <Coach app={app} />
      <Remarks app={app} />
    </section>
  );
}

interface PlayerProps {
  readonly live: LiveGame;
  readonly player: Player;
}

/** Under Renju's opening rules a player holds a colour between the swaps. Under the others nobody has one yet. */
function PlayerSeat({ live, player }: PlayerProps): JSX.Element {
  const { round, game, toAct } = live;
  return (
    <SeatBox
      game={game}
      side={game.rule.opening.squares ? round.heldBy(player) : round.sideOf(player)}
      name={live.nameOf(player)}
      isActive={toAct === player}
      points={live.points[player]}
      total={(toAct === null ? live.standingAfter : live.standing).totals[player]}
      clock={live.isTimed ? <Clock live={live} player={player} /> : undefined}
    />
  );
}

interface SeatBoxProps {
  readonly game: Game;
  readonly side: Side | null;
  readonly name: string;
  readonly isActive: boolean;
  /** Of this round. */
  readonly points: number;
  /** Points of the finished rounds. */
  readonly total?: number;
  readonly clock?: JSX.Element;
}

function SeatBox({ game, side, name, isActive, points, total, clock }: SeatBoxProps): JSX.Element {
  const { captures, colours } = game.rule;
  const taken = side ? game.captured[side] : 0;
  return (
    <div class={`seat ${isActive ? 'active' : ''}`}>
      <p>
        <Disc colour={side ? colours[side] : undefined} />
        <b>{name}</b>
        {clock}
      </p>
      {captures && (
        <p class="tally">
          <progress value={taken} max={captures.goal} aria-hidden="true" />
          {`Taken ${taken}/${captures.goal}`}
        </p>
      )}
      {game.rule.points && (
        <p class="tally">{`Points ${points}${total === undefined ? '' : ` · Total ${total}`}`}</p>
      )}
    </div>
  );
}

/** The game's time, and beside it what the turn allows when that is less. */
function Clock({ live, player }: PlayerProps): JSX.Element {
  const turnMs = live.timeLeftMs(player);
  const shown = new Set([gameLeftMs(live.clocks, player), turnMs].filter(Number.isFinite).map(formatClock));
  const { control } = live.clocks;
  const isShort = live.round.toAct === player && turnMs < SHORT_OF_TIME_MS;
  return (
    <span
      role="timer"
      class={`${isShort ? 'short' : ''} ${control.gameMs && control.turnMs ? 'two-clocks' : ''}`}
    >
      {[...shown].join(' · ')}
    </span>
  );
}
