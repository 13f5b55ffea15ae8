import { expect, test } from "vitest";
import { folderEntrant, programEntrant } from "../entrants/entrant.js";
import { findCopies } from "./copies.js";

const BRACES = [
  'int max_move() { return max(1, "//a"); }',
  '/* mine */ int bob_move()\r\n{\r\n\treturn max(1,"//a"); // it\'s mine\r\n}',
  'int cat_move() { return max(1, "//b"); }',
];

test.each([
  ...[".c", ".cpp", ".java", ".ts", ".mjs"].map((ending) => [ending, ...BRACES]),
  [
    ".py",
    'def max_move(a):\n  if a:\n    a = max(1, "#")\n    return a',
    '"""Mine."""\ndef bob_move( a ):  # it\'s\n\n\tif a:\n# x\n\t\ta = max(1,\n "#")\n\t\treturn a\n',
    'def cat_move(a):\n  if a:\n    a = max(1, "#")\n  return a',
  ],
  [
    ".ss",
    "(define (max-move) (max #\\; 1))",
    "#| a #| b |# c |#\n(define (bob-move) ; mine\n #;(old (code)) ( max #\\; 1))",
    "(define (cat-move) (max #\\; 2))",
  ],
  ["", "#!/bin/sh\necho max $# 1", "#!/bin/sh\n# mine\necho  bob $# 1 # too", "#!/bin/sh\necho cat $# 2"],
])(
  "in a file that ends in %j, comments, spacing and the name hide no copy, and a change is none",
  (ending, ...texts) => {
    const entrants = ["max", "bob", "cat"].map((name, i) =>
      programEntrant(`${name}-mancala${ending}`, Buffer.from(texts[i])),
    );
    expect(findCopies(entrants)).toEqual([["bob", "max"]]);
  },
);

test("files that all share neither make nor hide a copy", () => {
  const entrant = (name, own) => {
    const shared = { [`${name}-mancala.py`]: "import agent", "course.py": "x = 1\n".repeat(500) };
    const files = Object.entries({ ...shared, "agent.py": own, "README.md": `By ${name}, ${own}` });
    return folderEntrant(`${name}-mancala`, new Map(files.map(([path, text]) => [path, Buffer.from(text)])));
  };
  expect(findCopies([entrant("ann", "y = 1"), entrant("bob", "y = 2"), entrant("zoe", "y=1")])).toEqual([
    ["ann", "zoe"],
  ]);
});

test("a notebook is compared by its code cells", () => {
  const notebook = (name, source) => {
    const cells = [
      { cell_type: "markdown", source: `${name} ${source}` },
      { cell_type: "code", source, outputs: [source] },
    ];
    return programEntrant(`${name}-mancala.ipynb`, Buffer.from(JSON.stringify({ cells })));
  };
  const entrants = [notebook("ann", "y = 1"), notebook("bob", "y = 2"), notebook("zoe", "y=1 # mine")];
  expect(findCopies(entrants)).toEqual([["ann", "zoe"]]);
});
