import type { JSX } from 'preact';
import { MATCH_POINTS } from '../../../game/scoring.js';
import { colourName } from '../../../game/sides.js';
import { LEVELS } from '../../../play/levels.js';
import type { LiveGame } from '../../../play/live-game.js';
import { describeEnding } from '../../../play/words.js';
import { type AppProps, Button, Check, Row } from '../controls.js';

type LiveProps = AppProps & { readonly live: LiveGame };

export function PlayPanel({ app }: AppProps): JSX.Element {
  const { live, game } = app.state;
  const playFromHere = (
    <Button label="Play from here" disabled={!!game.result} onClick={() => app.openDialog('resume')} />
  );
  if (!live) {
    return (
      <>
        <p class="note">Take on Tessera, or another person, from the position on the board.</p>
        <Row>{playFromHere}</Row>
      </>
    );
  }
  if (app.play.isLookingBack) {
    const isTicking = live.isTimed && live.toAct !== null;
    return (
      <>
        <p class="note">This is not the game's latest position.{isTicking && ' The clock runs on.'}</p>
        <Row>
          <Button label="Back to the game" look="primary" onClick={() => app.state.backToLiveGame()} />
          {playFromHere}
        </Row>
      </>
    );
  }
  return live.toAct === null ? <Ending app={app} live={live} /> : <Turn app={app} live={live} />;
}

function Turn({ app, live }: LiveProps): JSX.Element {
  const { task, game, isEnginesTurn } = live;
  return (
    <>
      <p class="note">{explainTask(live)}</p>
      <Row>
        <Undo app={app} live={live} />
        <Button label="Hint" disabled={isEnginesTurn} onClick={() => app.play.askForHint()} />
        {game.rule.passes && (
          <Button
            label="Pass"
            disabled={task.kind !== 'move' || isEnginesTurn}
            onClick={() => app.take('pass')}
          />
        )}
        {live.canResign && <Button label="Resign" onClick={() => app.attempt(() => app.play.resign())} />}
      </Row>
      <Check
        label="Coach"
        meaning="warns before a blunder stands"
        value={app.play.coach.isOn}
        onChange={(isOn) => app.attempt(() => app.play.coach.switch(isOn))}
      />
    </>
  );
}

function Ending({ app, live }: LiveProps): JSX.Element {
  const { totals, roundsPlayed } = live.standingAfter;
  const { matchWinner } = live;
  const verdict =
    matchWinner === null
      ? `The match goes to ${MATCH_POINTS}.`
      : `${live.nameOf(matchWinner)} won the match.`;
  const review = (): void => {
    app.state.openTab('review');
    app.review.start();
  };
  return (
    <>
      <p class="note">
        {live.game.rule.points
          ? `${totals.join('–')} after round ${roundsPlayed}. ${verdict}`
          : describeEnding(live)}
      </p>
      <Row>
        <Button
          label={live.needsAnotherRound ? 'Next round' : 'Play again'}
          look="primary"
          onClick={() => app.play.nextRound()}
        />
        <Button label="Review the game" disabled={live.game.moveCount === 0} onClick={review} />
        <Undo app={app} live={live} />
      </Row>
    </>
  );
}

function Undo({ app, live }: LiveProps): JSX.Element {
  return <Button label="Undo" disabled={!live.canUndo} onClick={() => app.attempt(() => app.play.undo())} />;
}

function explainTask({ round, task, game, level, people, isEnginesTurn }: LiveGame): string {
  const next = colourName(game.rule, game.toMove);
  switch (isEnginesTurn ? 'move' : task.kind) {
    case 'place':
      return round.isSettled
        ? 'This stone belongs to the opening, and no swap follows it.'
        : 'Keep the position even: the other player then picks a colour.';
    case 'choose':
      return `${next} moves next. Take either colour${'choices' in task && task.choices.length > 2 ? ', or the third way' : ''}.`;
    case 'declare':
      return 'Black must offer this many fifth stones, and White keeps one. The more there are, the better for White.';
    case 'offer':
      return 'White keeps the one that suits it. No two may be symmetrical, and a second click withdraws one.';
    case 'keep':
      return "Click the offer that is to be Black's fifth stone. The others come off.";
  }
  if (people.length === 2) return 'Two players at one board.';
  const side = round.sideOf(1);
  return `Tessera ${side ? `has ${colourName(game.rule, side)},` : 'plays'} at level ${level} (${LEVELS[level - 1].name}).`;
}
