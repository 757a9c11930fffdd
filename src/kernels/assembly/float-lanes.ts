export function addTo(to: i32, lanes: v128): void {
  v128.store(to, f32x4.add(v128.load(to), lanes));
}

/** Adds 16 floats, which are one point of a feature map. */
export function addPoint(to: i32, from: i32): void {
  addTo(to, v128.load(from));
  addTo(to + 16, v128.load(from, 16));
  addTo(to + 32, v128.load(from, 32));
  addTo(to + 48, v128.load(from, 48));
}

export function isZero(vector: i32, length: i32): bool {
  let bits = i32x4.splat(0);
  for (let at = 0; at < length << 2; at += 16) bits = v128.or(bits, v128.load(vector + at));
  return !v128.any_true(bits);
}
