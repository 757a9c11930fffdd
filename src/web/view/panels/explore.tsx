import type { JSX } from 'preact';
import type { KeptValue, NextMove, Statistics } from '../../../database/explorer.js';
import type { ListedGame } from '../../../database/games.js';
import type { Game } from '../../../game/game.js';
import { formatMove, formatSize } from '../../../game/notation.js';
import { colourName } from '../../../game/sides.js';
import type { Survey } from '../../../hosts/web-database/kept-database.js';
import { percent } from '../../../review/model.js';
import { winRate } from '../../../search/score.js';
import { type AppProps, Button, Check, compact, into, Row, TextField } from '../controls.js';
import { EngineBar } from './analyse.js';

type SurveyProps = AppProps & { readonly survey: Survey };

const SCORES = { first: '1–0', second: '0–1', draw: '½–½' };

export function ExplorePanel({ app }: AppProps): JSX.Element {
  const { explore, state } = app;
  const { survey } = explore;
  return (
    <>
      <EngineBar app={app} />
      <div class="explorer">
        {survey ? <NextMoves app={app} survey={survey} /> : <p class="note">Looking…</p>}
        {(survey?.exploration.games || explore.player.value) && <Games app={app} />}
      </div>
      <div class="row toolbar">
        <Button label="Import" onClick={() => app.openDialog('import')} />
        <Button label="Export" onClick={() => app.openDialog('export')} />
        <Check
          label="Keep from all tabs"
          value={state.preferences.value.keepsAll}
          onChange={(keepsAll) => state.prefer({ keepsAll })}
        />
      </div>
    </>
  );
}

function NextMoves({ app, survey: { exploration, variants } }: SurveyProps): JSX.Element {
  const { game, coords } = app.state;
  const { games, moves, comment, depth } = exploration;
  const facts = [
    `${games.toLocaleString('en')} ${games === 1 ? 'game' : 'games'}`,
    depth !== null &&
      `kept: ${describeValue(exploration)} for ${colourName(game.rule, game.toMove)}, depth ${depth}`,
  ];
  const row = (next: NextMove): JSX.Element => (
    <li key={formatMove(next.move, game.size)}>
      <button type="button" onClick={() => app.take(next.move)}>
        <span>
          <b>{formatMove(next.move, game.size, coords)}</b> <small>{next.label}</small>
        </span>
        <span>{next.games > 0 && compact(next.games)}</span>
        <Results game={game} statistics={next} />
        <span>
          {describeValue(next)} <small>{next.depth !== null && !next.proven && `d${next.depth}`}</small>
        </span>
      </button>
    </li>
  );
  return (
    <>
      <p class="known">{facts.filter(Boolean).join(' · ')}</p>
      {comment && <p class="comment">{comment}</p>}
      <ol class="next-moves" aria-label="Known moves">
        {moves.map(row)}
      </ol>
      {games === 0 && variants.length === 0 && (
        <p class="note">
          Import games, libraries or a database to explore them. What the engine finds here is kept.
        </p>
      )}
      {games === 0 && variants.length > 0 && (
        <Row>
          <p class="note">Start from:</p>
          {variants.map((variant) => {
            const label = `${variant.rule.name} ${formatSize(variant.size)}`;
            return (
              <Button key={label} label={label} look="quiet" onClick={() => app.explore.openBoard(variant)} />
            );
          })}
        </Row>
      )}
    </>
  );
}

/** The first side's wins, the draws, and the second side's wins. */
function Results({
  game,
  statistics,
}: {
  readonly game: Game;
  readonly statistics: Statistics;
}): JSX.Element {
  const { results } = statistics;
  const total = results.first + results.draw + results.second;
  const { colours } = game.rule;
  return (
    <span class="results">
      {(['first', 'draw', 'second'] as const)
        .filter((result) => results[result] > 0)
        .map((result) => (
          <span
            key={result}
            class={result === 'draw' ? result : colours[result]}
            style={{ flexGrow: results[result] }}
            title={`${result === 'draw' ? 'Drawn' : `${colourName(game.rule, result)} won`}: ${results[result]}`}
          >
            {results[result] / total >= 0.25 && percent(results[result] / total)}
          </span>
        ))}
    </span>
  );
}

function Games({ app }: AppProps): JSX.Element {
  const { explore } = app;
  const { count = 0, games = [] } = explore.survey?.found ?? {};
  const row = (game: ListedGame): JSX.Element => (
    <li key={game.id}>
      <button type="button" onClick={() => app.attempt(() => explore.openGame(game))}>
        <b>{`${game.first || '?'} – ${game.second || '?'}`}</b>
        <span>{game.result && SCORES[game.result]}</span>
        <small>{[game.event, game.date, `${game.moves.length} moves`].filter(Boolean).join(' · ')}</small>
      </button>
    </li>
  );
  return (
    <>
      <TextField
        label="Games of the player"
        hint="Anyone"
        value={explore.player.value}
        onChange={into(explore.player)}
      />
      <ol class="games" aria-label="Games">
        {games.map(row)}
      </ol>
      {count > games.length && (
        <p class="note">
          The latest {games.length} of {count.toLocaleString('en')}.
        </p>
      )}
    </>
  );
}

function describeValue({ score, mate, proven, bound }: KeptValue): string {
  if (proven) return `${proven[0].toUpperCase()}${proven.slice(1)}${mate ? ` ${Math.abs(mate)}` : ''}`;
  return score === null ? '' : (bound ? { upper: '≤', lower: '≥' }[bound] : '') + percent(winRate(score));
}
