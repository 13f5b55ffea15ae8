/** Usage: node programs.mjs NAME N */
import process from "node:process";

let state = 7;
const numbers = (n) => Array.from({ length: n }, () => (state = (state * 16807) % 2147483647) >> 2);

function merged(values) {
  if (values.length < 2) return values;
  const [left, right] = [merged(values.slice(0, values.length >> 1)), merged(values.slice(values.length >> 1))];
  const all = [];
  for (let i = 0, j = 0; all.length < values.length;) {
    all.push(j === right.length || left[i] <= right[j] ? left[i++] : right[j++]);
  }
  return all;
}

const moves = (discs) => (discs === 0 ? 0 : moves(discs - 1) + 1 + moves(discs - 1));

const programs = {
  distinct: (n) => new Set(numbers(n)).size,
  pipeline: (n) =>
    numbers(n)
      .filter((value) => value % 3 !== 0)
      .map((value) => value % 1000)
      .reduce((total, value) => total + value, 0),
  mergeSort: (n) => merged(numbers(n))[n >> 1],
  indexOfDuplicates: (n) => numbers(n).filter((value, i, all) => all.indexOf(value) !== i).length,
  spreadReduce: (n) => numbers(n).reduce((all, value) => [...all, value], []).length,
  hanoi: moves,
};

process.stdout.write(`${programs[process.argv[2]](Number(process.argv[3]))}\n`);
