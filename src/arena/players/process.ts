import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import split from 'split2';
import { excerpt } from '../../formats/printable.js';
import { explainFileError } from '../../hosts/files.js';
import type { Prompt } from './driver.js';
import { Fault } from './fault.js';
import { ProcessTree } from './process-tree.js';
import type { Program } from './settings.js';

/** `>` is a line to the engine, `<` one from it, and `!` one on its standard error. */
export type Tap = (direction: '>' | '<' | '!', line: string) => void;

interface Listener {
  readonly onLine: (line: string) => void;
  readonly onFault: (fault: Fault) => void;
}

/** Far more than any engine's analysis of one turn. */
const MAX_OUTPUT_PER_PROMPT = 4 << 20;
const EXIT_GRACE_MS = 500;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

const running = new Set<EngineProcess>();

function killAll(): void {
  for (const engine of running) engine.kill();
}

/** A running engine that is trusted with nothing: it may hang, die or flood its output at any time. */
export class EngineProcess {
  tap?: Tap;
  private fault?: Fault;
  private listener?: Listener;
  private outputLength = 0;
  private lastComplaint = '';
  private readonly closed: Promise<unknown>;

  private constructor(private readonly tree: ProcessTree) {
    const child = tree.root;
    if (running.size === 0) process.on('exit', killAll);
    running.add(this);
    // Writing to a dead engine fails, and its exit says more about why.
    child.stdin.on('error', (): void => {});
    this.readLines(child.stdout, (line: string): void => {
      this.tap?.('<', line);
      this.listener?.onLine(line);
    });
    this.readLines(child.stderr, (line: string): void => {
      this.tap?.('!', line);
      this.lastComplaint = `: ${excerpt(line, 120)}`;
    });
    this.closed = once(child, 'close').then(([code, signal]): void => {
      this.fail(new Fault('crash', `it ended with ${signal ?? `exit code ${code}`}${this.lastComplaint}`));
    });
  }

  static async start(program: Program): Promise<EngineProcess> {
    const { argv, directory } = program;
    try {
      const tree = new ProcessTree(program);
      await once(tree.root, 'spawn');
      return new EngineProcess(tree);
    } catch (error) {
      throw explainFileError(error, `cannot run ${argv[0]}${directory ? ` in ${directory}` : ''}`);
    }
  }

  send(lines: readonly string[]): void {
    for (const line of lines) this.tap?.('>', line);
    this.tree.root.stdin.write(lines.map((line) => `${line}\n`).join(''));
  }

  async ask<Reply>({ lines, read }: Prompt<Reply>, limitMs: number): Promise<Reply> {
    if (this.fault) throw this.fault;
    const giveUp = (): void => this.fail(new Fault('time', `no answer in ${Math.floor(limitMs)} ms`));
    const timer = setTimeout(giveUp, Math.min(Math.ceil(limitMs) + 1, LONGEST_TIMER_MS));
    try {
      return await new Promise<Reply>((resolve, reject): void => {
        const onLine = (line: string): void => {
          try {
            const reply = read(line, (answer) => this.send([answer]));
            if (reply !== undefined) resolve(reply);
          } catch (fault) {
            reject(fault);
          }
        };
        this.listener = { onLine, onFault: reject };
        this.outputLength = 0;
        this.send(lines);
      });
    } finally {
      clearTimeout(timer);
      this.listener = undefined;
    }
  }

  peakMemory(): number {
    return this.tree.peakMemory();
  }

  /** Input stays open to the last, because some engines spin when it closes. */
  async quit(farewell: string): Promise<void> {
    if (!this.fault) this.send([farewell]);
    await Promise.race([this.closed, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
    this.kill();
  }

  kill(): void {
    this.fail(new Fault('crash', 'it was stopped'));
  }

  private fail(fault: Fault): void {
    if (this.fault) return;
    this.fault = fault;
    running.delete(this);
    if (running.size === 0) process.off('exit', killAll);
    this.tree.kill();
    this.tree.root.stdout.destroy();
    this.tree.root.stderr.destroy();
    this.listener?.onFault(fault);
  }

  private readLines(stream: Readable, onLine: (line: string) => void): void {
    stream.on('data', (chunk: Buffer): void => {
      this.outputLength += chunk.length;
      if (this.outputLength > MAX_OUTPUT_PER_PROMPT)
        this.fail(new Fault('flood', `it printed more than ${MAX_OUTPUT_PER_PROMPT >> 20} MB in one turn`));
    });
    stream.pipe(split(/[\r\n]/)).on('data', (line: string): void => {
      if (line.trim()) onLine(line.trim());
    });
  }
}
