// Makes pages of `watch`, and starts Chromium. CHROMIUM names the browser, if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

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

export const CASES = {
  jugs: { program: SHORTEST, args: [], input: "3 5 4", engines: ["bfs", "iddfs"] },
  euclid: { program: SHORTEST, args: [], input: "3 5 4", engines: ["euclid", "bfs"] },
  impossible: { program: SHORTEST, args: [], input: "2 4 3", engines: ["bfs", "bidirectional"] },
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
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-quic"],
  });
}
