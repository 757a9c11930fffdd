export interface Target {
  readonly file: string;
  /** Gomocup's judge takes whatever starts with `pbrain-` for the executable. */
  readonly archive?: string;
  /** How the system's programs begin. */
  readonly magic: string;
  /** Which of the builds of SQLite that its binding ships. */
  readonly sqlite: string;
}

export const TARGETS: Readonly<Record<string, Target>> = {
  linux: { file: 'pbrain-tessera', magic: '\x7fELF', sqlite: `linux-${process.arch}` },
  windows: { file: 'pbrain-tessera64.exe', archive: 'tessera64.zip', magic: 'MZ', sqlite: 'win32-x64' },
};
