// Preloaded into the command, to report its CPU time and peak memory.
process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));
