/** `puzzle.js queens|cube N`: prints the count and nodes. Plain JavaScript, so that no compiler is in the timed process. */
const [name, size] = process.argv.slice(2);
const puzzles = await import(`../../dist/bdd/puzzles/${name}.js`);
const { count, nodes } = puzzles[name](Number(size));
console.log(`${count} ${nodes}`);
