/** The kernel's exports for ZDDs. */
import { Heap } from "./heap";
import { Edge } from "./nodes";
import {
  applyContaining,
  applyDifference,
  applyFromBdd,
  applyIntersect,
  applyJoin,
  applyMinimal,
  applyMonotoneMinimal,
  applyNonSupersets,
  applyToBdd,
  applyToggle,
  applyUnion,
  applyWithout,
} from "./zdd-apply";

export function zddUnion(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyUnion(f, g);
}

export function zddIntersect(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyIntersect(f, g);
}

export function zddDifference(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyDifference(f, g);
}

export function zddJoin(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyJoin(f, g);
}

export function zddNonSupersets(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyNonSupersets(f, g);
}

export function zddMinimal(f: Edge): Edge {
  Heap.startOperation();
  return applyMinimal(f);
}

export function zddMonotoneMinimal(f: Edge): Edge {
  Heap.startOperation();
  return applyMonotoneMinimal(f);
}

export function zddContaining(f: Edge, element: Edge): Edge {
  Heap.startOperation();
  return applyContaining(f, element);
}

export function zddWithout(f: Edge, element: Edge): Edge {
  Heap.startOperation();
  return applyWithout(f, element);
}

export function zddToggle(f: Edge, element: Edge): Edge {
  Heap.startOperation();
  return applyToggle(f, element);
}

export function zddFromBdd(f: Edge, cube: Edge): Edge {
  Heap.startOperation();
  return applyFromBdd(f, cube);
}

export function zddToBdd(f: Edge, cube: Edge): Edge {
  Heap.startOperation();
  return applyToBdd(f, cube);
}
