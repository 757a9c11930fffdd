// The trainer's inner loops, on vectors of 32-bit floats whose length is a multiple of eight.

export function addScaled(to: i32, from: i32, scale: f32, length: i32): void {
  const scales = f32x4.splat(scale);
  for (let at = 0; at < length << 2; at += 32) {
    v128.store(to + at, f32x4.add(v128.load(to + at), f32x4.mul(v128.load(from + at), scales)));
    v128.store(to + at, f32x4.add(v128.load(to + at, 16), f32x4.mul(v128.load(from + at, 16), scales)), 16);
  }
}

export function dot(left: i32, right: i32, length: i32): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let at = 0; at < length << 2; at += 32) {
    low = f32x4.add(low, f32x4.mul(v128.load(left + at), v128.load(right + at)));
    high = f32x4.add(high, f32x4.mul(v128.load(left + at, 16), v128.load(right + at, 16)));
  }
  const four = f32x4.add(low, high);
  const two = f32x4.add(four, f32x4.shuffle(four, four, 2, 3, 0, 1));
  return f32x4.extract_lane(two, 0) + f32x4.extract_lane(two, 1);
}
