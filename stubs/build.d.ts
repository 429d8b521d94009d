// What the build fills in; see game/cli/build.py.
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
/** The addresses of the lessons' and puzzles' lines, and of a board with SIZE for its size. */
declare const COVERS: { exercises: string; board: string };
declare const STYLES: string;
/** The steps of the ladder to offer, by the number of players. */
declare const STEPS_FOR: Record<string, number[]>;
declare const PYODIDE_VERSION: string;
declare const PYODIDE_INFO: unknown;
/** For the service worker: the pages, and each asset's address with its integrity. */
declare const PAGES: string[];
declare const ASSETS: Record<string, string>;
declare const LANGUAGE_ASSETS: string[];
/** For Online. `ownRelays` is null on the public ones, and `version1` names the script that reaches old pages. */
declare const NETWORK: { relays: string[]; ownRelays: string[] | null; ice: RTCIceServer[]; version1: string };

interface Window {
  /** The page's Pyodide, which the loader starts and PyScript then takes over. */
  python: Promise<import("pyodide").PyodideAPI>;
}
