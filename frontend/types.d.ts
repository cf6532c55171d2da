// What the API answers, as the page's JSDoc names it. /api/v1/openapi.json is the full account.

type Values = Record<string, any>;

interface System {
  name: string;
  title: string;
  game: string;
  summary: string;
  sheet: string[];
}
interface Roll {
  sides: number;
  face: number;
  entered: boolean;
  reason: string;
}
interface Line {
  text: string;
  tone: string;
  who: string | null;
  dice: string;
  hidden: boolean;
  story?: boolean;
}
interface Offer {
  label: string;
  system: string;
  action: string;
  options: Values;
}
interface Ask {
  id: string;
  prompt: string;
  waiting: string[];
  answered: string[];
  edge: boolean;
  bonus: boolean;
}
interface BookRecord {
  name: string;
  text: string;
  record: unknown;
}
interface NewLink {
  id: string;
  url: string;
  qr: string[];
}
interface Link {
  id: string;
  role: string;
  characters: string[];
  from_slack: boolean;
  current: boolean;
  created: number;
}

interface Effect {
  system: string;
  key: string;
  text: string;
  boon: boolean;
}

interface Gauge {
  system: string;
  label: string;
  value: number;
  start: number;
  end: number;
  text: string;
  marks: [number, string][];
  dice: number[];
}

interface Track extends Gauge {
  points: [number, number][];
}

interface Character {
  name: string;
  status: string;
  risen_as: string | null;
  controller: string;
  hp: number | null;
  max_hp: number | null;
  temp_hp: number;
  alignment: string | null;
  deity: string | null;
  place: string | null;
  archived: boolean;
  mine: boolean;
  sheet: Values;
  effects: Effect[];
  gauges: Gauge[];
  offers: Offer[];
  gm_notes?: string[];
  [system: string]: any;
}

interface Campaign {
  id: string;
  name: string;
  role: "gm" | "player" | "display";
  day: number;
  minutes: number;
  time: string;
  systems: string[];
  characters: Character[];
  asks: Ask[];
  books: Record<string, BookRecord[]>;
  settings?: Values;
  tables?: Record<string, string[]>;
  upcoming?: { name: string; minutes: number; text: string }[];
  schedule?: {
    job: string;
    at: string;
    tz: string;
    on: string[];
    next: string | null;
    paused: boolean;
    text: string;
  } | null;
}

interface Option {
  name: string;
  kind: string;
  help: string;
  required: boolean;
  positional: boolean;
  clearable: boolean;
  system: string | null;
  group: string | null;
  default?: any;
  choices?: string[];
  suggestions?: string[];
  among?: string;
  low?: number;
  high?: number;
  /** Set by the page: what an emptied control sends, and whether those ticked have different values. */
  emptied?: string[];
  differs?: boolean;
}

interface Action {
  system: string;
  name: string;
  command: string;
  help: string;
  example: string;
  usage: string;
  access: string;
  who: string;
  reads: boolean;
  rolls: boolean;
  featured: boolean;
  options: Option[];
}

interface Answer {
  entry?: string | null;
  lines: Line[];
  rolls: Roll[];
  results?: Values[];
}

interface Entry extends Answer {
  id: string;
  at: number;
  minutes: number;
  by: string;
  command: string | null;
  hidden: boolean;
  undoes: string | null;
  undone: boolean;
  undoable: boolean;
}

interface Chances {
  name?: string;
  now?: Values;
  exact: boolean;
  trials: number;
  margin: number;
  odds: Record<string, Record<string, number>>;
  labels: Record<string, string>;
}

interface Forecast {
  title: string;
  lines: Line[];
  results: Chances[];
}
interface Seat {
  id: string;
  token: string;
}

/** One thing that the user means to do. */
interface Intent {
  key: string;
  /** The token of the link that it was sent from, or "" on the first page. */
  token: string;
  /** Equal for intents that look alike. */
  what: string;
  title: string;
  at: number;
  play?: Play;
}
/** All that it takes to send a play again, and to go on asking for its dice. */
interface Play {
  path: string;
  values: Values;
  entered: Roll[];
  /** False once the server is to roll the rest. */
  manual: boolean;
}

/** What `h` makes and `draw` takes. */
interface Sketch {
  spec: string;
  props: Values;
  children: (Sketch | string)[];
}
type Content = Sketch | string | number | false | null | undefined | Content[];
