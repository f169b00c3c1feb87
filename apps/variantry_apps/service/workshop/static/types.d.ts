// The JSON that the service gives only to the workshop, and what the browser keeps.

/** A preview has these too. */
interface GameData {
  unused_pieces?: PieceRules[];
  /** The names that the variant adds to the usual terms. */
  condition_names?: ConditionName[];
  /** The title and the description to play under, if the text has those of an installed game. */
  own_heading?: Record<string, string>;
  has_random_start?: boolean;
}

interface ConditionName {
  name: string;
  signature: string;
  gives: string;
  meaning: string;
}

/** A part of a condition has `cells` or a `value`, unless it waits for one of the `moves`. */
interface PartValue {
  mistake?: string;
  part?: string;
  side?: string;
  needs_move?: boolean;
  moves?: string[];
  cells?: string[];
  value?: Value;
}

/** A start, as far as it is set up by hand. */
interface Arrangement {
  pieces: Record<string, string>;
  turn: string;
  /** The pieces in hand, and the fields after the turn. Both are text of the FEN, and may be empty. */
  reserve: string;
  rest: string;
}

interface SetUp extends Omit<Arrangement, "pieces"> {
  /** It is null if the start does not fit the board. */
  pieces: Arrangement["pieces"] | null;
  gameData: GameData;
  palette: string[];
  /** The cells that each rule fills by itself. */
  arranged: Record<string, string[]>;
}

interface WrittenStart {
  start: string;
  problem: string;
  /** Without a problem, the side that would really move first. */
  turn?: string;
}

interface GalleryCard {
  family: string;
  words: string;
  name: string;
  title: string;
  description: string;
  disabled: string | null;
}

interface Problem {
  line: number | null;
  text: string;
  warning: boolean;
}

/** A key of a definition. `each` is for the keys of a table whose names are free. */
interface Key {
  about: string;
  types: string[];
  values: Value[];
  keys: Record<string, Key>;
  each?: Key;
  default?: unknown;
  is_required?: boolean;
  is_condition?: boolean;
}

interface FollowedFile {
  name: string;
  text: string;
  saved: number | null;
  rules: string | null;
  problems: Problem[];
}

/** One game of a file. If it cannot be read, it has only an `error`. */
interface OpenedRecord {
  error?: string;
  gameData?: GameData;
  outcome?: Outcome | null;
  players?: BySide<string>;
  tags?: [string, string][];
  notes?: string[];
}

interface RecordFile {
  id: number;
  name: string;
  content: ArrayBuffer;
  games: string[];
  is_whole: boolean;
}

interface PlaytestReport {
  games: number;
  results: Record<string, { text: string; games: number; share: number; interval: number[] }>;
  lengths: number[];
  endings: Record<string, number>;
  ending_texts: Record<string, string>;
  moves_by_piece: Record<string, number>;
  piece_values: Record<string, number>;
  summary: string[];
}

interface PlaytestMessage {
  done?: number;
  total?: number;
  report?: PlaytestReport;
  /** The report as a web page, to download. */
  page?: string;
  error?: string;
}

/** What a playtest is about. Rules that do not load have an empty `fingerprint`. */
interface Subject {
  /** It stays the same while the rules are edited. */
  source: string;
  /** The `source` from which a draft has just been made. */
  parent?: string;
  title: string;
  fingerprint: string;
}

interface KeptReport extends Subject {
  finished: number;
  findings: PlaytestReport;
  page: string;
}

interface Draft {
  id: string;
  name: string;
  text: string;
  changed: number;
}

interface KeptGame extends Seating {
  title: string;
  summary: string;
  /** That of the summary. */
  language?: string;
  isOver?: boolean;
  /** The keys of the address that lead to its definition and options. */
  source: Record<string, string>;
  changed: number;
}
