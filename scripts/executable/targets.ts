export interface Target {
  readonly file: string;
  /** Gomocup's judge takes whatever starts with `pbrain-` for the executable. */
  readonly archive?: string;
  /** How the system's programs begin. */
  readonly magic: string;
}

export const TARGETS: Readonly<Record<string, Target>> = {
  linux: { file: 'pbrain-tessera', magic: '\x7fELF' },
  windows: { file: 'pbrain-tessera64.exe', archive: 'tessera64.zip', magic: 'MZ' },
};
