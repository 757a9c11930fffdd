import { existsSync } from 'node:fs';
import { Progress } from '../../coach/progress.js';
import { namePuzzle, type Puzzle, positionKey } from '../../coach/puzzle.js';
import { slipsIn } from '../../coach/setting.js';
import { listSolutions } from '../../coach/words.js';
import type { ReviewProgress } from '../../engine/types.js';
import { atPlace } from '../../game/errors.js';
import type { Game } from '../../game/game.js';
import { type Coords, formatMoves } from '../../game/notation.js';
import { colourName } from '../../game/sides.js';
import { readText, writeFileAtomically } from '../../hosts/files.js';
import { puzzleJob } from '../../library/coach-jobs.js';
import { reviewJob } from '../../library/jobs.js';
import { MISTAKE_NAMES } from '../../review/reasons/words.js';
import { type RunJob, withJobs } from '../common/jobs.js';
import { counted, note, print, printJson, ruleLine } from '../common/output.js';
import { UsageError } from '../common/program.js';
import { clearStatus, showStatus } from '../common/progress.js';
import { Keyboard } from '../play/keyboard.js';
import { type DrillFlags, onlyLists } from './flags.js';
import { type DrilledGame, gamesToDrill } from './games.js';
import { Quiz } from './quiz.js';

const MAX_PROGRESS_BYTES = 64 << 20;
/** In a shorter game nobody can have had a four. */
const FEWEST_MOVES = 7;

type Puzzles = Iterable<Puzzle> | AsyncIterable<Puzzle>;

export async function drill(words: readonly string[], flags: DrillFlags): Promise<void> {
  const hasGames = checkUsage(words, flags);
  const progress = hasGames && onlyLists(flags) ? new Progress() : await readProgress(flags.progress);
  const games = hasGames ? await gamesToDrill(words, flags) : undefined;
  const now = new Date();
  const isResting = (game: Game): boolean => !flags.all && progress.isResting(game, now);

  // The database only gives games here, so the engine does not write to it.
  await withJobs({ ...flags, db: undefined }, { startsAfresh: true }, async (run, interrupt) => {
    const tell = flags.json ? note : print;
    const puzzles = games ? puzzlesIn(games, { run, interrupt, isResting, tell }) : progress.due(now);
    if (onlyLists(flags)) await list(puzzles, flags);
    const latest = onlyLists(flags) ? progress : await practise(puzzles, progress, flags, run, interrupt);
    const summary = latest.summarise(new Date());
    if (!games && summary.length === 0) tell(`${flags.progress} holds no tries yet: name a game to drill.`);
    else if (!flags.json && summary.length > 0) print('', ...summary);
  });
}

/** Whether games are named. */
function checkUsage(words: readonly string[], flags: DrillFlags): boolean {
  const hasDatabase = flags.db !== undefined;
  if (hasDatabase && words.length > 0) throw new UsageError('give games or --db, not both');
  if (!hasDatabase && flags.limit) throw new UsageError('--limit needs --db');
  if (words.includes('-') && !onlyLists(flags))
    throw new UsageError(
      'the answers come from standard input, so the game cannot: name a file, or give --list',
    );
  const idle = (['player', 'side', 'all'] as const).find((flag) => flags[flag] !== undefined);
  if (idle && !hasDatabase && words.length === 0) throw new UsageError(`--${idle} needs games, or --db`);
  return hasDatabase || words.length > 0;
}

async function readProgress(path: string): Promise<Progress> {
  if (!existsSync(path)) return new Progress();
  const text = await readText(path, MAX_PROGRESS_BYTES);
  return atPlace(path, () => Progress.read(text));
}

interface Setter {
  readonly run: RunJob;
  readonly interrupt: AbortSignal;
  isResting(game: Game): boolean;
  tell(text: string): void;
}

/** Each is made when it is wanted, so that the first does not wait for the last game's review. */
async function* puzzlesIn(games: readonly DrilledGame[], setter: Setter): AsyncGenerator<Puzzle> {
  const { run, interrupt, isResting, tell } = setter;
  const seen = new Set<string>();
  for (const { name, tree, sides } of games) {
    const { game } = tree.here;
    const onProgress = ({ done, total }: ReviewProgress): void =>
      showStatus(`${name}: reviewed ${done} of ${total} moves`);
    const review =
      game.moveCount > 0 && (await run(reviewJob(tree), game, { onProgress }).finally(clearStatus)).result;
    const slips = review ? slipsIn(review, sides) : [];
    const resting = slips.filter((slip) => isResting(slip.game));
    if (tree.record.ruleAssumed) tell(ruleLine(game.rule, game.size, true));
    if (resting.length > 0)
      tell(`${name}: ${counted(resting.length, 'position')} tried before and not due; --all sets them.`);

    let hasPuzzle = resting.length > 0;
    for (const slip of slips.filter((each) => !resting.includes(each))) {
      hasPuzzle ||= seen.has(positionKey(slip.game));
      if (interrupt.aborted || seen.has(positionKey(slip.game))) continue;
      showStatus(`${name}: finding the answers at move ${slip.move.number}`);
      const { result: puzzle } = await run(puzzleJob(slip), slip.game, {}).finally(clearStatus);
      if (!puzzle) continue;
      hasPuzzle = true;
      seen.add(positionKey(puzzle.game));
      yield puzzle;
    }
    if (interrupt.aborted) return;
    if (!hasPuzzle)
      tell(
        `${name} has ${game.moveCount < (game.setup ? 1 : FEWEST_MOVES) ? 'too few moves' : 'no mistakes'} to drill.`,
      );
  }
}

async function list(puzzles: Puzzles, { json, coords }: DrillFlags): Promise<void> {
  const all: Puzzle[] = [];
  for await (const puzzle of puzzles) {
    const number = all.push(puzzle);
    if (!json) print(...describePuzzle(puzzle, number, coords));
  }
  if (json) printJson({ puzzles: all.map((puzzle) => namePuzzle(puzzle, coords)) });
}

function describePuzzle(puzzle: Puzzle, number: number, coords?: Coords): string[] {
  const { game, kind, played, reasonKind } = puzzle;
  const { rule, size, toMove, moves } = game;
  return [
    `${number}. ${rule.name}, move ${game.moveCount + 1}, ${colourName(rule, toMove)} to ${kind}: ${listSolutions(puzzle, coords)}`,
    `   Played ${formatMoves(played, size, coords)}, ${MISTAKE_NAMES[reasonKind]}, after: ${formatMoves(moves, size, coords) || 'the start'}`,
  ];
}

/** Each try is stored as soon as it ends. */
async function practise(
  puzzles: Puzzles,
  earlier: Progress,
  flags: DrillFlags,
  run: RunJob,
  interrupt: AbortSignal,
): Promise<Progress> {
  const keyboard = new Keyboard(interrupt);
  const quiz = new Quiz(keyboard, run, flags.coords);
  let progress = earlier;
  let [tried, solved] = [0, 0];
  try {
    for await (const puzzle of puzzles) {
      const grade = await quiz.ask(puzzle);
      if (grade) {
        progress = progress.withTry(puzzle, grade, new Date());
        await writeFileAtomically(flags.progress, progress.write());
        tried++;
        if (grade !== 'missed') solved++;
      }
      if (quiz.hasLeft) break;
    }
  } finally {
    keyboard.close();
  }
  if (tried > 0)
    print('', `Solved ${solved} of ${tried} without a miss. Your progress is in ${flags.progress}.`);
  return progress;
}
