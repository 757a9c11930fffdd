import type { Size } from '../game/types.js';

/** A table that depends only on the board's size, made again only when that changes. */
export function perSize<T>(make: (size: Size) => T): (size: Size) => T {
  let last: { readonly size: Size; readonly table: T } | undefined;
  return (size) => {
    if (last?.size.width !== size.width || last.size.height !== size.height)
      last = { size, table: make(size) };
    return last.table;
  };
}
