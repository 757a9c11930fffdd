/** The same bytes as whole 32-bit words, with zeros after the end. They are copied only if they must be. */
export function aligned(bytes: Uint8Array): Uint8Array {
  if (bytes.byteOffset % 4 === 0 && bytes.length % 4 === 0) return bytes;
  const copy = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  copy.set(bytes);
  return copy;
}

/** FNV-1a, taken over 32-bit little-endian words: it runs before the first move. */
export function checksum(bytes: Uint8Array): number {
  const { buffer, byteOffset, length } = aligned(bytes);
  const words = new Int32Array(buffer, byteOffset, length / 4);
  let sum = 0x811c9dc5 | 0;
  for (let index = 0; index < words.length; index++) sum = Math.imul(sum ^ words[index], 0x01000193);
  return sum >>> 0;
}
