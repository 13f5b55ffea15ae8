/** Prints the seconds that importing the library and making a manager take, by the clock. */
const start = process.hrtime.bigint();
const { Manager } = await import("abax/bdd");
new Manager();
const nanoseconds = process.hrtime.bigint() - start;
console.log(Number(nanoseconds) / 1e9);
