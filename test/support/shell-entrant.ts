/** The benchmarks use this too, so it has types and does not import the test runner. */

/** A shell entrant for three bowls. It plays the first legal one of `moves`, after running `first`. */
export const shellEntrant = (moves = "al bl cl", first = ":"): string => `#!/bin/sh
read start; echo "@abax ready"
while read question id player seconds quiet board; do
  ${first}
  IFS="() "; set -- $board; IFS=" "; set -- $*
  if [ $player = 0 ]; then a=$3 b=$4 c=$5; else a=$8 b=$7 c=$6; fi
  for move in ${moves}; do eval stones=\\$\${move%?}; [ $stones -gt 0 ] && break; done
  echo "@abax move $id $move"
done
`;
