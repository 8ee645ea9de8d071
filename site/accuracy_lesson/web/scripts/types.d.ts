// What passes between the page and Python, and the globals that join the separate scripts.
type UserEvent = [kind: string, name: string, value: string];
type SavedFile = { name: string; text: string };
type Records = Record<string, Stored | null>;
type Effects = {
  download?: SavedFile;
  copy?: SavedFile;
  package?: [page: SavedFile, edits: string];
  links?: Record<string, string>;
  edits: string | null;
  records?: Records;
};
/** What to tell a course site. */
type Update = { records: Records; values?: [string, string][]; is_unreadable: boolean; is_partial: boolean };
type Reply = {
  state?: object;
  html?: string;
  link: string;
  query: string;
  progress?: object;
  complete: boolean;
  outcomes: Record<string, string>;
  more?: boolean;
  is_figures_only?: boolean;
  files: string[];
  effects: Effects[];
  fault?: string;
};
/** One step's entry in the browser's storage. Only Python reads `saved`. */
type Stored = {
  saved?: object;
  query?: string;
  complete?: boolean;
  outcomes?: Record<string, string>;
  unanswered?: UserEvent[];
  visit?: number;
};
type Control = HTMLInputElement;

declare var canRun: boolean;
declare function wake(within: ParentNode): void;
/** Set by the editor's own bundle. It returns a function that shows what the box now holds. */
declare var mountEditor: (host: Element, box: Control) => () => void;
declare var python: ReturnType<typeof import("./python.js").connectPython>;
