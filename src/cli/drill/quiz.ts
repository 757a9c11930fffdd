/** The conversation about one puzzle after another. */

import {
  type Attempt,
  begin,
  checkedStones,
  type Grade,
  isOver,
  isWholeTurn,
  withAnswerShown,
  withHint,
} from '../../coach/attempt.js';
import type { Puzzle, Turn } from '../../coach/puzzle.js';
import { describeHint, describeOutcome, describeTask, type Picture, pictureOf } from '../../coach/words.js';
import { InputError, quoted } from '../../game/errors.js';
import { type Coords, parseMove, splitMoves } from '../../game/notation.js';
import { namedThreats } from '../../game/threats.js';
import { describeBoard, describeThreat } from '../../game/verdict.js';
import { answerJob } from '../../library/coach-jobs.js';
import { renderBoard } from '../common/board.js';
import type { RunJob } from '../common/jobs.js';
import { colours, print, ruleLine } from '../common/output.js';
import { clearStatus, showStatus } from '../common/progress.js';
import type { Keyboard } from '../play/keyboard.js';
import { arranged } from '../play/screen.js';

const HELP = 'Type a point such as h8, or: hint, show (the answer), skip, board, quit.';

export class Quiz {
  hasLeft = false;
  private count = 0;
  /** The first stone of a turn of two. */
  private started: Turn = [];

  constructor(
    private readonly keyboard: Keyboard,
    private readonly run: RunJob,
    private readonly coords?: Coords,
  ) {}

  /** Undefined for a puzzle that was left unsolved without a miss. */
  async ask(puzzle: Puzzle): Promise<Grade | undefined> {
    const { game } = puzzle;
    if (this.count === 0) print(HELP);
    print(
      '',
      colours.bold(
        `Puzzle ${++this.count}, at move ${game.moveCount + 1}. ${ruleLine(game.rule, game.size)}`,
      ),
    );
    this.draw({ game });
    this.started = [];
    let attempt = begin(puzzle);
    while (!isOver(attempt)) {
      const task = describeTask(attempt) + (this.started.length > 0 ? ', second stone' : '');
      const line = (await this.keyboard.ask(`${task}> `))?.toLowerCase() ?? 'quit';
      this.hasLeft = line === 'quit' || line === 'exit';
      if (this.hasLeft || line === 'skip') return attempt.grade === 'missed' ? 'missed' : undefined;
      try {
        attempt = await this.obey(line, attempt);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        print(colours.red(error.message));
      }
    }
    return attempt.grade;
  }

  private async obey(line: string, attempt: Attempt): Promise<Attempt> {
    switch (line) {
      case 'hint':
        print(`Hint: ${describeHint(withHint(attempt), this.coords)}`);
        return withHint(attempt);
      case 'show':
        return this.told(withAnswerShown(attempt));
      case 'board':
        this.draw({ game: attempt.game, line: this.started });
        return attempt;
      case '':
      case 'help':
        print(HELP);
        return attempt;
      default:
        return this.play(line, attempt);
    }
  }

  private async play(line: string, attempt: Attempt): Promise<Attempt> {
    const { game } = attempt;
    if (!/\d|^pass$/.test(line))
      throw new InputError(`${quoted(line)} is neither a point nor a command; help lists them`);
    const moves = splitMoves(line).map((word) => parseMove(word, game.size, this.coords));
    const stones = checkedStones(game, moves.length === 1 ? [...this.started, ...moves] : moves, this.coords);
    this.started = isWholeTurn(game, stones) ? [] : stones;
    if (!isWholeTurn(game, stones)) return attempt;
    showStatus('Thinking…');
    const { result } = await this.run(answerJob(attempt, stones), game, {}).finally(clearStatus);
    return result === attempt ? attempt : this.told(result);
  }

  private told(attempt: Attempt): Attempt {
    const kind = attempt.outcome?.kind;
    if (kind !== 'unsettled' && kind !== 'solved') this.draw(pictureOf(attempt));
    print(describeOutcome(attempt, this.coords) ?? '');
    if (kind === 'wrong') print('That is taken back, so try again; board shows the position.');
    return attempt;
  }

  /** Threats go unnamed, because seeing them is the exercise. */
  private draw({ game, ...marks }: Picture): void {
    const { coords } = this;
    const threats = namedThreats(game).map((threat) => describeThreat(game, threat, coords));
    const notes = describeBoard(game, coords).filter((note) => !threats.includes(note));
    print(...arranged(renderBoard(game, { coords, ...marks }).split('\n'), notes, process.stdout));
  }
}
