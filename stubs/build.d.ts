// What the build fills in; see game/build/site.py.
declare const BUILD: string;
declare const ONLINE: boolean;
/** Each file's address, and its length in bytes. */
declare const FILES: Record<string, [string, number]>;
declare const SCREEN_PARAMETERS: string[];
declare const FORM_PARAMETERS: string[];
/** Each language's tag, with the languages that it serves: first its own, then its neighbours. */
declare const LANGUAGES: Record<string, string[]>;
/** For the builder: each lesson's number and title, in teaching order. */
declare const LESSON_TITLES: [number, string][];
declare const PUZZLE_COUNT: number;
declare const LEVEL_STEPS: Record<string, number>;
declare const STRENGTH_STEPS: number[];
/** The addresses of the lessons' and puzzles' lines, and of a board with SIZE for its size. */
declare const POSTERS: { exercises: string; board: string };
declare const STYLES: string;
/** For a player's own bot: the tutorial's code, the sandbox's two scripts, and game/sandbox/limits.py. */
declare const EXAMPLE: string;
declare const FRAME_SCRIPT: string;
declare const WORKER_SCRIPT: string;
declare const LIMITS: { seconds: number; memory: number; reply: number };
declare const PYODIDE_VERSION: string;
declare const PYODIDE_INFO: unknown;
/** For the service worker: the pages, and each asset's address with its integrity. */
declare const PAGES: string[];
declare const ASSETS: Record<string, string>;
declare const OPTIONAL_ASSETS: string[];
declare const NETWORK: { relays: string[]; ice: RTCIceServer[] };

interface Window {
  /** The page's Pyodide, which the loader starts and PyScript then takes over. */
  python: Promise<import("pyodide").PyodideAPI>;
}
