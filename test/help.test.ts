/** Every command's help has an example, and every command that the help or the manual mentions can be parsed. */
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { createProgram } from "../src/cli/program.js";
import { root } from "./support/cli.js";
import { pages } from "./support/manual.js";
import { hasShell } from "./support/programs.js";

const withMembers = (command) => [command, ...command.commands.flatMap(withMembers)];
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());
const wordsOf = (line) =>
  execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })
    .trim()
    .split("\n");

/** The command that a line would run, had it not been disarmed. */
async function parse(line) {
  let reached;
  const program = createProgram();
  for (const command of withMembers(program)) {
    if (command.commands.length === 0) command.action(() => void (reached = command));
  }
  await program.parseAsync(wordsOf(line.slice(line.indexOf("abax "))).slice(1), { from: "user" });
  return pathOf(reached);
}

test.runIf(hasShell()).each(withMembers(createProgram()).map((command) => [pathOf(command), command]))(
  "%s --help has examples",
  async (path, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const examples = help
      .split(/\nExamples?:\n/)[1]
      .trim()
      .split("\n");
    for (const example of examples) expect(`${await parse(example)} `).toMatch(`${path} `);
  },
);

test.each(pages)("$name names only commands and flags that exist", ({ text }) => {
  const commands = withMembers(createProgram());
  for (const [, mention] of text.matchAll(/(?<!the line )`(abax [^`]*)`/g)) {
    const words = mention.split(/\s+/);
    const command = commands.findLast((known) => `${words.join(" ")} `.startsWith(`${pathOf(known)} `));
    const rest = words.slice(pathOf(command).split(" ").length);
    if (command.commands.length > 0)
      expect(
        rest.filter((word) => /^[a-z]/.test(word)),
        mention,
      ).toEqual([]);
    const flags = ["--help", ...command.options.map(({ long }) => long)];
    for (const [flag] of rest.join(" ").matchAll(/--[a-z-]+/g)) expect(flags, mention).toContain(flag);
  }
});

test.each(pages)("$name links only to files and headings that exist", ({ name, text }) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const [link, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)) {
    const path = file ? join(dirname(name), file) : name;
    expect(existsSync(join(root, path)), link).toBe(true);
    const headings = pages.find((page) => page.name === path)?.text.matchAll(/^#+ (.*)/gm) ?? [];
    if (anchor)
      expect(
        [...headings].map(([, heading]) => anchorOf(heading)),
        link,
      ).toContain(anchor);
  }
});

test("the README lists every page", () => {
  for (const { name } of pages.slice(1)) expect(pages[0].text).toContain(`(${name})`);
});
