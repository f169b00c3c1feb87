// The JSON that the service gives the component.

type BySide<T> = Record<string, T>;
type Value = string | number | boolean;
type Options = Record<string, Value>;
type Rules = { variant?: string; definition?: string; options: Options };
type Point = number[];
/** The left, top, width and height. */
type Box = number[];

interface Outcome {
  winner: string | null;
  winners: string[];
  ranking: string[][];
  reason: string;
  /** The whole result, in the page's language. */
  text: string;
  multiplier?: number;
  scores: BySide<number> | null;
  details: { dead?: string[]; territory?: BySide<string[]>; margin?: number; ruling?: string };
}

/** What a rule draws. Its points are those of the board before it is turned for a side. */
type Shape =
  | { shape: "number"; cell: string; value: number | string; name: string }
  | { shape: "seeds"; cell: string; count: number }
  | { shape: "pile"; cell: string; pieces: string[] }
  | { shape: "bar"; points: Point[] }
  | { shape: "line"; points: Point[]; is_arrow: boolean }
  | { shape: "die"; face: number };

/** What the shapes on a cell mean for its button. `top` is the box of a pile's top piece. */
interface CellState {
  words: string[];
  isPit?: boolean;
  token?: string;
  top?: Box;
}

interface MoveDetails {
  tag?: string;
  handle?: Shape;
  also?: string[][];
  piece?: string;
  aim?: string;
  from?: string;
  to?: string;
  via?: string[];
  victims?: string[];
  captures?: boolean;
  becomes?: string;
}

/** A record's null move or illegal move has only the required keys. */
interface MoveView {
  move: string;
  side: string;
  notations: Record<string, string>;
  from: string | null;
  to: string | null;
  aim?: string | null;
  tag?: string;
  via?: string[];
  victims?: string[];
  adds?: { piece: string; cell: string } | null;
  piece?: { name: string; token: string } | null;
  promoted?: { name: string; token: string } | null;
  handle?: Shape;
  removed?: { cell: string }[];
  changes?: Record<string, string | null>;
}

interface Count {
  dead: string[];
  outcome: Outcome;
  accepted: string[];
  resumes_left: BySide<number>;
}

/** A position. The optional keys come from a match, a record or a preview. */
interface PositionView {
  version?: number;
  ply?: number;
  seen_by?: string | null;
  is_waiting?: boolean;
  fen: string;
  turn: string;
  pieces: Record<string, string>;
  shapes?: Shape[];
  unknown: string[];
  checked: string[];
  legal_moves: string[];
  targets: Record<string, Record<string, string[]>>;
  move_details: Record<string, MoveDetails>;
  roll: string[] | null;
  due: string | null;
  out: string[];
  info: { hands?: BySide<Record<string, number>>; moves_left?: number; [key: string]: unknown };
  outcome: Outcome | null;
  claims: Outcome[];
  last_move?: MoveView | null;
  by_chance?: string[];
  is_partial?: boolean;
  is_chance_due?: boolean;
  count?: Count | null;
  parent?: number;
  comment?: string;
  signs?: string;
}

interface MatchView extends PositionView {
  boards?: (PositionView & { ply: number; seats: BySide<string> })[];
  variant: string;
  version: number;
  ply: number;
  status: string;
  is_partial: boolean;
  seen_by: string | null;
  present: string[] | null;
  agreed: Record<string, string[]>;
  clocks: BySide<ClockFace> | null;
  deadline: number | null;
  policy: Policy;
  stake: { amount: string } | null;
  bots?: BySide<unknown>;
  action?: { type: string; seat?: string; reason?: string; time?: number };
}

interface ClockFace {
  seconds: number;
  periods: number;
  running: boolean;
  delay?: number;
  limit?: string;
  main?: number;
  moves?: number;
}

interface Policy {
  unagreed_count: string;
  takebacks: number | null;
  draw_offers: number | null;
  wait_for_seats: boolean;
  presence: boolean;
  abandon_after: number | null;
  lag_credit: number;
}

interface Change {
  op: string;
  path: string;
  value?: unknown;
}

interface Patch {
  base: number;
  patch: Change[];
}

interface VariantOption {
  description?: string;
  type?: string;
  default?: Value;
  choices?: Value[];
}

interface Diagram {
  from: string;
  side: string;
  marks: Record<string, string>;
}

interface PieceRules {
  name: string;
  letter: string;
  sides?: string[];
  text: string;
  diagrams: Diagram[];
}

interface CellShape {
  name: string;
  layer: number;
  centre: Point;
  outline: Point[];
  colour: string;
  /** The places for the pieces of its pile. */
  lane?: Point[];
  /** The two ends of a long pit. */
  pit?: Point[];
}

interface Geometry {
  cell_size: number;
  box: Box;
  cells: CellShape[];
  lines: string[][];
  layers: { name: string; box: Box }[];
}

interface Token {
  name: string;
  side: string | null;
  letter: string;
}

interface Variant {
  name: string;
  title: string;
  description: string;
  summary: string;
  terms: string[];
  disabled: string | null;
  fingerprint: string;
  sides: string[];
  seats: string[];
  seat_teams: string[][];
  colours: BySide<string>;
  facing: BySide<number>;
  has_secrets: boolean;
  has_chance: boolean;
  board: { cells: CellShape[]; style: string; lattice: string; has_ends: boolean };
  options: Record<string, VariantOption>;
  notations: string[];
  tokens: Record<string, Token>;
  pieces: PieceRules[];
  rules: { name: string; text: string }[];
}

/** All that the page needs to show a game. Each list of images has one SVG text for each side. */
interface GameData {
  variant: Variant;
  images: {
    board: string[];
    geometry: Geometry[];
    pieces: Record<string, string[]>;
    dead_pieces: Record<string, string[]>;
  };
  /** The keys of a position's `info` that its shapes already show. */
  drawn_facts: string[];
  /** The words for each reason why a side may be out. */
  reasons: Record<string, string>;
  /** Those of the second board, in the record of a game on two. */
  other_positions?: PositionView[];
  picture: string | null;
  first_number: number;
  /** Whether each side's move has a number of its own, as in Go. */
  counts_plies: boolean;
  positions: PositionView[];
  origin?: Rules;
}

/** A match, with the tokens of the user's seats and of those that friends are invited to. */
interface Seating {
  id: string;
  tokens: BySide<string>;
  invited: BySide<string>;
}

type Pointer = Pick<PointerEvent, "target" | "clientX" | "clientY" | "pointerType">;
