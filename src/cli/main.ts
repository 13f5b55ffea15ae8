#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, MachineFault } from "../common/errors.js";
import { GameFault } from "../games/defaults.js";
import { withoutPasswords } from "./output.js";
import { createProgram } from "./program.js";

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code === "EPIPE") process.exit(0);
  console.error(`error: cannot write to standard output: ${error.message}`);
  process.exit(1);
});

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof InputError || error instanceof GameFault) {
    console.error(`error: ${withoutPasswords(error.message)}`);
    process.exitCode = 2;
  } else if (error instanceof MachineFault || (error instanceof Error && "syscall" in error)) {
    // A full disk or the like: neither the user's mistake nor a bug.
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  } else {
    throw error;
  }
}
