/** The trainer's kernels. Each is described where it is written, in assembly/float-*.ts. */
export interface FloatKernels {
  addScaled(to: number, from: number, scale: number, length: number): void;
  dot(left: number, right: number, length: number): number;
  denseForward(
    outputs: number,
    units: number,
    layer: number,
    room: number,
    inputs: number,
    count: number,
  ): void;
  denseBackward(
    outputGradient: number,
    units: number,
    layer: number,
    layerGradient: number,
    room: number,
    inputs: number,
    inputGradient: number,
    count: number,
  ): void;
  clipForward(outputs: number, inputs: number, length: number, least: number, most: number): void;
  clipBackward(
    outputGradient: number,
    inputs: number,
    inputGradient: number,
    length: number,
    least: number,
    most: number,
    leak: number,
  ): void;
  descend(values: number, apart: number, length: number, rate: number, decay: number): void;

  gatherRows(to: number, table: number, width: number, list: number, count: number, step: number): void;
  scatterRows(from: number, table: number, width: number, list: number, count: number, step: number): void;
  addFactors(rows: number, shared: number, width: number, factors: number, count: number, each: number): void;
  shareGradients(
    rows: number,
    shared: number,
    width: number,
    factors: number,
    count: number,
    each: number,
  ): void;
  roundAll(values: number, length: number, unit: number): void;

  sizeGrid(columns: number, rows: number): number;
  clearMap(map: number, bytes: number): void;
  lookUpForward(map: number, table: number, list: number, count: number): void;
  lookUpBackward(mapGradient: number, tableGradient: number, list: number, count: number): void;
  rectifyForward(map: number, bytes: number): void;
  rectifyBackward(map: number, gradient: number, bytes: number): void;
  spreadForward(map: number, signals: number, weights: number, rings: number): void;
  spreadBackward(
    mapGradient: number,
    signals: number,
    signalGradient: number,
    weights: number,
    weightGradient: number,
    rings: number,
  ): void;
  castForward(map: number, signals: number, table: number, senders: number, count: number): void;
  castBackward(
    mapGradient: number,
    signals: number,
    signalGradient: number,
    table: number,
    tableGradient: number,
    senders: number,
    count: number,
  ): void;
  relayForward(
    map: number,
    signals: number,
    table: number,
    list: number,
    senders: number,
    count: number,
  ): void;
  relayBackward(
    mapGradient: number,
    signals: number,
    signalGradient: number,
    table: number,
    tableGradient: number,
    list: number,
    senders: number,
    count: number,
  ): void;
  poolForward(pooled: number, peakOffsets: number, map: number, bytes: number, scale: number): void;
  poolBackward(
    pooledGradient: number,
    peakOffsets: number,
    mapGradient: number,
    bytes: number,
    scale: number,
  ): void;
  matchForward(logits: number, places: number, count: number, map: number, query: number): void;
  matchBackward(
    logitGradient: number,
    places: number,
    count: number,
    map: number,
    mapGradient: number,
    query: number,
    queryGradient: number,
  ): void;
}
