import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { edges, flood, TilewrightError } from "tilewright";
import { ROOT } from "../scripts/modules.js";
import { native } from "./native.js";

const BOARD = [[1, 2], [2, 3]]; // prettier-ignore
const TILES = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]]; // prettier-ignore
const RELEASED = "crates/cli/tests/cli/released/0.1.0";

const file = (path) => readFileSync(join(ROOT, path));
const scores = (records) => records.map((r) => [r.problem, r.cost, r.lowerBound ?? r.lower_bound]);

test("the example challenge has the native answers", async () => {
  const answers = await flood.solveMany(file("examples/tiles.txt"), { timeLimit: null });
  assert.deepEqual(scores(answers), scores(native("flood solve examples/tiles.txt")));
  const quick = await flood.solveMany(file("examples/tiles.txt"), { fast: true });
  const moves = (records) => records.map((record) => record.moves);
  assert.deepEqual(moves(quick), moves(native("flood solve examples/tiles.txt --fast")));
});

for (const [name, game] of Object.entries({ flood, edges })) {
  test(`${name}: every released rule is solved, verified, certified and drawn`, async () => {
    const problems = await game.read(file(`${RELEASED}/${name}.jsonl`));
    const answers = await game.solveMany(problems);
    assert.deepEqual(scores(answers), scores(native(`${name} solve ${RELEASED}/${name}.jsonl`)));
    let certificates = "";
    for (const [place, answer] of answers.entries()) {
      assert.equal(await game.verify(problems[place], answer), answer.cost);
      assert.match(await game.draw(problems[place], { answer }), /^<svg/);
      certificates += await game.certify(problems[place], answer);
    }
    const verdicts = async (input) =>
      (await game.check(certificates, { input })).map((v) => v.verdict);
    assert.deepEqual(await verdicts(problems), Array(5).fill("confirmed"));
    assert.equal((await verdicts(problems.toReversed()))[0], "refused");
    assert.equal(native("check -", certificates).length, 5);
  });
}

test("seeds generate what the command does", async () => {
  const recipe = { size: [5, 6], colours: 4, count: 2, seed: 7, lattice: "hex", finish: 2 };
  const flags = "--size 5x6 --colours 4 --count 2 --seed 7 --lattice hex --finish 2";
  assert.deepEqual(await flood.generate(recipe), native(`flood generate ${flags}`));
  const puzzles = await edges.generate({ board: [3, 3], unique: true, seed: 7 });
  assert.deepEqual(puzzles, native("edges generate --board 3x3 --unique --seed 7"));
  assert.equal((await edges.count(puzzles[0])).distinct, 1);
  assert.notDeepEqual(await flood.generate(), await flood.generate());
});

test("a board is analysed, played and exported", async () => {
  const { after, solutions, lowerBound } = await flood.analyse({ board: BOARD });
  assert.deepEqual([after, solutions, lowerBound], [{ 2: 1, 3: 2 }, 1, 2]);
  const { flood: mask, legal, won, problem } = await flood.play(BOARD, [2]);
  assert.deepEqual([mask.flat(), legal.moves, won], [[true, true, true, false], ["3"], false]);
  assert.deepEqual((await flood.solve(problem)).moves, ["3"]);
  assert.match(await flood.export(BOARD, { format: "cnf", atMost: 2 }), /^p cnf/m);
});

test("a screenshot is read", async () => {
  const [board] = await flood.generate({ size: 10, colours: 4, seed: 1 });
  const picture = new Blob([await flood.draw(board, { format: "png" })]);
  assert.equal((await flood.solve(picture)).cost, (await flood.solve(board)).cost);
});

test("a count may pass what a number holds", async () => {
  const { count } = await edges.count(Array(25).fill([0, 0, 0, 0]));
  assert.equal(count, 15511210043330985984000000n);
});

test("errors and assumptions are data, in JavaScript's own words", async () => {
  const notes = [];
  const answer = await edges.solve(TILES, {
    onNote: (note) => notes.push(note),
    certificate: true,
  });
  assert.deepEqual([answer.cost, answer.assumed.board], [18, "2x2"]);
  assert.match(notes[0].message, /board: \[2, 2\]/);
  assert.equal((await edges.check(answer.certificate))[0].optimal, true);

  const refusal = await flood.solve(("123456".repeat(6) + "\n").repeat(36)).catch((error) => error);
  assert(refusal instanceof TilewrightError);
  assert.deepEqual([refusal.kind, refusal.settings[0].name], ["ambiguous", "inputFormat"]);
  await assert.rejects(
    flood.solve(BOARD, { timelimit: 1 }),
    /"timelimit" is no setting.*timeLimit/,
  );
  await assert.rejects(flood.solve([[1, NaN]]), TypeError);
  await assert.rejects(flood.verify(BOARD, [2]), /not flooded/);
});

test("a signal ends a search with its best answer, and others go on meanwhile", async () => {
  const [[board], [tiles], [puzzle]] = await Promise.all([
    flood.generate({ size: 60, colours: 9, seed: 1 }),
    edges.generate({ board: [12, 12], colours: 100, seed: 1 }),
    edges.generate({ board: [12, 12], colours: 4, match: "equal", seed: 1 }),
  ]);
  for (const [game, problem] of [
    [flood, board],
    [edges, tiles],
  ]) {
    const [stop, seen] = [new AbortController(), []];
    const onProgress = async ({ cost }) => {
      if (seen.push(cost) === 2 && (await flood.solve(BOARD)).optimal) stop.abort();
    };
    const answer = await game.solve(problem, { timeLimit: null, signal: stop.signal, onProgress });
    assert.deepEqual([answer.interrupted, answer.cost], [true, Math.min(...seen)]);
    assert.equal(await game.verify(problem, answer), answer.cost);
    const first = await game.solve(problem, { timeLimit: null, signal: AbortSignal.abort() });
    assert(first.interrupted && first.cost > first.lowerBound);
    assert((await game.solve(problem, { timeLimit: 0, from: answer })).cost <= answer.cost);
  }
  assert.equal((await edges.count(puzzle, { signal: AbortSignal.abort() })).complete, false);
  await assert.rejects(flood.generate({ signal: AbortSignal.abort() }), { name: "AbortError" });
});

test("more calls than workers are all answered", async () => {
  const answers = await Promise.all(
    Array.from({ length: 40 }, (_, n) => flood.solve([[0, n + 1]])),
  );
  assert(answers.every(({ moves }, n) => moves[0] === String(n + 1)));
});

test("a lack of memory narrows a search", async () => {
  const [board] = await flood.generate({ size: 30, colours: 10, seed: 1 });
  const answer = await flood.solve(board, { timeLimit: null, memoryLimit: "16M" });
  assert.equal(await flood.verify(board, answer), answer.cost);
});
