// The JSON that the service gives the page.

type BySide<T> = Record<string, T>;
type SeatTokens = BySide<string>;
type Value = string | number | boolean;

interface Outcome {
  winner: string | null;
  reason: string;
  scores: BySide<number> | null;
  details: { dead?: string[]; territory?: BySide<string[]> };
}

interface MoveView {
  move: string;
  side: string;
  notations: Record<string, string>;
  from: string | null;
  to: string | null;
  piece?: { name: string; token: string } | null;
  promoted?: { name: string; token: string } | null;
}

/** A position. The optional keys come from a match or a record. */
interface PositionView {
  turn: string;
  pieces: Record<string, string>;
  checked: string[];
  legal_moves: string[];
  targets: Record<string, Record<string, string[]>>;
  info: { hands?: BySide<Record<string, number>>; [key: string]: unknown };
  outcome: Outcome | null;
  claims: Outcome[];
  last_move?: MoveView | null;
  comment?: string;
  count?: {
    dead: string[];
    outcome: Outcome;
    accepted: string[];
    resumes_left: Record<string, number>;
  } | null;
  offers?: Record<string, string | null>;
  clocks?: BySide<{ seconds: number; periods: number; running: boolean }> | null;
}

interface MatchView extends PositionView {
  version: number;
  ply: number;
}

interface VariantOption {
  description?: string;
  default: Value;
  choices?: Value[];
}

interface Variant {
  name: string;
  title: string;
  description: string;
  summary: string;
  disabled: string | null;
  sides: string[];
  board: { file_names: string[]; rank_names: string[]; style: string };
  options: Record<string, VariantOption>;
  notations: string[];
  legend: string;
  tokens: Record<string, { name: string; side: string | null; letter: string }>;
  pieces: {
    name: string;
    letter: string;
    text: string;
    diagrams: { from: string; rows: string[] }[];
  }[];
  rules: { name: string; text: string }[];
}

/** All that the page needs to show a game. Each image is a pair of SVG texts: upright, flipped. */
interface GameData {
  variant: Variant;
  images: { margin: number; board: string[]; pieces: Record<string, string[]> };
  definition: string;
  positions: PositionView[];
}

interface GalleryCard {
  name: string;
  title: string;
  description: string;
  disabled: string | null;
  picture: string | null;
}

interface Problem {
  line: number | null;
  text: string;
  warning: boolean;
}

interface FollowedFile {
  name: string;
  text: string;
  definition: string | null;
  problems: Problem[];
}

interface OpenedRecord {
  games: string[];
  gameData: GameData | null;
  tags: Record<string, string>;
}

type Rules = { variant: string } | { definition: string };
