import type { MatchPlan, PlayedGame } from '../../arena/match/plan.js';
import { type Faults, loserOf, type MatchReport, type Tally } from '../../arena/match/report.js';
import type { SprtState } from '../../arena/statistics.js';
import { counted } from '../common/output.js';

const FAULTS_SHOWN = 10;

/** The first engine's standing, on one line. */
export function standing(report: MatchReport): string {
  return `${scoreOf(report)}, ${eloOf(report)} Elo${report.sprt ? `, LLR ${report.sprt.llr.toFixed(2)}` : ''}`;
}

export function reportLines(plan: MatchPlan, report: MatchReport, games: readonly PlayedGame[]): string[] {
  const { pairings, engines, excused, duplicates, sprt } = report;
  return [
    ...pairings.map(
      (pairing) =>
        `${pairing.engine} against ${pairing.opponent}: ${scoreOf(pairing)} (${percent(pairing)}), ${eloOf(pairing)} Elo`,
    ),
    ...(sprt ? [sprtLine(sprt, report.pentanomial)] : []),
    `${counted(report.games, 'game')} counted, ${excused} excused, ${counted(duplicates, 'duplicate')}`,
    '',
    ...table([
      ['Engine', 'Score', 'Elo', 'ms/game', 'ms/turn', 'Longest', 'Peak MB', 'Faults'],
      ...engines.map((engine) => [
        engine.name,
        percent(engine),
        eloOf(engine),
        ...[engine.msPerGame, engine.msPerTurn, engine.longestTurnMs, engine.peakMemoryMb || '-'].map(String),
        faultsOf(engine),
      ]),
    ]),
    ...faultLines(plan, games),
  ];
}

function scoreOf({ wins, losses, draws }: Tally): string {
  return `+${wins} -${losses} =${draws}`;
}

function percent({ score, games }: Tally): string {
  return games === 0 ? '-' : `${(100 * score).toFixed(1)}%`;
}

function eloOf({ elo, eloError, games }: Tally): string {
  return games === 0 ? '-' : `${elo >= 0.5 ? '+' : ''}${Math.round(elo)} ± ${Math.round(eloError)}`;
}

function faultsOf({ faultsByKind }: Faults): string {
  const seen = Object.entries(faultsByKind).filter(([, count]) => count > 0);
  return seen.map(([kind, count]) => `${count} ${kind}`).join(', ') || 'none';
}

function sprtLine({ elo0, elo1, llr, lower, upper, accepted }: SprtState, pairs: readonly number[]): string {
  const verdict = accepted ? `${accepted} accepted` : 'undecided';
  const range = `${lower.toFixed(2)} to ${upper.toFixed(2)}`;
  return `SPRT [${elo0}, ${elo1}]: ${verdict}, LLR ${llr.toFixed(2)} (${range}), pairs ${pairs.join(' ')}`;
}

function faultLines({ engines }: MatchPlan, games: readonly PlayedGame[]): string[] {
  const lines = games.flatMap((game) => {
    const loser = loserOf(game);
    if (!game.fault || loser === undefined) return [];
    return `Game ${game.number}, ${engines[loser].name}: ${game.fault.kind}: ${game.fault.detail}`;
  });
  const more = lines.length > FAULTS_SHOWN ? [`and ${lines.length - FAULTS_SHOWN} more`] : [];
  return lines.length === 0 ? [] : ['', ...lines.slice(0, FAULTS_SHOWN), ...more];
}

function table(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  '),
  );
}
