import { expect, test } from "vitest";
import { censor } from "./censor.js";

// The messages are those of Chez Scheme, Node and Python.
test.each([
  [
    "(define (pat-eval b)\n  (let ([mine (* 31 (car b))]\n        [theirs (* 41 (cadr b)) 3])\n    (- mine theirs)))",
    "Exception: invalid syntax (let ((mine (...)) (theirs (...) 3)) (- mine theirs)) at line 2, char 3 of /a/pat.ss",
    "Exception: invalid syntax [part of the program] at line 2, char 3 of pat.ss",
  ],
  [
    "const q = 1; assert(b[0] * 31415 + q === 27182);",
    "AssertionError: The expression evaluated to a falsy value: assert(b[0] * 31415 + q === 27182) (line 2)",
    "AssertionError: The expression evaluated to a falsy value: [part of the program] (line 2)",
  ],
  [
    "secret.w.filter((x) => x * 31415).weights(27, 18);",
    "TypeError: secret.w.filter(...).weights is not a function",
    "TypeError: [part of the program]...).weights is not a function",
  ],
  [
    "def ev(b):\r\n    return mine if ahead else theirs\r\nx=ev([1])",
    "    x=ev([1])\n    return mine if ahead else theirs\nNameError: name 'ahead' is not defined",
    "    [part of the program]\n[a line of the program]\nNameError: name 'ahead' is not defined",
  ],
])("what is quoted of %j is hidden", (source, message, shown) => {
  expect(censor(message, source)).toBe(shown);
});

test("what a program means to print stays, and so do the referee's words", () => {
  const source = `log("I have searched to a depth of", n); start = "(0 0 ((8 8 8) (8 8 8)))"; return ["a", "l"];`;
  const text = 'I have searched to a depth of 9\n(0 0 ((8 8 8) (8 8 8)))\nnot a move such as ["a", "l"]';
  expect(censor(text, source)).toBe(text);
});
