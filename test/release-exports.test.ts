/** Every export, command and flag of an earlier release still exists. docs/development.md says how to add a release. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { test } from "vitest";
import { createProgram } from "../src/cli/program.js";
import { root } from "./support/cli.js";
import { expectReleasedNames, manifest } from "./support/release-names.js";

const entryPoints = Object.entries(manifest.exports)
  .filter(([, files]) => files.types)
  .map(([path, files]) => ({
    name: path.replace(".", "abax"),
    types: join(root, files.types),
    code: join(root, files.default),
  }));

test("the entry points export every value", async () => {
  const names = [];
  for (const { name, code } of entryPoints) {
    const module = await import(pathToFileURL(code).href);
    names.push(...Object.entries(module).map(([key, value]) => `${name} ${key}: ${typeof value}`));
  }
  expectReleasedNames("values", names);
});

test("the type declarations have every export, and every public member of each", () => {
  const program = ts.createProgram(
    entryPoints.map(({ types }) => types),
    { module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts", "lib.esnext.disposable.d.ts"], types: [], strict: true },
  );
  const checker = program.getTypeChecker();

  const isPublicAndOurs = (member) =>
    (member.declarations ?? []).some(
      (declaration) =>
        !program.isSourceFileDefaultLibrary(declaration.getSourceFile()) &&
        !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    ) && !member.name.startsWith("#");

  /** The properties of an object type, or of each alternative of a union. A literal alternative is listed as itself. */
  function membersOf(type) {
    if (type.isUnion()) return type.types.flatMap(membersOf);
    if (type.isLiteral()) return [`= ${JSON.stringify(type.value)}`];
    return type
      .getProperties()
      .filter(isPublicAndOurs)
      .map((member) => checker.symbolToString(member));
  }

  function namesOf(exported) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const withMembers = (name, members) => [name, ...members.map((member) => `${name} ${member}`)];
    const names = [];
    if (symbol.flags & ts.SymbolFlags.Type) {
      names.push(...withMembers(`type ${exported.name}`, membersOf(checker.getDeclaredTypeOfSymbol(symbol))));
    }
    if (symbol.flags & ts.SymbolFlags.Value) {
      const type = checker.getTypeOfSymbol(symbol);
      // A constant's value is not a name.
      names.push(...withMembers(`value ${exported.name}`, type.isLiteral() ? [] : membersOf(type)));
    }
    return names;
  }

  const names = entryPoints.flatMap(({ name: entryPoint, types }) => {
    const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(types)));
    return exports.flatMap(namesOf).map((name) => `${entryPoint} ${name}`);
  });
  expectReleasedNames("types", names);
});

test("every command takes the same arguments, flags and choices", () => {
  const argumentNames = (argument, index) => {
    const name = `argument ${index + 1}`;
    return [
      name,
      ...(argument.argChoices ?? []).map((choice) => `${name} = ${choice}`),
      ...(argument.required ? [] : [`${name} may be left out`]),
      ...(argument.variadic ? [`${name} may be repeated`] : []),
    ];
  };
  const flagNames = (option) => {
    const forms = [];
    if (option.required || option.optional) forms.push(`${option.long} VALUE`);
    if (!option.required) forms.push(option.long);
    if (option.short) forms.push(option.short);
    return [...forms, ...(option.argChoices ?? []).map((choice) => `${option.long} = ${choice}`)];
  };
  const namesOf = (command) => {
    const own = [...command.registeredArguments.flatMap(argumentNames), ...command.options.flatMap(flagNames)];
    const below = [...own, ...command.commands.flatMap(namesOf)];
    return [command.name(), ...below.map((name) => `${command.name()} ${name}`)];
  };
  expectReleasedNames("commands", namesOf(createProgram()));
});
