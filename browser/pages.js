// Makes pages of `watch`, and starts a browser: Chromium, or Firefox if IN_FIREFOX is set. CHROMIUM and FIREFOX name their
// programs, if those are not `chromium` and `firefox-esr` on the PATH.
// Playwright from 1.65 on sends a command that Firefox 153 lacks, so `package.json` keeps an earlier one.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = Boolean(process.env.IN_FIREFOX);

export const folder = mkdtempSync(join(tmpdir(), "pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const SHORTEST = ["--bin", "shortest"];
const FIELD = fileURLToPath(new URL("../docs/field.map", import.meta.url));

/** 512×512 cells, with long walls that make a search cover nearly all of them. */
const LARGE_MAP = join(folder, "large.map");
const isWall = (x, y) => y % 64 === 63 && y < 511 && (y % 128 === 63 ? x < 500 : x > 11);
const rows = Array.from({ length: 512 }, (_, y) => Array.from({ length: 512 }, (_, x) => (isWall(x, y) ? "@" : ".")).join(""));
writeFileSync(LARGE_MAP, `type octile\nheight 512\nwidth 512\nmap\n${rows.join("\n")}\n`);

const EDGES = join(folder, "edges.txt");
writeFileSync(EDGES, "s a 0.25\ns b 0.5001\na b 0.25\nb t 0.5003\n");

/** The way with the fewest steps costs 2, as many as it has steps, and is not the cheapest. */
const TOWNS = join(folder, "towns.csv");
const ROADS = [
  ...["Harbour,Bridge,1.5", 'Harbour,"Springfield, IL",1', "Harbour,Cathedral Square,4", "Harbour,North Railway Station,2"],
  ...["Harbour,University Hospital,2", "Bridge,Old Mill,0.5", "Bridge,Botanical Gardens,0.1", "Bridge,Market,0.1"],
  ...['"Springfield, IL","Portland, OR",1', 'Market,"Portland, OR",0.1'],
];
writeFileSync(TOWNS, `from,to,km\n${ROADS.join("\n")}\n`);

export const CASES = {
  jugs: { program: SHORTEST, args: [], input: "3 5 4", engines: ["bfs", "iddfs"] },
  euclid: { program: SHORTEST, args: [], input: "3 5 4", engines: ["euclid", "bfs"] },
  impossible: { program: SHORTEST, args: [], input: "2 4 3", engines: ["bfs", "bidirectional"] },
  parity: { program: SHORTEST, args: ["-p", "tiles"], input: "1 2 3 4 5 6 8 7 0", engines: ["astar"] },
  hanoi: { program: SHORTEST, args: ["-p", "hanoi"], input: "3 4", engines: ["bfs"] },
  towns: {
    program: SHORTEST,
    args: ["-p", "graph", "--edges", TOWNS],
    input: 'Harbour,"Portland, OR"',
    engines: ["bfs", "dijkstra"],
  },
  wide: { program: SHORTEST, args: [], input: "20 31 7", engines: ["bfs"] },
  dearer: {
    program: SHORTEST,
    args: ["-p", "graph", "--edges", EDGES, "--max-nodes", "3"],
    input: "s t",
    engines: ["bfs", "dijkstra", "beam"],
  },
  tiles: { program: SHORTEST, args: ["-p", "tiles"], input: "1 6 0 5 7 2 4 8 3", engines: ["bfs", "astar", "bidirectional"] },
  others: {
    program: SHORTEST,
    args: ["-p", "tiles"],
    input: "1 2 3 5 0 6 4 7 8",
    engines: ["iddfs", "dijkstra", "weighted-astar", "bidirectional-astar", "perimeter"],
  },
  cut: {
    program: SHORTEST,
    args: ["-p", "tiles"],
    input: "8 6 7 2 5 4 3 0 1",
    engines: ["bfs", "idastar", "beam"],
    cut: ["bfs"],
  },
  hard: {
    program: SHORTEST,
    args: ["-p", "tiles"],
    input: "8 6 7 2 5 4 3 0 1",
    engines: ["bfs", "idastar", "bidirectional-astar"],
    cut: ["bfs"],
  },
  cars: {
    program: SHORTEST,
    args: ["-p", "rush-hour"],
    input: "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo",
    engines: ["bfs", "astar"],
  },
  grid: {
    program: SHORTEST,
    args: ["-p", "grid", "--map", FIELD],
    input: "0 field.map 60 60 12 32 54 29 0",
    engines: ["dijkstra", "astar", "bidirectional-astar"],
  },
  large: {
    program: SHORTEST,
    args: ["-p", "grid", "--map", LARGE_MAP],
    input: "0 large.map 512 512 2 2 2 509 0",
    engines: ["dijkstra", "astar"],
  },
  trip: {
    program: SHORTEST,
    args: ["-p", "grid", "--map", LARGE_MAP],
    input: "0 large.map 512 512 200 200 210 205 0",
    engines: ["dijkstra", "astar"],
  },
  decant: { program: ["--example", "decant"], args: [], input: "8 5 3 4", engines: ["bfs", "dijkstra", "iddfs"] },
  keys: {
    program: ["--example", "keys"],
    args: [],
    input: "##########\n#a  S A G#\n# ##~~# ##\n#    ~b B#\n##########",
    engines: ["bfs", "dijkstra"],
  },
};

/** Runs a case's program with more arguments, and gives its `stdout` and `stderr`. */
export function run({ program, args, input }, more, cargoFlags = []) {
  const result = spawnSync("cargo", ["run", "--quiet", ...cargoFlags, ...program, "--", ...more, ...args], {
    input,
    encoding: "utf8",
  });
  assert.equal(result.status, 0, result.stderr);
  return result;
}

const files = new Map();

/** The file with a case's page. */
export function pageOf(name, cargoFlags) {
  if (!files.has(name)) {
    const file = join(folder, `${name}.html`);
    run(CASES[name], ["watch", "-e", CASES[name].engines.join(), "--html", file], cargoFlags);
    files.set(name, file);
  }
  return files.get(name);
}

export function launch() {
  const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();
  if (IS_FIREFOX) {
    return firefox.launch({
      // This channel drives an ordinary Firefox, in place of Playwright's own build.
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
      // Going back then loads a page again, as it does in Playwright's Chromium.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: ["--disable-background-networking", "--disable-quic"],
  });
}
