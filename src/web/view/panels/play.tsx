import type { JSX } from 'preact';
import { MATCH_POINTS, matchWinner } from '../../../game/scoring.js';
import { colourName } from '../../../game/sides.js';
import { LEVELS } from '../../../play/levels.js';
import { type Match, OPPONENT } from '../../state/match.js';
import { type AppProps, Button, Row } from '../controls.js';

type MatchProps = AppProps & { readonly match: Match };

export function PlayPanel({ app }: AppProps): JSX.Element {
  const { match, game } = app.desk;
  const playFromHere = (
    <Button label="Play from here" disabled={!!game.result} onClick={() => app.openDialog('resume')} />
  );
  if (!match) {
    return (
      <>
        <p class="note">Take on Tessera, or another person, from the position on the board.</p>
        <Row>{playFromHere}</Row>
      </>
    );
  }
  if (app.play.isLookingBack) {
    return (
      <>
        <p class="note">This is not the game's latest position.</p>
        <Row>
          <Button label="Back to the game" look="primary" onClick={() => match.resume()} />
          {playFromHere}
        </Row>
      </>
    );
  }
  return match.toAct === null ? <Ending app={app} match={match} /> : <Turn app={app} match={match} />;
}

function Turn({ app, match }: MatchProps): JSX.Element {
  const { task, game } = match.round.value;
  const mayMove = task.kind === 'move' && !match.isEnginesTurn;
  return (
    <>
      <p class="note">{describeTask(match)}</p>
      <Row>
        <Undo app={app} match={match} />
        <Button label="Hint" disabled={!mayMove} onClick={() => app.play.askForHint(match)} />
        {game.rule.passes && <Button label="Pass" disabled={!mayMove} onClick={() => app.take('pass')} />}
      </Row>
    </>
  );
}

function Ending({ app, match }: MatchProps): JSX.Element {
  const { points } = match.start.game.rule;
  const { totals, roundsPlayed } = match.standingAfter;
  const winner = matchWinner(totals);
  const verdict =
    winner === null ? `The match goes to ${MATCH_POINTS}.` : `${match.nameOf(winner)} won the match.`;
  const review = (): void => {
    app.desk.openTab('review');
    app.review.start();
  };
  return (
    <>
      <p class="note">
        {points ? `${totals.join('–')} after round ${roundsPlayed}. ${verdict}` : 'The game is over.'}
      </p>
      <Row>
        <Button
          label={points && winner === null ? 'Next round' : 'Play again'}
          look="primary"
          onClick={() => app.play.nextRound(match)}
        />
        <Button label="Review the game" onClick={review} />
        <Undo app={app} match={match} />
      </Row>
    </>
  );
}

function Undo({ app, match }: MatchProps): JSX.Element {
  return <Button label="Undo" disabled={!match.canUndo} onClick={() => app.attempt(() => match.undo())} />;
}

function describeTask(match: Match): string {
  const round = match.round.value;
  const { task, game, choices } = round;
  const next = colourName(game.rule, game.toMove);
  if (task.kind === 'place')
    return 'The opening stones are of both colours. Keep them even: the other player then picks a colour.';
  if (task.kind === 'choose') {
    const adding = task.choices.includes('add')
      ? ' Take a colour, or add two stones and let the other player pick.'
      : '';
    return `${choices.length > 0 ? 'Two stones were added. ' : ''}${next} moves next.${adding}`;
  }
  const { level } = match.settings;
  if (level === null) return 'Two players at one board.';
  const colour = colourName(game.rule, round.sideOf(OPPONENT) ?? game.toMove);
  return `Tessera has ${colour}, at level ${level} (${LEVELS[level - 1].name}).`;
}
