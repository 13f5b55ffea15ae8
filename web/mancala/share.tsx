import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../common/parts.js";

export function CopyLink({ address }: { address: string }): JSX.Element {
  const [tried, setTried] = useState<{ address: string; outcome: string }>();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(address);
      setTried({ address, outcome: "Copied." });
    } catch {
      // A page that came by plain HTTP from another machine has no clipboard.
      setTried({ address, outcome: `Copy this: ${address}` });
    }
  };
  return (
    <>
      <Button onClick={() => void copy()}>Copy link</Button>
      <span class="small muted" aria-live="polite" style={{ overflowWrap: "anywhere" }}>
        {tried?.address === address && tried.outcome}
      </span>
    </>
  );
}
