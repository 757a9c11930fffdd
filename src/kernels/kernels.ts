import { MEMORY_BYTES } from './layout.js';

/** The exports of the compiled kernels. Each is described where it is written, in assembly/. */
export interface Kernels {
  startLoad(traits: number, captureLengths: number, goal: number, width: number, height: number): void;
  loadStone(cell: number, side: number): void;
  finishLoad(
    side: number,
    left: number,
    byFirst: number,
    bySecond: number,
    last: number,
    earlier: number,
  ): void;
  make(cell: number): void;
  pass(): void;
  undo(): void;
  allows(cell: number): number;
  collect(flags: number, list: number): number;
  tacticalScore(): number;
  winningPoint(): number;
  rankMoves(): number;
  rankBelow(limit: number): number;
  rankOf(cell: number): number;
  situation(): number;
  distanceClass(cell: number, back: number): number;
  adoptWeights(blocks: number, groups: number, reach: number, segment: number, links: number): void;
  listCodes(side: number, list: number): number;
  listGates(list: number): number;
  listSegments(list: number, length: number): number;
  listLinks(cells: number): number;
  linkCount(): number;
  placeOfCell(cell: number): number;
  glance(): number;
  volatility(): number;
  evaluate(): number;
  draw(): number;
  goalRow(side: number): number;
  findVcf(nodes: number, plies: number, everyFour: number): number;
  vcfNodesLeft(): number;
  vcfMove(): number;
}

const PAGE_BYTES = 65536;

export function instantiate<Exports = Kernels>(
  module: WebAssembly.Module,
  bytes = MEMORY_BYTES,
): { kernels: Exports; memory: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { kernels: { ...exports } as Exports, memory: memory.buffer };
}
