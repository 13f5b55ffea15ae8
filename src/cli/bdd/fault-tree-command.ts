import { type Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_LIST_LENGTH, DEFAULT_MISSION_TIME, MAX_LIST_LENGTH } from "../../bdd/models/fault-trees/defaults.js";
import { addCommand, integer } from "../options.js";
import type { FaultTreeFlags } from "./fault-tree.js";
import { addLimitOptions, FILE_LIMITS } from "./limit-options.js";

function hours(text: string): number {
  const value = /^\s*[\d.]/.test(text) ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new InvalidArgumentError("Give hours, as in 24 or 0.5.");
  return value;
}

export function addFaultTreeCommand(bdd: Command): void {
  const command = addCommand(
    bdd,
    "fault-tree",
    "find a fault tree's probability, minimal cut sets and most important events",
    "abax bdd fault-tree examples/cooling.xml",
  );
  addLimitOptions(command, FILE_LIMITS)
    .argument("<FILE...>", "a model in Open-PSA XML, in one file or several; - for standard input")
    .option("--top <gate>", "the gate to analyze, in place of the one that no other uses")
    .option("--mission-time <hours>", "the value of <system-mission-time/>", hours, DEFAULT_MISSION_TIME)
    .option("--list <n>", "how many cut sets and events to list", integer(0, MAX_LIST_LENGTH), DEFAULT_LIST_LENGTH)
    .option("--cut-sets-only", "read no probabilities, and list the smallest cut sets")
    .addOption(
      new Option("--probability-only", "compute no cut sets and no importance").conflicts(["cutSetsOnly", "list"]),
    )
    .action(async (files: string[], options: FaultTreeFlags) =>
      (await import("./fault-tree.js")).runFaultTree(files, options),
    );
}
