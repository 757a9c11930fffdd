/** An engine with all that it started, even what has left its process group or outlived its parent. */

import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Program } from './settings.js';

interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** In the system's ticks. */
  readonly startedAt: number;
}

const IS_WINDOWS = process.platform === 'win32';
/** The first engine under Wine starts its server and services, and every other engine shares them. */
const SHARED_BY_WINE = /^([^\0]*\/)?wineserver|^C:\\windows\\/i;

export class ProcessTree {
  readonly root: ChildProcessWithoutNullStreams;
  /** An environment variable, which is how an orphan is known. */
  private readonly mark = `TESSERA_ENGINE_${randomBytes(8).toString('hex')}`;
  private readonly startedAt: number;

  /** A group of its own also keeps Ctrl-C from crashing the engine. */
  constructor({ argv, directory, environment }: Program) {
    const env = { ...process.env, ...environment, [this.mark]: '1' };
    this.root = spawn(argv[0], argv.slice(1), { cwd: directory, env, detached: !IS_WINDOWS });
    this.startedAt = entryOf(Number(this.root.pid))?.startedAt ?? Infinity;
  }

  /** Done when it returns, so that it can run as this process exits. */
  kill(): void {
    const { pid, exitCode, signalCode } = this.root;
    if (pid === undefined) return;
    if (IS_WINDOWS) {
      if (exitCode === null && signalCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
      return;
    }
    // One that is stopped can start no other, and its children can still be told by their parent.
    const stopped = new Set<number>();
    for (let found = this.othersThan(stopped); found.length > 0; found = this.othersThan(stopped)) {
      for (const member of found) {
        signal(member, 'SIGSTOP');
        stopped.add(member);
      }
    }
    for (const member of [-pid, ...stopped]) signal(member, 'SIGKILL');
  }

  /** Only Linux lists its processes in files. Elsewhere there is just the group. */
  private othersThan(known: ReadonlySet<number>): number[] {
    if (process.platform !== 'linux') return [];
    const belongs = ({ pid, parent, group }: ProcessEntry): boolean =>
      group === this.root.pid || known.has(parent) || readProc(pid, 'environ').includes(this.mark);
    return readdirSync('/proc')
      .flatMap((name) => entryOf(Number(name)) ?? [])
      .filter((entry) => entry.startedAt >= this.startedAt && !known.has(entry.pid) && belongs(entry))
      .map(({ pid }) => pid)
      .filter((pid) => !SHARED_BY_WINE.test(readProc(pid, 'cmdline')));
  }

  /** The most memory that the root has held, in bytes. Only Linux tells; elsewhere it is 0. */
  peakMemory(): number {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readProc(Number(this.root.pid), 'status'))?.[1] ?? 0);
  }
}

function entryOf(pid: number): ProcessEntry | undefined {
  const stat = Number.isInteger(pid) && readProc(pid, 'stat');
  if (!stat) return undefined;
  // The fields follow the program's name, which may hold anything.
  const fields = stat
    .slice(stat.lastIndexOf(') ') + 2)
    .split(' ')
    .map(Number);
  return { pid, parent: fields[1], group: fields[2], startedAt: fields[19] };
}

/** Empty for a process that has gone, or is another user's. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has gone already.
  }
}
