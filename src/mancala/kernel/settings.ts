/** The rules, as the kernel needs them. What concerns the path of the stones comes as laps instead. */
export let bowls: i32 = 0;
export let directions: i32 = 0;
export let relay: bool = false;
export let extraTurn: bool = false;
export let capture: i32 = 0;
/** 1 when each row goes to its owner at the end, −1 when to the other player, 0 when to nobody. */
export let leftoverSign: i32 = 0;
export let quietLimit: i32 = 0;
export let endAtMajority: bool = false;

export function setRules(
  bowlCount: i32,
  directionCount: i32,
  sowsOn: bool,
  movesAgain: bool,
  captureKind: i32,
  sign: i32,
  limit: i32,
  majority: bool,
): void {
  bowls = bowlCount;
  directions = directionCount;
  relay = sowsOn;
  extraTurn = movesAgain;
  capture = captureKind;
  leftoverSign = sign;
  quietLimit = limit;
  endAtMajority = majority;
}
