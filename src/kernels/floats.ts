/** The trainer's kernels, as assembly/floats.ts and assembly/float-neighbourhood.ts describe them. */
export interface FloatKernels {
  addScaled(to: number, from: number, scale: number, length: number): void;
  dot(left: number, right: number, length: number): number;
  gatherRows(to: number, table: number, width: number, list: number, count: number): void;
  scatterRows(from: number, table: number, width: number, list: number, count: number): void;
  feedLayer(inputs: number, count: number, matrix: number, outputs: number, width: number): void;
  backLayer(
    inputs: number,
    inputSlopes: number,
    count: number,
    matrix: number,
    matrixSlopes: number,
    outputSlopes: number,
    width: number,
  ): void;
  roundTo(to: number, from: number, units: number, length: number): void;
  isZero(vector: number, length: number): number;
  descend(values: number, apart: number, length: number, rate: number, decay: number): void;
  aimAtPoints(
    list: number,
    count: number,
    planes: number,
    width: number,
    height: number,
    reach: number,
  ): void;
  segmentRow(fields: number): number;
  aimAtSegments(list: number, count: number): void;
  backSegments(rowSlopes: number, slopes: number): void;
  feedNeighbourhood(
    rows: number,
    segmentRows: number,
    weights: number,
    signals: number,
    grid: number,
    pooled: number,
  ): void;
  spreadSlopes(grid: number, slopes: number, pooled: number, pooledSlopes: number): void;
  addMoveSlopes(features: number, slopes: number, query: number, slope: number): void;
  backNeighbourhood(
    rowSlopes: number,
    weights: number,
    weightSlopes: number,
    signals: number,
    slopes: number,
  ): void;
}
