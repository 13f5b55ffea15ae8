import type { JSX } from "preact";
import { useCopy } from "../common/hooks.js";
import { Button } from "../common/components.js";

export function CopyLink({ address }: { address: string }): JSX.Element {
  const { copy, copied } = useCopy(address);
  return (
    <>
      <Button onClick={copy}>Copy link</Button>
      <span class="small muted" aria-live="polite" style={{ overflowWrap: "anywhere" }}>
        {copied !== undefined && (copied ? "Copied." : `Copy this: ${address}`)}
      </span>
    </>
  );
}
