/** A function, because even to name a storage throws where it is switched off. */
export type StorageSource = () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Storage can be full, switched off or spoilt, and the page works without it. */
export function unlessRefused<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
