import type { JSX } from 'preact';
import type { KeptValue, NextMove, Statistics } from '../../../database/explorer.js';
import type { Game } from '../../../game/game.js';
import { formatMove, formatSize } from '../../../game/notation.js';
import { colourName } from '../../../game/sides.js';
import type { Survey } from '../../../hosts/web-database/kept-database.js';
import { percent } from '../../../review/model.js';
import { winRate } from '../../../search/score.js';
import { type AppProps, Button, Check, compact, Row } from '../controls.js';
import { FourthsTable } from '../fourths.js';
import { EngineBar } from './analyse.js';
import { Games, RepertoireFields } from './explore-games.js';

type SurveyProps = AppProps & { readonly survey: Survey };

export function ExplorePanel({ app }: AppProps): JSX.Element {
  const { explore, state } = app;
  const { survey } = explore;
  const showsGames = !!survey?.exploration.games || Object.values(explore.repertoire.value).some(Boolean);
  return (
    <>
      <EngineBar app={app} />
      <div class="explorer">
        <div class="explored-moves">
          {survey ? <NextMoves app={app} survey={survey} /> : <p class="note">Looking…</p>}
        </div>
        {showsGames && <RepertoireFields app={app} />}
        {showsGames && <Games app={app} />}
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
  const { games, moves, comment, depth, fourths, offers } = exploration;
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
          {describeValue(next)}{' '}
          <small>{next.depth !== null && !next.proven && !next.claimed && `d${next.depth}`}</small>
        </span>
      </button>
    </li>
  );
  return (
    <>
      <p class="known">{facts.filter(Boolean).join(' · ')}</p>
      {comment && <p class="comment">{comment}</p>}
      <FourthsTable app={app} rows={fourths ?? (offers ? [offers] : [])} />
      {moves.length > 0 && (
        <p class="move-headings">
          <span>Move</span>
          <span>Games</span>
          <span>{`${colourName(game.rule, 'first')} · draw · ${colourName(game.rule, 'second')}`}</span>
          <span>{`For ${colourName(game.rule, game.toMove)}`}</span>
        </p>
      )}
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
          >
            {compact(results[result])}
          </span>
        ))}
    </span>
  );
}

function describeValue({ score, mate, proven, claimed, claimedMate, bound }: KeptValue): string {
  const named = (outcome: string, stones: number | null): string =>
    stones ? `${outcome} ${Math.abs(stones)}` : outcome;
  if (proven) return named(proven[0].toUpperCase() + proven.slice(1), mate);
  if (claimed) return named(`Claimed ${claimed}`, claimedMate);
  return score === null ? '' : (bound ? { upper: '≤', lower: '≥' }[bound] : '') + percent(winRate(score));
}
